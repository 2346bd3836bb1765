"""A ranked pass's features, its scorer and its model files."""
