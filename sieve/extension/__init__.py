"""How plugins declare what they supply, and the registry that holds it."""
