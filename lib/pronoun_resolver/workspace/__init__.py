"""Looks at the files and at git, read-only: what is unsaved, what is disposable, and what an effect puts at risk."""
