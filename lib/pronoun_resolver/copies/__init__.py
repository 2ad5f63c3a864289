"""The store of copies: taking one, comparing it with the disk, restoring, and expiry. It knows no language."""
