"""Sizes past which input is refused. They lie well above real use."""

DOCUMENT_CHARACTERS = 5_000_000
"""Prose needs about 400 bytes of memory a character, so 2 GB at this limit."""
MARKUP_CHARACTERS = 50_000_000
"""For a document with its markup, which may hold pictures."""
FILE_BYTES = 500_000_000
"""For a file that is read whole; JSON Lines is streamed."""
RECORD_CHARACTERS = 100_000_000
"""For a row of CSV, or a value of a JSON array."""
MENTION_DEPTH = 100
"""Mentions that are open at once in an annotated file."""
RULESET_BYTES = 2_000_000
RULESET_VALUES = 200_000
"""With aliases expanded."""
RULESET_DEPTH = 30
"""Of nesting in YAML, and of `extends`."""
MODEL_BYTES = 500_000_000
