version: 1
description: For fiction. People and places as LitBank marks them; characters stay whole and apart.
extends: default

mentions: {scheme: litbank}

drop: [one_person_a_voice]  # It trusts paragraph breaks, which LitBank lacks.

constraints:
  - no_conflict: [number, gender, animacy, speaker_name, stance]

passes:
  - name: narrator
    anaphor: {form: i}
    match: [same_speaker]
    select: largest

  - name: characters
    match: [{same: full_name}]
    select: largest

  - name: ranked
    rank: {model: literary.model}
