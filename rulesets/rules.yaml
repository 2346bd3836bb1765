version: 1
description: Deterministic passes, the most precise first, with no learned pair score.

mentions:
  annotator: encoder
  scheme: ontonotes
  head: dependency
  singletons: {confident: true}

confidence: {trust: [follow-up, opening]}

constraints:
  - no_conflict: [gender]
  - no_conflict: [number]
  - no_conflict: [animacy]
  - no_conflict: [speaker_name]
  - i_within_i
  - binding
  - no_contrast
  - distinct_names
  - distinct_ranks
  - willing_agents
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
    waive: [no_conflict(animacy)]  # A label such as "S1" is often taken for a thing.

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

  - name: corporate-we
    anaphor: {form: we}
    match: [corporate_we]
    waive: [no_conflict]  # A firm's name is often taken for one person's.

  - name: we-and-you
    anaphor: {form: [we, you], chained: &maybe [maybe, likely, surely]}
    antecedent: {chained: *maybe}
    window: {sentences: 50}
    match: [same_speaker]

  - name: shared-surname
    anaphor: {kind: proper, role: [subject, object, oblique, possessor]}
    match: [nearest_bearer]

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

  - name: short-form
    anaphor: {role: [subject, object, oblique, possessor, modifier, vocative, other]}
    match: [only_full_name]
    waive: [no_conflict]  # Alone, a firm's name is often taken for a person's.

  - name: name-and-description
    anaphor:
      any:
        - {chained: *maybe}
        - {kind: nominal}
        - {role: [subject, conjunct]}
        - {previous_word: [called, nicknamed, dubbed]}
    match: {any: [known_as, last_job, named_category, described_in_lead, same_office]}
    waive: [i_within_i, distinct_names]  # "Rob Roe, known as Red Robin" is one mention.

  - name: reflexive
    anaphor: {reflexive: true}
    match: [clause_subject, pronoun_agreement]

  - name: same-words
    anaphor: {definiteness: [definite, demonstrative, possessed], chained: *maybe}
    antecedent: *possible
    match: [same_core]
    select: {best_described: {least: 1.5}}

  - name: same-head
    anaphor: {definiteness: [definite, demonstrative, possessed, name, quantified]}
    match: [same_head]
    select: {best_described: {least: -0.3}}

  - name: split-antecedents
    anaphor: {form: they}
    match: [split_antecedents]
    members: true

  - name: follow-up
    anaphor: {form: [he, she, it, they], pleonastic: false, reflexive: false}
    match: [question_topic]

  - name: construction
    anaphor: {form: [he, she, it, they], pleonastic: false}
    match:
      - any: [coming_subject, implied_cause, affected_object, parallel_object, firm_just_named,
              thing_studied, code_in_use]
      - pronoun_agreement

  - name: opening
    anaphor: {form: [he, she, they]}
    match: [opening_subject]

  - name: acting-body
    anaphor: {acts: true}
    match: [acting_body]

  - name: pronouns
    anaphor: {kind: pronoun, person: third, pleonastic: false, chained: *maybe}
    antecedent: {not: {chained: never}, pleonastic: false}
    window: {sentences: 10, mentions: 50}
    match: [pronoun_agreement]
    select: {most_salient: {least: 0.2}}

  - name: singular-they
    anaphor: {form: they, chained: &likely [likely, surely]}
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

  # For `entities --across` alone. Each confidence is the pass's precision on ECB+.
  - name: across-names
    merge:
      <<: &across {across: true, select: closest, per_key: 8}
      confidence: 0.98
      match:
        - same_best_name
        - types_agree
        - telling_names
        - &no-namesake
          all: [genders_agree, titles_agree, {any: [descriptions_agree, {similar_context: 3}]}]

  - name: across-middle-names
    merge:
      <<: *across
      confidence: 0.86
      match:
        - middle_names
        - telling_names
        - &one-entity {all: [not_told_apart, {full_names_agree: {every: true}}, *no-namesake]}

  - name: across-name-forms
    merge:
      <<: *across
      confidence: 0.93
      match: [same_full_name, {similar_context: 0.7}, *one-entity]

  - name: across-spellings
    merge:
      <<: *across
      confidence: 0.75
      match: [{any: [misspelt, clipped_name]}, {similar_context: 3}, not_told_apart, *no-namesake]

  - name: across-acronyms
    merge:
      <<: *across
      confidence: 0.75
      match: [initials_of, types_alike, {similar_context: 0.7}, not_told_apart]

  - name: across-surnames
    merge: {<<: *across, confidence: 0.99, match: [surname, similar_context, *one-entity]}

  - name: across-first-names
    merge: {<<: *across, confidence: 0.6, match: [given_name, {similar_context: 2.5}, *one-entity]}

  - name: across-short-names
    merge:
      <<: *across
      confidence: 0.91
      match:
        - cut_short
        - types_alike
        - any: [{all: [telling_names, similar_context]}, {similar_context: 5}]
        - *one-entity

  - name: across-aliases
    merge:
      <<: *across
      confidence: 0.8
      match: [also_called, types_agree, similar_context, *one-entity]

  - name: across-bare-names
    merge:
      <<: *across
      confidence: 0.87
      match: [same_best_name, types_alike, {similar_context: 2}, *one-entity]

# As features, these two are narrower than the passes. Stored models have weights for them.
rule_features:
  - name: same-head
    anaphor: {definiteness: [definite, demonstrative, name], chained: *likely}
    antecedent: *possible
    match: [no_new_modifiers]
  - name: pronouns
    anaphor: {kind: pronoun, person: third, pleonastic: false, chained: *likely}
    antecedent: {not: {chained: never}, pleonastic: false}
    match: [pronoun_agreement]

examples:
  - "[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike."
  - "[Dr. Elizabeth Hale]1 joined [the World Health Organization]2. [Hale]1 left [the WHO]2 in May."
  - '"[I]1 have lost [my]1 ticket," said [Martin]1.'
  - "[The cook]1 cut [himself]1, so [the waiter]2 helped [him]1."
