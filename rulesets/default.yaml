version: 1
description: Precise rules, then a perceptron over every rule and the encoder's pair score.
extends: rules
confidence: {model: default.confidence.json, floor: 0.718}

# Too loose to overrule the model. They stay on as features, through `rules` below.
drop: [same-speaker, we-and-you, same-name, name-variant, reflexive, same-words, same-head,
       pronouns, singular-they]

passes:
  - name: named-tag
    after: turns
    speakers:
      speaker: plain_tag
      people: {in_cast: true}
      confidence: 0.96

  # These passes leave all but novels alone, where a window of mentions would lose the characters.
  - name: book-narrator
    before: named-tag
    anaphor: {in_novel: true, form: i, stance: narrator}
    match: [same_speaker]

  - name: stage-names
    before: named-tag
    anaphor: &cast {in_novel: true, in_cast: true}
    match: [{same: stage_name}]
    waive: &guesses [no_conflict, distinct_names, unnamed_narrator, binding, i_within_i, no_contrast]

  # The cast, from the surest merges to the least. They go by what the whole book shows of a
  # character, and so waive the constraints that go by guesses about single mentions.
  - name: full-names
    before: named-tag
    waive: *guesses
    merge:
      among: *cast
      match:
        - {same_full_name: {nicknames: false}}
        - &one-person {all: [genders_agree, titles_agree, full_names_agree, never_together]}

  - name: titles
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [retitled, *one-person, likelier_reading]}

  - name: given-names
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [given_name, *one-person, likelier_reading]}

  - name: familiar-names
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [same_full_name, *one-person]}

  - name: daughters
    description: A "Miss Hale" has the first claim on an Ann Hale, before her mother.
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [surname, unmarried, *one-person, likelier_reading]}

  - name: surnames
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [surname, *one-person, likelier_reading]}

  - name: nicknames
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [nickname, *one-person, rarely_narrated]}

  - name: offices
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [title_alone, *one-person]}

  - name: called-by
    description: Names the narrator, and finds who is "Aunt Kit" to her face and Mrs. Long in print.
    before: named-tag
    waive: *guesses
    merge: {among: *cast, match: [answers_to, *one-person]}

  - name: exchanges
    after: named-tag
    speakers:
      speaker: exchange_speaker
      addressee: exchange_addressee
      confidence: 0.8
      as_speaker: [speech_tag, first_person]
      as_addressee: [second_person]

  - name: conversation
    after: exchanges
    speakers:
      model: speakers.model
      people: {can_speak: true}
      follow: pair_score
      agree: [known_gender, stance]
      nominating: [speech_tag, vocative]
      features: [tag_antecedent, hearer, talked_of, neighbours, narration_before, narration_after,
                 change_of_turn]
      as_speaker: [speech_tag, first_person]
      as_addressee: [second_person]
      floor: 0.77

  - name: acronym
    antecedent: {defines_acronym: true}

  # The dropped passes again, cut down to where they are as good as the model. These have plain
  # reasons, and spare the model a good third of the links.
  - name: sure-i
    before: neopronouns
    anaphor: {form: i}
    window: {sentences: 3}
    match: [same_speaker]

  - name: sure-we-and-you
    before: neopronouns
    anaphor: {form: [we, you], chained: surely}
    antecedent: {chained: surely}
    window: {sentences: 3}
    match: [same_speaker]

  - name: sure-names
    before: neopronouns
    anaphor: &argument
      kind: proper
      role: [subject, object, oblique, possessor]
      chained: &likely [likely, surely]
      ambiguous_name: false
    antecedent: *argument
    match: [same_core]

  - name: sure-speakers
    description: A speaker is known by name before any "you" is linked, which can then not be them.
    before: neopronouns
    anaphor: {kind: proper, role: subject, previous_word: '"', ambiguous_name: false}
    antecedent: {close_apposition: false}
    match: {any: [same_name, name_variant]}
  - name: sure-words
    before: neopronouns
    anaphor: {definiteness: [definite, demonstrative], chained: surely}
    antecedent: {chained: *likely}
    window: {sentences: 5}
    match: [same_core]
    select: {best_described: {least: 1.5}}

  - name: same-owner
    anaphor: {definiteness: possessed, possessor: {form: [proper, i, he, she, it]}}

  - name: ranked
    before: neopronouns
    constraints: [{distinct_characters: {novels_only: true}}]
    # "Her brother Tom" is one mention, not two.
    anaphor: &whole {close_apposition: false, idiomatic: false}
    antecedent: *whole
    match: {not: they_for_conjunct}
    window: {mentions: 24, per_key: 12}
    rank:
      model: default.model
      threshold: 0  # Raise it for precision, lower it for recall.
      pooling: 0.3
      skip: {chained: never, kind: nominal, not: {likely_type: person}}  # For speed alone.
      reach: [same_head, name_variant, acronym, same_speaker]
      epochs: 6
      # Few features, since it learns only from the few documents that the encoder never saw.
      features: [pair_score, rules, {product: [new_entity, {anaphor: kind}]}]

examples:
  - "Ada waved. One morning [her brother Tom]1 came. [He]1 sat down. Ada fed [Tom]1."
  - "[Alex]1 said that [xe]1 would bring [xyr]1 guitar."
  - '"Have [you]1 seen [my]2 hat?" [Anna]2 asked [Ben]1.'
  - "[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike."
  - "[Nora]1 sold [her]1 flat to [a dentist]2. [She]1 had lived in it for years."
  - "[The museum]1 bought [a rare map]2. [The map]2 is on show in [its]1 hall."
  - "[Hugh]1 met [Clara]2 at the station. [They]3 took a taxi."
  - '"[I]1 have lost [my]1 ticket," said [Martin]1. [His]1 sister laughed at [him]1.'
