version: 1
description: Centering, and the antecedent's head word with the pronoun.
extends: centering
passes:
  - name: ranked
    rank:
      model: head-pronoun.model
      features:
        - inherited
        - product: [{antecedent: head_word}, {anaphor: form}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
