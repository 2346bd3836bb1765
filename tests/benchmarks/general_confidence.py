"""Refit the confidence model of rulesets that have none, which all other fits also start from.

Usage: python tests/benchmarks/general_confidence.py CORPORA

It learns from the links of several rulesets, on documents that the encoder never saw, and from
the same links without the encoder's pair scores.
"""

import sys
from dataclasses import replace
from itertools import product
from pathlib import Path

from sieve.cli import shared
from sieve.engine.confidence import GENERAL, ConfidenceModel
from sieve.plugin import Setting, read_samples
from sieve.scoring.evaluation import Bench
from sieve.training import calibration
from sieve_encoder.training.corpora import files

RULESETS = {"default": 1.0, "rules": 0.7, "merge-all-three": 0.15}
"""Each with the weight of its links. The last is there to show what poor rules look like."""
PARTLY_LABELLED = 0.4


def benches(corpora):
    def held_out(corpus):
        return read_samples(files(corpora, corpus, "held-out"))

    gap = read_samples((corpora / "gap" / "train").glob("*.tsv"))[3::7]
    # LitBank labels no things, so only the pronouns that it does label can be judged.
    novels = [replace(s, judged={m for c in s.gold for m in c}) for s in held_out("litbank")]
    yield Bench(held_out("ontogum") + held_out("wikicoref"), Setting(raw=True)), 1.0
    yield Bench(gap + novels, Setting(raw=True)), PARTLY_LABELLED


def main(corpora):
    found = []
    for bench, share in benches(corpora):
        for (name, weight), scored in product(RULESETS.items(), (True, False)):
            resolver = shared.resolver(name, trained=False)
            resolver.confidence.pair_score = resolver.confidence.pair_score if scored else None
            own = calibration.examples(resolver, bench)
            found += [each._replace(weight=each.weight * share * weight) for each in own]
    ConfidenceModel(calibration.fit(found, ConfidenceModel({})).weights).write(GENERAL)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
