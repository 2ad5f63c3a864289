"""Whose a thing is, what the person's words say of it, and the five rules that hold a call."""
