"""What a reference may mean: its candidates, and the tier that the prompt hook suggests."""
