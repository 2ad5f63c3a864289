"""Spots ambiguous references in Claude Code prompts and advises the model on them."""
