version: 1
description: Merge unless the genders conflict.
extends: one-entity
constraints: [no_conflict: [gender]]
examples:
  - "[She]1 thanked [him]2 for [her]1 dinner."
