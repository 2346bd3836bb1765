"""The `nltk` annotator."""
