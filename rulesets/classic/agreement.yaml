version: 1
description: Centering, and gender and number.
extends: centering
passes:
  - name: ranked
    rank:
      model: agreement.model
      features:
        - inherited
        - product: [{antecedent: [gender, number]}, {anaphor: form}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
