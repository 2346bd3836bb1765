"""Measurements that help to improve a ruleset."""
