"""Reads a shell command into typed effects. It knows no conversation, and no part of the command is ever run."""
