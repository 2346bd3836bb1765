version: 1
description: The same last word, in mentions that don't overlap.
extends: exact-match
passes:
  - name: match
    match: [same_last_token, {not: overlap}]
examples:
  - "We met [the mayor of [Leeds]2]1. We had never seen [Leeds]2."
