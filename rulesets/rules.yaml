version: 1
description: Deterministic passes, the most precise first, with no learned pair score.

mentions:
  annotator: encoder
  scheme: ontonotes
  head: dependency
  singletons: {confident: true}

constraints:
  - no_conflict: [gender]
  - no_conflict: [number]
  - no_conflict: [animacy]
  - no_conflict: [speaker_name]
  - i_within_i
  - binding
  - no_contrast
  - distinct_names
  - one_person_a_voice
  - unnamed_narrator

# `chained` is how likely the annotator finds it that a mention is in any chain at all.
passes:
  - name: declared-pronouns
    description: Follow the pronouns that you declare, where the annotator expects others.
    anaphor: {kind: pronoun}
    match: [declared_pronoun]

  - name: participants
    match: [same_participant]

  - name: turns
    speakers: {speaker: turn_label, addressee: turn_addressee}

  - name: same-speaker
    anaphor: {form: i}
    match: [same_speaker]

  - name: quoted-speaker
    anaphor: {form: i}
    match: [quoted_speaker]

  - name: addressee
    anaphor: {form: you}
    match: {any: [vocative, quoted_addressee]}

  - name: we-and-you
    anaphor: {form: [we, you], chained: &maybe [maybe, likely, surely]}
    antecedent: {chained: *maybe}
    window: {sentences: 15}
    match: [same_speaker]

  - name: same-name
    anaphor: {kind: proper, chained: *maybe}
    antecedent: &possible {not: {chained: never}}
    match: {any: [same_name, same_core]}

  - name: acronym
    anaphor: {kind: proper, role: [subject, object, oblique, possessor, modifier]}
    match: [acronym]

  - name: name-variant
    anaphor: {kind: proper, chained: *maybe}
    antecedent: *possible
    match: {any: [name_variant, short_name]}

  - name: reflexive
    anaphor: {reflexive: true}
    match: [clause_subject, pronoun_agreement]

  - name: same-words
    anaphor: {definiteness: [definite, demonstrative, possessed], chained: *maybe}
    antecedent: *possible
    match: [same_core]

  - name: same-head
    anaphor: {definiteness: [definite, demonstrative, name], chained: &likely [likely, surely]}
    antecedent: *possible
    match: [no_new_modifiers]

  - name: split-antecedents
    anaphor: {form: they}
    match: [split_antecedents]
    members: true

  - name: pronouns
    anaphor: {kind: pronoun, person: third, pleonastic: false, chained: *likely}
    antecedent: {not: {chained: never}, pleonastic: false}
    window: {sentences: 3, mentions: 50}
    match: [pronoun_agreement]
    select: most_salient

  - name: singular-they
    anaphor: {form: they, chained: *likely}
    antecedent: {role: subject}
    window: {sentences: 1, mentions: 50}
    match: [singular_they]

  - name: neopronouns
    anaphor: {form: [ze, xe, ey, fae]}
    antecedent: {likely_type: person}
    window: {sentences: 2, mentions: 50}
    match: [pronoun_agreement]
    select: most_salient

  - name: same-owner
    anaphor: {definiteness: possessed}
    match: [same_possession]

  - name: any-tag
    speakers: {speaker: speech_tag, addressee: hearer, confidence: 0.85}

examples:
  - "[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike."
  - "[Dr. Elizabeth Hale]1 joined [the World Health Organization]2. [Hale]1 left [the WHO]2 in May."
  - '"[I]1 have lost [my]1 ticket," said [Martin]1.'
  - "[The cook]1 cut [himself]1, so [the waiter]2 helped [him]1."
