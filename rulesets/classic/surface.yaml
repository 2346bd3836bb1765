version: 1
description: Words, lengths, matches and distances; alone, with the anaphor's form, and with both.
extends: basic
passes:
  - name: ranked
    rank:
      model: surface.model
      features:
        - &surface
          - product: [new_entity, {anaphor: &words [head_word, first_word, last_word, previous_word, next_word, length]}]
          - {antecedent: *words}
          - [exact_match, same_head, sentence_distance, mention_distance]
        - product: [*surface, {anaphor: form}]
        - product: [*surface, {pair: form}]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
