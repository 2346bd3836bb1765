version: 1
description: The averaged perceptron over readable features alone, with no encoder pair score.
extends: rules

drop: [same-speaker, we-and-you, same-name, name-variant, reflexive, same-words, same-head,
       pronouns, singular-they]

passes:
  - name: ranked
    before: neopronouns
    window: {mentions: 40}
    rank:
      model: perceptron.model
      reach: [same_head, name_variant, acronym, same_speaker]
      epochs: 6
      least_count: 5
      features:
        - tree_distance
        - product: [new_entity, {anaphor: [first_word, head_word, next_word, likely_type]}]
        - product: [new_entity, {anaphor: form}, {anaphor: [chained, role]}]
        - product: [new_entity, {anaphor: definiteness}, {anaphor: chained}]
        - product: [paragraph_distance, same_pronoun, {anaphor: person}]
        - product: [{antecedent: [likely_type, role, gender]}, {anaphor: form}]
        - pair: [form, likely_type, definiteness]
        - product:
            - - rules
              - [log_distance, sentence_distance, agreeing_rank]
              - antecedent: [chained, confidence]
              - [exact_match, same_head, {same: role}, higher_subject, higher_object]
              - [type_agreement, number_agreement, different_modifiers, same_place]
            - anaphor: kind

examples:
  - "[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike."
  - "[The old mill]1 burned down in the night. Nobody rebuilt [the mill]1."
