version: 1
description: The minimal features, and the distance in mentions and in tokens.
extends: minimal
passes:
  - name: ranked
    rank: {model: minimal-distance.model, features: [inherited, distance]}
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
