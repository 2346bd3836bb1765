version: 1
description: Merge unless the types conflict.
extends: one-entity
constraints: [no_conflict: [likely_type]]
examples:
  - "[Mary]1 mended [the clock]2 for [John]1."
