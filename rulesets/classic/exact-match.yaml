version: 1
description: Link to the nearest mention with the same words, ignoring case.
mentions: {singletons: {confident: true}}
passes:
  - name: match
    match: [exact_match]
examples:
  - "[The mill]1 burned down. Nobody rebuilt [the mill]1 or [the old mill]2."
