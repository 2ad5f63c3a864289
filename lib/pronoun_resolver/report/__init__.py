"""Text for the model and for the terminal."""
