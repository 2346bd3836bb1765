version: 1
description: Basic, and the class of the article.
extends: basic
passes:
  - name: ranked
    rank:
      model: article-class.model
      features:
        - inherited
        - product: [new_entity, {anaphor: definiteness}]
        - product: [{antecedent: definiteness}, {anaphor: kind}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
