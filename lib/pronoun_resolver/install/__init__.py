"""Putting the skill into a Claude Code configuration, and taking it out."""
