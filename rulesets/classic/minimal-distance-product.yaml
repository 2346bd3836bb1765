version: 1
description: The minimal features, the distances, and their product.
extends: minimal-distance
passes:
  - name: ranked
    rank:
      model: minimal-distance-product.model
      features:
        - inherited
        - product: [[exact_match, same_last_token, same_content, overlap], distance]
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
