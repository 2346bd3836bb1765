version: 1
description: For fiction. People and places as LitBank marks them; characters stay whole and apart.
extends: default
confidence: {model: literary.confidence.json, floor: 0.82}

mentions: {scheme: litbank, singletons: {confident: true, paratext: false}}

drop:
  - one_person_a_voice  # Where two speakers share a paragraph, it splits characters.
  - book-narrator
  - sure-i  # The cast and the speakers do the work of these.
  - sure-we-and-you
  - sure-names
  - sure-words

constraints:
  - no_conflict: [stance]  # The narrator is never "he" or "she".

passes:
  - name: narrator
    anaphor: {form: i, stance: narrator}
    match: [same_speaker]
    select: largest

  # The cast is built for a text of any length.
  - {name: stage-names, after: narrator, anaphor: &cast {in_cast: true}}
  - {name: full-names, merge: {among: *cast}}
  - {name: titles, merge: {among: *cast}}
  - {name: given-names, merge: {among: *cast}}
  - {name: familiar-names, merge: {among: *cast}}
  - {name: daughters, merge: {among: *cast}}
  - {name: surnames, merge: {among: *cast}}
  - {name: nicknames, merge: {among: *cast}}
  - {name: offices, merge: {among: *cast}}
  - {name: called-by, merge: {among: *cast}}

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
