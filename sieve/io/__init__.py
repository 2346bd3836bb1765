"""Bytes, files, the cache and the limits on input."""
