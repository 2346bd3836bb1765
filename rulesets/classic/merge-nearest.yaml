version: 1
description: Merge unless in conflict, named times and people kept apart; take the nearest.
extends: one-entity
constraints:
  - no_conflict: [likely_type, gender, number, time_name]
  - shared_name_word
examples:
  - "[Mary]1 thanked [Susan]2 before [she]2 left."
