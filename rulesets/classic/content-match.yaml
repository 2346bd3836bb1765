version: 1
description: The same nouns, pronouns and numbers, in mentions that don't overlap.
extends: exact-match
passes:
  - name: match
    match: [same_content, {not: overlap}]
examples:
  - "[An old mill]1 stood by [the steel mill]2. Nobody used [the mill]1."
