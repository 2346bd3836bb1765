version: 1
description: For fiction. People and places as LitBank marks them; characters stay whole and apart.
extends: default

mentions: {scheme: litbank}

drop: [one_person_a_voice]  # Where two speakers share a paragraph, it splits characters.

constraints:
  - no_conflict: [stance]  # The narrator is never "he" or "she".

passes:
  - name: narrator
    anaphor: {form: i}
    match: [same_speaker]
    select: largest

  - name: characters
    match: [{same: full_name}]
    select: largest

  - name: ranked
    rank: {model: literary.model, losses: {false_new: 1.5}}

examples:
  - >-
    [Mr. Thorne]1 bowed to [Mrs. Thorne]2. "[I]1 am late," [he]1 said, and [she]2 forgave [him]1.
  - "[I]1 met [Jane Orwin]2 at [the inn]3. [Jane]2 told [me]1 that [the inn]3 was full."
