"""How the person addresses the assistant, and how the conversation is going."""
