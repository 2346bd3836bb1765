version: 1
description: Link to the nearest mention with the same last word.
extends: exact-match
passes:
  - name: match
    match: [same_last_token]
examples:
  - "[The old mill]1 burned down. Nobody rebuilt [the mill]1."
