version: 1
description: The legal ruleset, with "respectively", "the former" and "the latter".
extends: legal
# "The Customer" sounds like a person, yet may be a company.
drop: [no_conflict(gender), no_conflict(animacy)]
passes:
  - name: defined-terms
    match: [defined_term]
    select: named_party
  - name: terms-in-order
    match: [respectively]
    waive: &guesses [no_conflict, i_within_i, distinct_names]
  - name: former-and-latter
    anaphor: {text: {matches: '^[Tt]he (former|latter)$'}}
    antecedent: {kind: proper, coordination: false}
    window: {sentences: 1}
    select: former_or_latter
    waive: *guesses
examples:
  - >-
    [Acme Corp.]1 (the "Supplier") sells bolts to [Birch Ltd]2 (the "Customer").
    [The Customer]2 shall pay [the Supplier]1 within thirty days.
  - >-
    [Acme Corp.]1 and [Birch Ltd]2 (the "Supplier" and the "Customer", respectively) agree as follows.
    [The Customer]2 shall pay [the Supplier]1 within thirty days.
  - "[Acme]1 hired [Birch]2. [The former]1 shall pay on time."
