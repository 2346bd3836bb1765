version: 1
description: A baseline, and merging with no conflicts. Every mention is in one entity.
mentions: {scheme: gum, annotator: {encoder: 0.5}}
passes:
  - name: merge
examples:
  - "[Ada]1 mended [the clock]1."
