"""Learners for ranked passes, and the export of their features."""
