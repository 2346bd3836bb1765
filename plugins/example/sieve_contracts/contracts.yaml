version: 1
description: The default ruleset, after linking each defined term to its party.
extends: default
# "The Customer" sounds like a person, yet may be a company.
drop: [no_conflict(gender), no_conflict(animacy)]
passes:
  - name: defined-terms
    match: [defined_term]
    select: named_party
examples:
  - >-
    [Acme Corp.]1 (the "Supplier") sells bolts to [Birch Ltd]2 (the "Customer").
    [The Customer]2 shall pay [the Supplier]1 within thirty days.
