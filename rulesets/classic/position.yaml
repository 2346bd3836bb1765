version: 1
description: Definiteness, and subject or object position.
extends: definiteness
passes:
  - name: ranked
    rank:
      model: position.model
      features:
        - inherited
        - product: [new_entity, {anaphor: role}]
        - product: [{antecedent: role}, {anaphor: kind}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
