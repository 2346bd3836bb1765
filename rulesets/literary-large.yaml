version: 1
description: As `literary`, on a large encoder. More accurate, slower, and downloaded on first use.
extends: literary

mentions: {annotator: {encoder: {model: large}}}
confidence: {model: literary-large.confidence.json}

passes:
  - name: ranked
    window: {mentions: 100, per_key: 20}  # Beside this encoder, more candidates cost little.
    rank: {model: literary-large.model}

examples:
  - >-
    [Mr. Thorne]1 bowed to [Mrs. Thorne]2. "[I]1 am late," [he]1 said, and [she]2 forgave [him]1.
