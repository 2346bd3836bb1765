version: 1
description: Merge unless type, gender or number conflict.
extends: one-entity
constraints: [no_conflict: [likely_type, gender, number]]
examples:
  - "[Mary]1 mended [the clock]2 before [she]1 sold [it]2."
