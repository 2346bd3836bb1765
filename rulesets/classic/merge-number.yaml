version: 1
description: Merge unless the numbers conflict.
extends: one-entity
constraints: [no_conflict: [number]]
examples:
  - "[Mary]1 thanked [the cooks]2 and left with [John]1."
