version: 1
description: The same words, but never pronouns.
extends: exact-match
passes:
  - name: match
    anaphor: {kind: [proper, nominal]}
examples:
  - "[Ada]1 said that [she]2 would come, and [she]3 did. Everyone likes [Ada]1."
