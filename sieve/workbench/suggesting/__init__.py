"""What `suggest` does: estimate changes on packed bits, and confirm them with the engine."""
