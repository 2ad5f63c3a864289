"""Start-up shims: what the hook needs of the standard library, without its cost."""
