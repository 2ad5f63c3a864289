"""The store of copies: a history of each unsaved file, what a turn lost, and restoring. It knows no language."""
