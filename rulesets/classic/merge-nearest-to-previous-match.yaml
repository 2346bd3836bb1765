version: 1
description: Merge unless in conflict; stay near the last antecedent.
extends: merge-nearest
passes: [{name: merge, select: nearest_to_previous_match}]
examples:
  - "[Mary]1 thanked [John]2 before [she]1 left."
