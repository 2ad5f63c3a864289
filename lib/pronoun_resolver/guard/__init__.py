"""Whose a thing is, what the person's words say of it, the five rules that hold a call, and the notice of a loss."""
