"""What a prompt refers to without naming it, and whether it corrects the assistant."""
