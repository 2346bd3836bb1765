version: 1
description: A baseline. Every mention stands alone.
extends: one-entity
drop: [merge]
examples:
  - "[Ada]1 lost [her]2 key."
