version: 1
description: Merge unless in conflict; take the earliest.
extends: merge-nearest
passes: [{name: merge, select: first}]
examples:
  - "[Mary]1 thanked [Susan]2 before [she]1 left."
