"""Resolve a conversation a turn at a time."""
