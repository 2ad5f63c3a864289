"""From a shell command to what it would destroy, what of that would be lost, and whether to hold the call."""
