"""Refit the confidence model of rulesets that have none, which all other fits also start from.

Usage: python tests/benchmarks/general_confidence.py CORPORA

It learns from the links of several rulesets, on documents that the encoder never saw, and from
the same links without the encoder's pair scores.
"""

import sys
from dataclasses import replace
from pathlib import Path

from sieve.cli import shared
from sieve.engine.confidence import GENERAL, ConfidenceModel
from sieve.engine.evidence import OTHER, PRONOUN
from sieve.plugin import Setting, read_samples
from sieve.scoring.evaluation import Bench
from sieve.training import calibration
from sieve_encoder.training.corpora import files

RULESETS = {"default": 1.0, "rules": 0.7, "merge-all-three": 0.15}
"""Each with the weight of its links. The last is there to show what poor rules look like."""
PARTLY_LABELLED, WITHOUT_SCORES = 0.4, 0.3


def benches(corpora):
    def held_out(corpus):
        return read_samples(files(corpora, corpus, "held-out"))

    gap = read_samples((corpora / "gap" / "train").glob("*.tsv"))[3::7]
    # LitBank labels no things, so only the pronouns that it does label can be judged.
    novels = [replace(s, judged={m for c in s.gold for m in c}) for s in held_out("litbank")]
    yield Bench(held_out("ontogum") + held_out("wikicoref"), Setting(raw=True)), 1.0
    yield Bench(gap + novels, Setting(raw=True)), PARTLY_LABELLED


def without_scores(example):
    inputs = {name: value for name, value in example.inputs.items() if "pair score" not in name}
    weight = example.weight * WITHOUT_SCORES
    return example._replace(inputs=inputs | {"no pair score": 1.0}, weight=weight)


def main(corpora):
    found = []
    for bench, share in benches(corpora):
        for name, weight in RULESETS.items():
            own = calibration.examples(shared.resolver(name, trained=False), bench)
            found += [example._replace(weight=example.weight * share * weight) for example in own]
    found += list(map(without_scores, found))
    fitted = calibration.fit(found, ConfidenceModel({PRONOUN: {}, OTHER: {}}))
    ConfidenceModel(fitted.weights).write(GENERAL)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
