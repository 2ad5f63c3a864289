"""From raw input to the words of the person's own prose."""
