"""The files in the data directory."""
