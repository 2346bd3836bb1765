version: 1
extends: rules
drop: [same-speaker, we-and-you, same-name, name-variant, same-words, same-head, pronouns, addressee, reflexive]
passes:
  - name: ranked
    window: {mentions: 50}
    rank:
      reach: [same_head, name_variant, same_speaker]
      features: [pair_score]
