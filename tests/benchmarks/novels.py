"""Speakers, and pronouns in speech, on PDNC: unaided, with the cast declared, or cross-validated.

python tests/benchmarks/novels.py CORPORA [--declared] [--folds 6] [--marks curly]
"""

import argparse
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from sieve.cli import shared
from sieve.plugin import Document, Setting, SpeechKey, read_samples
from sieve.training import speakers

MARKS = {"curly": "“”", "single": "‘’", "straight-single": "''"}


def declaring(resolver, sample):
    """The resolver with the gold aliases as `entities`, less those that two characters have."""
    key = sample.question
    names = [
        sorted(
            {
                key.folded(a): a for a in aliases if key.folded(a) in key.owners and a[0] != "_"
            }.values()
        )
        for aliases in key.cast.values()
    ]
    return resolver.changed({"entities": [{"names": each} for each in names if each]})


def remarked(sample, marks):
    """The novel in other quotation marks. Offsets stay as they are."""

    def paragraph(match):
        parts = match[0].split('"')
        return "".join(part + marks[n % 2] for n, part in enumerate(parts))[:-1]

    text = re.sub(r"(?:.+\n?)+", paragraph, sample.document.text)
    return replace(sample, document=Document(sample.document.id, text))


def cross_validated(resolver, samples, folds):
    """Each novel's place, with a model that was trained on the other folds, unaided."""
    first = speakers.speakers_pass(resolver)
    lessons = speakers.lessons(resolver, first, samples, Setting())
    for fold in range(folds):
        others = [lesson for n, lesson in enumerate(lessons) if n % folds != fold]
        model = speakers.train(others, [*first.features], first.settings.epochs)
        yield from ((n, model) for n in range(fold, len(samples), folds))


def show(name, counts):
    scores = SpeechKey.summarize(counts)["quotations"]
    print(
        f"{name:30}", "  ".join(f"{part} {100 * x:.1f}" for part, x in scores.items()), flush=True
    )


def measure(resolver, samples, declared=False, models=None):
    """Print each novel's scores, and those of all their quotations together."""
    total = Counter()
    for number, sample in enumerate(samples):
        own = declaring(resolver, sample) if declared else resolver
        if models:
            speakers.speakers_pass(own).model = models[number]
        counts = sample.question.count(own(sample.document))
        show(sample.document.id, counts)
        total.update(counts)
    show("all", total)
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--ruleset", default="literary")
    parser.add_argument("--declared", action="store_true")
    parser.add_argument("--folds", type=int, help="cross-validate over the training novels")
    parser.add_argument("--marks", choices=MARKS)
    given = parser.parse_args()
    samples = read_samples([given.corpora / "pdnc" / ("train" if given.folds else "dev")])
    if given.marks:
        samples = [remarked(sample, MARKS[given.marks]) for sample in samples]
    resolver = shared.resolver(given.ruleset)
    models = given.folds and dict(cross_validated(resolver, samples, given.folds))
    measure(resolver, samples, given.declared, models)


if __name__ == "__main__":
    main()
