"""Looks back over the data files and past transcripts, and adds them up for the report."""
