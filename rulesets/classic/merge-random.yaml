version: 1
description: Merge unless in conflict; take any.
extends: merge-nearest
passes: [{name: merge, select: {random: {seed: 0}}}]
examples:
  - "[Mary]1 thanked [John]2 before [she]1 left."
