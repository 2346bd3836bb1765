version: 1
description: Among the last five mentions, link a pronoun to the nearest other phrase of its number.
extends: filter-pronouns
passes:
  - name: filter
    antecedent: {kind: [proper, nominal]}
    match: [{same: plural}]
examples:
  - "[The cooks]1 thanked [Ada]2 before [they]1 left."
