version: 1
description: For fiction. People and places as LitBank marks them; characters stay whole and apart.
extends: default
confidence: {model: literary.confidence.json, floor: 0.88}

mentions: {scheme: litbank, singletons: {confident: true, paratext: false}}

drop: [one_person_a_voice]  # Where two speakers share a paragraph, it splits characters.

constraints:
  - no_conflict: [stance]  # The narrator is never "he" or "she".

passes:
  - name: narrator
    anaphor: {form: i, stance: narrator}
    match: [same_speaker]
    select: largest

  - name: stage-names
    match: [{same: stage_name}]
    waive: &guesses [no_conflict, distinct_names, unnamed_narrator, binding, i_within_i, no_contrast]

  # The cast, from the surest merges to the least. They go by what the whole book shows of a
  # character, and so waive the constraints that go by guesses about single mentions.
  - name: full-names
    before: named-tag
    waive: *guesses
    merge:
      among: &cast {in_cast: true}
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

  - name: characters
    before: named-tag
    anaphor: &story {paratext: false}
    antecedent: *story
    match: [{same: full_name}]
    constraints: [distinct_characters]
    select: largest

  - name: conversation
    speakers:
      as_addressee: [second_person, form_of_address]
      as_neither: [third_person]
      floor: 0.5

  - name: ranked
    anaphor: *story
    antecedent: *story
    constraints: [distinct_characters]
    rank: {model: literary.model, losses: {false_new: 1.5}}

examples:
  - >-
    [Mr. Thorne]1 bowed to [Mrs. Thorne]2. "[I]1 am late," [he]1 said, and [she]2 forgave [him]1.
  - "[I]1 met [Jane Orwin]2 at [the inn]3. [Jane]2 told [me]1 that [the inn]3 was full."
