version: 1
description: Among the last five mentions, link by number and gender, or by string and head.
extends: filter-pronouns
passes:
  - name: filter
    antecedent: {}
    match: [{same: plural}, gender_agreement, {same: person}]
  - name: strings
    anaphor: {kind: [proper, nominal]}
    window: {mentions: 5}
    match: {any: [exact_match, same_head]}
examples:
  - "[Mary]1 thanked [John]2 before [she]1 left."
