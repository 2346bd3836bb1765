version: 1
description: Semantics, and WordNet's synonyms and hypernyms. Needs NLTK's WordNet data.
extends: semantics
passes:
  - name: ranked
    rank:
      model: semantics-wordnet.model
      features:
        - inherited
        - product: [[synonym, hypernym], {anaphor: kind}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
