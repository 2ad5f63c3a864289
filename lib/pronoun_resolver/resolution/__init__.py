"""What a request means: its candidates and tier for the prompt hook, and what it lets go or keeps for the guard."""
