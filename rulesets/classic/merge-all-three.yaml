version: 1
description: Merge unless type, gender or number conflict.
extends: one-entity
constraints: [no_conflict: [likely_type, gender, number]]
examples:
  - "[Mary]1 thanked [the cooks]2 for [the soup]3 before [she]1 left."
