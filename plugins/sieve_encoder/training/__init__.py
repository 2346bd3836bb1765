"""Training and export of the bundled encoder. Needs the `train` extra; see docs/encoder.md."""
