version: 1
description: The plain averaged perceptron over four string rules.
mentions: {singletons: {confident: true}}
passes:
  - name: ranked
    window: {mentions: 300}
    rank:
      model: minimal.model
      features: [exact_match, same_last_token, same_content, overlap, new_entity]
      reach: []
      latent: false
      losses: {false_anaphor: 0, false_new: 0, wrong_link: 0}
      rate: 1
      epochs: 5
examples:
  - "[The mill]1 burned down in the night. Nobody rebuilt [the mill]1."
