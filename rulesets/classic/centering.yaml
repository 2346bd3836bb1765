version: 1
description: Definiteness, and the words before and after.
extends: definiteness
passes:
  - name: ranked
    rank:
      model: centering.model
      features:
        - inherited
        - product: [new_entity, {anaphor: [previous_word, next_word]}]
        - product: [{antecedent: [previous_word, next_word]}, {anaphor: kind}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
