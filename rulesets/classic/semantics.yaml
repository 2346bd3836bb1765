version: 1
description: Surface, and entity type, number, gender and word clusters.
extends: surface
passes:
  - name: ranked
    rank:
      model: semantics.model
      features:
        - inherited
        - {pair: [likely_type, word_cluster]}
        - product: [{antecedent: [likely_type, number, gender, word_cluster]}, {anaphor: form}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
