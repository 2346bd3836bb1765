version: 1
description: The log-linear ranker over mention kinds, distances and head match.
mentions: {singletons: {confident: true}}
passes:
  - name: ranked
    window: {mentions: 50}
    rank:
      model: basic.model
      learner: loglinear
      epochs: 3
      least_count: 5
      reach: [same_head]
      features:
        - product: [new_entity, {anaphor: kind}]
        - [sentence_distance, mention_distance, same_head, {pair: kind}]
        - product: [[sentence_distance, mention_distance, same_head], {pair: kind}]
examples:
  - "[Leeds]1 is busy. We like [Leeds]1."
