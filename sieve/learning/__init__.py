"""Features, models and learners for ranked passes."""
