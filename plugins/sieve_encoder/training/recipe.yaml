# The stages that end in the shipped encoders: `python -m sieve_encoder.training CORPORA WORK`.
# A stage's `network` has the fields of `Settings`, and its `plan` those of `Plan`.

labels: &labels
  tags: ["$", "''", ",", "-LRB-", "-RRB-", ".", ":", ADD, AFX, CC, CD, DT, EX, FW, GW, HYPH, IN, JJ,
    JJR, JJS, LS, MD, NFP, NN, NNP, NNPS, NNS, PDT, POS, PRP, "PRP$", RB, RBR, RBS, RP, SYM, TO,
    UH, VB, VBD, VBG, VBN, VBP, VBZ, WDT, WP, "WP$", WRB, "``"]
  deps: [acl, acl:relcl, advcl, advcl:relcl, advmod, amod, appos, aux, aux:pass, case, cc,
    cc:preconj, ccomp, compound, compound:prt, conj, cop, csubj, csubj:outer, csubj:pass, dep,
    det, det:predet, discourse, dislocated, expl, fixed, flat, goeswith, iobj, list, mark, nmod,
    nmod:desc, nmod:poss, nmod:unmarked, nsubj, nsubj:outer, nsubj:pass, nummod, obj, obl,
    obl:agent, obl:unmarked, orphan, parataxis, punct, reparandum, root, vocative, xcomp]

networks:
  large: &large
    name: large
    <<: *labels
    base:
      repository: FacebookAI/roberta-large
      revision: 722cf37b1afa9454edce342e7895e588b6ff1d59
      files:
        model.safetensors: 047c85f0b96269cd62e6f732644f067004eebd95af5b5d35965ae2528f13bf38
        tokenizer.json: 847bbeab6174d66a88898f729d52fa8d355fafe1bea101cf960dd404581df70e
      vocabulary: 50265
      size: 1024
      heads: 16
    layers: 18
    frozen: 5
    rank: 16
    window: 500
  small: &small
    name: small
    <<: *labels
    base:
      repository: sentence-transformers/all-MiniLM-L6-v2
      revision: 1110a243fdf4706b3f48f1d95db1a4f5529b4d41
      files:
        model.safetensors: 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db
        tokenizer.json: be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037
      vocabulary: 30522
      size: 384
      heads: 12
    layers: 6
    window: 240

stages:
  start:
    proposer: small
    network: {<<: *large, window: 240}
    plan:
      pieces: 3_500_000
      rate: 5.0e-4
      head_rate: 5.0e-4
      mix:
        shares: {gum: 30, litbank: 27, wikicoref: 12, gap: 21, gicoref: 4, redocred: 2, craft: 4}

  anchored:
    network: *large
    start: start
    teacher: start
    proposer: small
    plan: &anchored
      pieces: 130_000
      step: 500
      window: 400
      rate: 1.3e-4
      head_rate: 7.0e-5
      dropout: 0.05
      lessons: {pair: 2, span: 0.3, type: 0.5, gender: 0.5}
      mix:
        crop: 500
        shares: {gum: 8, litbank: 5, wikicoref: 3, gap: 4, pdnc: 4}
        contrasts: {winogrande-text: 58, gap: 5, litbank: 4, pdnc: 9}

  large:
    network: *large
    start: anchored
    teacher: start
    proposer: small
    stretch: 1.6
    plan:
      <<: *anchored
      pieces: 137_000
      rate: 1.2e-4
      dropout: 0
      contrast: 4
      mix:
        crop: 500
        shares: {gum: 5, litbank: 3, wikicoref: 2, gap: 3, pdnc: 2}
        contrasts: {winogrande-text: 75, gap: 3, litbank: 2, pdnc: 5}

  small:
    network: *small
    start: small
    teacher: large
    proposer: small
    plan:
      pieces: 9_200_000
      step: 2000
      rate: 2.2e-4
      head_rate: 6.0e-4
      dropout: 0
      labels: 0.35
      contrast: 2
      lessons: {boundary: 0.5, tag: 0.5, arc: 0.5, dep: 0.5, span: 1, type: 1, pair: 1, vectors: 1}
      mix:
        noted: {tne: 2, wikinews: 2, masc: 2, pdnc: 4, fiction: 4, speeches: 8, craft: 4,
                biomedical: 12}
        casts: 170_000
        shares: {gum: 9, litbank: 8, wikicoref: 2.5, gap: 9, gicoref: 1.5, redocred: 3, wikipedia: 9,
                 ewt: 7, tne: 7, wikinews: 4, onestop-news: 5, masc: 6, pdnc: 10, fiction: 5,
                 speeches: 0.8, craft: 1.2, biomedical: 0.6}
        contrasts: {winogrande-text: 6, gap: 2, litbank: 1, pdnc: 2}
