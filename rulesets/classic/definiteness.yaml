version: 1
description: Basic, and the first word.
extends: basic
passes:
  - name: ranked
    rank:
      model: definiteness.model
      features:
        - inherited
        - product: [new_entity, {anaphor: first_word}]
        - product: [{antecedent: first_word}, {anaphor: kind}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
