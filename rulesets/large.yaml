version: 1
description: As `default`, on a large encoder. More accurate, slower, and downloaded on first use.
extends: default

mentions: {annotator: {encoder: {model: large}}}
confidence: {model: large.confidence.json, floor: 0.7}

passes:
  - name: ranked
    rank: {model: large.model, skip: {}}

examples:
  - "[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike."
  - "[The pilot]1 paid [the baker]2 and wished [them]2 a good day."
