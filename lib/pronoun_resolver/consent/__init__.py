"""What the person's words keep or let go, for the guard and the notice."""
