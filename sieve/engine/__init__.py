"""The engine: passes that link mentions into clusters."""
