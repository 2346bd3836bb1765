"""Reading, resolving and writing many documents."""
