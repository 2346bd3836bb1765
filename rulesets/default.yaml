version: 1
description: Precise rules, then a perceptron over every rule and the encoder's pair score.
extends: rules

# Too loose to overrule the model. They stay on as features, through `rules` below.
drop: [same-speaker, we-and-you, same-name, name-variant, reflexive, same-words, same-head, pronouns]

passes:
  - name: ranked
    window: {mentions: 50}
    rank:
      model: default.model
      threshold: 0  # Raise it for precision, lower it for recall.
      pooling: 0.3
      reach: [same_head, name_variant, acronym, same_speaker]
      epochs: 6
      features:
        - pair_score
        - tree_distance
        - antecedent: confidence
        - product: [new_entity, {anaphor: [form, chained, definiteness, confidence, role]}]
        - product: [paragraph_distance, same_pronoun, {anaphor: person}]
        - product:
            - - pair_score
              - rules
              - [log_distance, agreeing_rank, {antecedent: [kind, role, chained]}]
              - [{same: role}, higher_subject, higher_object, likely_speaker, likely_addressee]
              - [type_agreement, number_agreement, different_modifiers, same_place]
            - anaphor: kind
