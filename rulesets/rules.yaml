version: 1
description: Deterministic passes, the most precise first. Nothing here is a learned pair score.

mentions:
  annotator: encoder
  scheme: ontonotes
  head: dependency
  singletons: {confident: true}

constraints:
  - i_within_i
  - binding
  - no_contrast
  - distinct_names
  - one_person_a_voice
  - no_conflict: [number, gender, animacy, speaker_name]

passes:
  - name: participants
    match: [same_participant]

  - name: same-speaker
    anaphor: {form: i}
    match: [same_speaker]

  - name: quoted-speaker
    anaphor: {form: i}
    match: [quoted_speaker]

  - name: addressee
    anaphor: {form: you}
    match: [vocative]

  - name: we-and-you
    anaphor: {form: [we, you], chained: [maybe, likely, surely]}
    antecedent: {chained: [maybe, likely, surely]}
    window: {sentences: 15}
    match: [same_speaker]

  - name: same-name
    anaphor: {kind: proper, chained: [maybe, likely, surely]}
    antecedent: {kind: proper, chained: [unlikely, maybe, likely, surely]}
    match: {any: [same_name, same_core]}

  - name: name-variant
    anaphor: {kind: proper, chained: [maybe, likely, surely]}
    antecedent: {chained: [unlikely, maybe, likely, surely]}
    match: {any: [name_variant, acronym, short_name]}

  - name: reflexive
    anaphor: {reflexive: true}
    match: [clause_subject, pronoun_agreement]

  - name: same-words
    anaphor: {kind: nominal, definiteness: [definite, demonstrative, possessed], chained: [maybe, likely, surely]}
    antecedent: {chained: [unlikely, maybe, likely, surely]}
    match: [same_core]

  - name: same-head
    anaphor: {kind: [nominal, proper], definiteness: [definite, demonstrative, name], chained: [likely, surely]}
    antecedent: {chained: [unlikely, maybe, likely, surely]}
    match: [no_new_modifiers]

  - name: split-antecedents
    anaphor: {form: they}
    match: [split_antecedents]
    members: true

  - name: pronouns
    anaphor: {kind: pronoun, person: third, pleonastic: false, chained: [likely, surely]}
    antecedent: {chained: [unlikely, maybe, likely, surely], pleonastic: false}
    window: {sentences: 3}
    match: [pronoun_agreement]
    select: most_salient
