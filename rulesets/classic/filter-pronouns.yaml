version: 1
description: Among the last five mentions, link a pronoun to the nearest pronoun.
mentions: {head: before_preposition, singletons: {confident: true}}
passes:
  - name: filter
    anaphor: {kind: pronoun}
    antecedent: {kind: pronoun}
    window: {mentions: 5}
examples:
  - "[Ada]1 said that [she]2 had lost [her]2 key."
