"""What flows through Sieve: documents, mentions, clusters and results."""
