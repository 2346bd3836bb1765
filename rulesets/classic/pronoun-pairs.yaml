version: 1
description: Boosted stumps over seven features of a pronoun and a noun phrase near it.
mentions: {scheme: gum, annotator: {encoder: 0.5}, head: last_token}
passes:
  - name: classifier
    anaphor: {kind: pronoun, person: third}
    window: {sentences: 1, ahead: 0}
    rank:
      model: pronoun-pairs.model
      learner: stumps
      reach: []
      features:
        - new_entity
        - same: plural
        - same_sentence
        - phrases_between
        - phrases_before_antecedent
        - phrases_before_anaphor
        - antecedent_first
        - embedding_depth
examples:
  - "[The cooks]1 thanked [Ada]2 before [she]2 left."
