"""Rulesets: reading, checking and merging their YAML."""
