"""Measure rewriting, calibration and placeholders from raw text. Prints Markdown tables.

Usage: python tests/benchmarks/rewriting.py CORPORA [RULESET...] [--floors 0,0.7,0.9] [--unseen]

A ruleset with LitBank's scheme is scored on LitBank, and any other on OntoGUM and WikiCoref.
"""

import argparse
from collections import Counter
from pathlib import Path

from speed import table

from sieve.cli import shared
from sieve.plugin import Setting, read_samples
from sieve.scoring.evaluation import Bench
from sieve_encoder.training.corpora import NON_COMMERCIAL_GENRES, files
from sieve_english import lexicon

RAW = Setting(raw=True)
HIDDEN = {"person", "organization", "PER", "ORG"}
NO_NAMES = lexicon.TITLES | lexicon.MALE_WORDS | lexicon.FEMALE_WORDS


def share(part, whole):
    return f"{100 * part / (whole or 1):.1f}"


def pronoun_rows(corpora, rulesets, floors, unseen):
    sets = {"OntoGUM dev": files(corpora, "ontogum", "dev")}
    sets["WikiCoref dev"] = files(corpora, "wikicoref", "dev")
    sets["LitBank dev"] = files(corpora, "litbank", "dev")
    if unseen:
        train = sorted((corpora / "ontogum" / "train").glob("*.conllu"))
        sets["Unseen genres"] = [p for p in train if p.name.split("_")[1] in NON_COMMERCIAL_GENRES]
    for title, paths in sets.items():
        bench = Bench(read_samples(paths), RAW)
        for name in rulesets:
            resolver = shared.resolver(name)
            if (resolver.ruleset.mentions.scheme == "litbank") != title.startswith("LitBank"):
                continue
            found = bench.evaluate(resolver)
            error = f"{found.pronoun_scores['calibration']['error']:.3f}"
            for own in map(found.rewriting, [None, *floors]):
                rates = share(own["precision"], 1), share(own["recall"], 1)
                yield title, f"`{name}`", own["floor"], *rates, error


def gold_names(sample):
    """Each gold name's type, chain and words: the proper nouns that are joined to a mention's head
    by `flat` or `compound`, without titles and words of kinship. Mentions may share a name."""
    document, found = sample.annotated, {}
    for chain, spans in enumerate(sample.gold):
        for span in spans:
            start, end = document.token_span(span)
            head = next(n for n in range(start, end) if not start <= document.heads[n] < end)
            parts = [n for n in document.children[head] if document.deps[n] in ("flat", "compound")]
            words = [n for n in (head, *parts) if document.tags[n].startswith("NNP")]
            named = [n for n in words if document.lower[n].rstrip(".") not in NO_NAMES]
            if head in words and named:
                found[head] = sample.gold_types[span], chain, [document.tokens[n] for n in named]
    return found.values()


def placeholder_row(samples, name):
    resolver, counts = shared.resolver(name), Counter()
    for sample in samples:
        rewritten = resolver.rewrite(RAW.document(sample), style="placeholders")
        edits = zip(rewritten.edits, rewritten.replacements, strict=True)
        label = {n: made.new for edit, made in edits for n in range(*edit.old)}
        chains = {}
        for type, chain, words in gold_names(sample):
            labels = [label.get(start) for start, _ in words]
            if type in HIDDEN:
                counts[type] += 1
                counts[f"{type} missed"] += not all(labels)
                chains.setdefault(chain, Counter()).update(filter(None, labels[:1]))
            else:
                counts["other"] += 1
                counts["other hidden"] += any(labels)
        counts["labelled"] += sum(own.total() for own in chains.values())
        counts["alike"] += sum(max(own.values(), default=0) for own in chains.values())

    def of(part, whole):
        return f"{counts[part]} of {counts[whole]} ({share(counts[part], counts[whole])}%)"

    missed = (of(f"{type} missed", type) for type in ("person", "organization"))
    return f"`{name}`", *missed, of("other hidden", "other"), of("alike", "labelled")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("rulesets", nargs="*", default=["default"])
    parser.add_argument("--floors", default="0", help="to measure beside each ruleset's own")
    parser.add_argument("--unseen", action="store_true", help="add the non-commercial genres")
    given = parser.parse_args()
    floors = [float(floor) for floor in given.floors.split(",")]
    header = ["Set", "Ruleset", "Floor", "Precision", "Recall", "Calibration error"]
    table(header, pronoun_rows(given.corpora, given.rulesets, floors, given.unseen))
    samples = read_samples(files(given.corpora, "gum", "dev"))
    header = ["`placeholders`, GUM dev", "People missed", "Organizations missed"]
    header += ["Other names hidden", "With their entity's commonest label"]
    table(header, [placeholder_row(samples, name) for name in given.rulesets])


if __name__ == "__main__":
    main()
