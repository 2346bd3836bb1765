version: 1
description: For contracts. Defined terms go with what they define, and parties stay apart.
extends: default

lists:
  # "Tenant" sounds like a person and "Provider" like a firm, yet either may be "it", "he" or "she".
  parties:
    words: [Agent, Assignee, Assignor, Borrower, Broker, Buyer, Carrier, Client, Company,
            Consultant, Contractor, Creditor, Customer, Debtor, Developer, Discloser, Distributor,
            Employee, Employer, Franchisee, Franchisor, Grantee, Grantor, Guarantor, Insured,
            Insurer, Investor, Issuer, Landlord, Lender, Lessee, Lessor, Licensee, Licensor,
            Manufacturer, Mortgagee, Mortgagor, Operator, Owner, Provider, Publisher, Purchaser,
            Recipient, Reseller, Seller, Shipper, Sponsor, Subcontractor, Subscriber, Supplier,
            Tenant, Trustee, User, Vendor, Disclosing Party, Receiving Party, Service Provider]
    set: {pronouns: [it, he, she, they], type: [person, organization]}

conditions:
  term:  # A few words with capitals: Tenant, the Effective Date, the "Buyer", Seller's.
    filter:
      text: {matches: &term '^(?:[Tt]he |THE |[Tt]his )?"?(\p{Lu}[\pL\d&.-]*(?: (?:of )?\p{Lu}[\pL\d&.-]*){0,4})"?(?: ?''[sS]?)?$'}
      not: {kind: pronoun}

  party:
    filter: {lists: parties, condition: term, not: {text: {matches: '^(?:[Tt]he )?\S+ \S+ \S'}}}

  acting-party:
    filter:
      role: subject
      any: [{condition: party}, {text: {matches: '^(?:[Ee]ach|[Ee]ither|[Nn]either) [Pp]arty$'}}]

  # The patterns below read a definition as (the "Term"), ("Term") or hereinafter called "Term".
  defined within its phrase:
    match:
      equal:
        ignore_case: true
        anaphor: {text: *term}
        antecedent:
          text: '^[^"(]+(?:\([^"()]{0,40}|\bhereinafter [^"()]{0,25})"([^"]+?)[,.]?"(?:[^"()]{0,12}"[^"]+")?\)?,?$'

  defined right after it:
    match:
      equal:
        ignore_case: true
        anaphor: {text: *term}
        antecedent:
          text_after: '^(?:\. )?(?:\([^"()]{0,40}|,? ?hereinafter [^"()]{0,25})"([^"]+?)[,.]?"'

  defined after its description:  # Acme Ltd, a company of 4 Mill Lane, Leeds (the "Seller")
    match:
      equal:
        ignore_case: true
        anaphor: {text: *term}
        antecedent:
          text_after: '^\.?(?:(?:,? ?(?:an?|of|at|with|whose|having|located|residing|incorporated|registered) [^,;"()]+)(?:, [\p{Lu}\d][^,;"()]*)*)+,? ?(?:\([^"()]{0,40}|hereinafter [^"()]{0,25})"([^"]+?)[,.]?"'

  given as a second term:  # Acme Ltd ("Acme" or the "Seller")
    match:
      equal:
        ignore_case: true
        anaphor: {text: *term}
        antecedent:
          text_after: '^[^"(]{0,2}\([^"()]{0,20}"[^"]+",? or (?:the )?"([^"]+)"'

  given as a second term after its description:
    match:
      equal:
        ignore_case: true
        anaphor: {text: *term}
        antecedent:
          text_after: '^\.?,? ?(?:an?|of|at|with|whose|having|located|residing|incorporated|registered) [^,;"()]+(?:, [\p{Lu}\d][^,;"()]*)*,? ?\([^"()]{0,20}"[^"]+",? or (?:the )?"([^"]+)"'

  defined as this term:
    match:
      any:
        - condition: defined within its phrase
        - condition: defined right after it
        - condition: defined after its description
        - condition: given as a second term
        - condition: given as a second term after its description
        - equal:
            ignore_case: true
            anaphor: {text: *term}
            antecedent: {text: '^[^"(]+\([^"()]{0,20}"[^"]+",? or (?:the )?"([^"]+)"\)$'}

  the same term:
    match: {equal: {anaphor: {text: *term}, antecedent: {text: *term}, ignore_case: true}}

forbid:
  - name: two-parties
    description: Drop it for a contract in which one party goes by two of the listed words.
    cluster: {holds: [{condition: party}], differing: head_word}

passes:
  - name: defined-parties
    anaphor: {condition: term}
    antecedent: {kind: proper, likely_type: [person, organization], not: {previous_word: of}}
    match: {condition: defined as this term}
    waive: &guesses [no_conflict, i_within_i, distinct_names, no_contrast, binding]

  - name: defined-terms
    description: Of nested phrases the outermost, so "the flat at 5 Elm Row" and not the street.
    anaphor: {condition: term}
    match: {condition: defined as this term}
    select: first
    waive: *guesses

  - name: same-term
    anaphor: {condition: term, any: [{condition: party}, {length: {at_least: 2}}]}
    antecedent: {condition: term}
    match: {condition: the same term}
    waive: *guesses

  - name: party-acts
    description: In "any file that it uploads" and "warrants that it has", "it" is who acts.
    anaphor:
      text: it
      pleonastic: false
      role: subject
      previous_word: [that, which]
      not: {text_before: {matches: '\b(?:so|such|provided|ensures?|checks?|finds?|shows?|verif\w+) that$'}}
    antecedent: {condition: acting-party}
    window: {sentences: 0}
    waive: [no_conflict]

  - name: party-owns
    description: Only a party has rights, staff or discretion; and it "shall keep its records".
    anaphor:
      text: its
      any:
        - text_before: {matches: '\b(?:shall|will|may|must)(?: not)? \pL+$'}
          subject: {condition: acting-party}
        - text_after:
            matches: '(?i)^(?:own|sole|absolute|reasonable|best|option|discretion|rights?|obligations?|duties|behalf|consent|affiliates?|employees?|agents?|officers?|staff|subcontractors?)\b'
    antecedent: {condition: acting-party}
    window: {sentences: 0}
    waive: [no_conflict]

  - name: ranked
    rank:
      weights:
        - name: acting-party
          anaphor: {text: it, role: subject, not: {next_word: [is, was]}}
          antecedent: {condition: acting-party}
          match: same_sentence
          add: 1.5

examples:
  - >-
    [Acme Corp.]1 (the "Supplier") sells bolts to [Birch Ltd]2 (the "Customer").
    [The Customer]2 shall pay [the Supplier]1 within thirty days.
  - >-
    This lease is between [Halden Estates Inc.]1, a Delaware corporation ("Landlord"), and
    [Tom Reyes]2 ("Tenant"). [Tenant]2 shall pay [Landlord]1 monthly.
  - "[Licensee]1 may copy [the Software]2. [Licensee]1 shall label every copy that [it]1 makes."
  - "[Lender]1 may audit [Borrower]2 at [its]1 own cost."
