"""Candidates for a reference, and how sure the hook is of them."""
