"""Reads a shell command. No part of it is ever run."""
