"""Measure the shipped rulesets and the encoder on the dev sets. Prints Markdown tables.

Usage: python tests/benchmarks/accuracy.py CORPORA
"""

import json
import subprocess
import sys
from pathlib import Path

from speed import SIEVE, table

from sieve import Document
from sieve.cli import shared
from sieve.scoring.setting import Setting

SECTION_ONE = "--gold-mentions", "--max-mentions", "300"


def evaluate(path, ruleset, *options):
    return json.loads(
        subprocess.check_output([SIEVE, "evaluate", path, "-r", ruleset, "--json", *options])
    )


def points(fraction):
    return f"{100 * fraction:.1f}"


def rulesets(corpora):
    def row(name):
        conll = [
            evaluate(corpora / c, name, "--raw")["conll"] for c in ("ontogum/dev", "wikicoref/dev")
        ]
        gap = evaluate(corpora / "gap/dev", name)["gap"]
        links = evaluate(corpora / "wikicoref/dev", name, *SECTION_ONE)["antecedent"]["f1"]
        return (
            f"`{name}`",
            *map(points, conll),
            f"{points(gap['f1'])} ({gap['bias']:.2f})",
            f"{links:.3f}",
        )

    headers = [
        "Ruleset",
        "OntoGUM",
        "WikiCoref",
        "GAP F1 (feminine/masculine)",
        "WikiCoref antecedent F",
    ]
    table(headers, map(row, ("large", "default", "perceptron", "rules")))
    rows = []
    for name in "large", "default":
        found = evaluate(corpora / "winobias/dev/*.txt.dev", name)
        rows += [(f"`{name}`", n, *map(points, found[f"winobias_type{n}"].values())) for n in "12"]
    table(["WinoBias", "Type", "Accuracy", "Pro", "Anti", "Gap"], rows)
    rows = []
    for name in "literary-large", "literary":
        found = evaluate(corpora / "litbank/dev/conll", name, "--raw", "--singletons")
        rows.append((f"`{name}`", points(found["conll"])))
    table(["Ruleset", "LitBank, with singletons"], rows)


def encoder(corpora):
    """With gold words and sentences."""
    resolver = shared.resolver("one-entity")
    tags = heads = words = both = either = 0
    for sample in shared.bench([str(corpora / "gum/dev")], Setting()).samples:
        gold = sample.document
        own = resolver.annotate(Document(gold.id, gold.text, gold.tokens, gold.sentence_starts))
        words += len(gold.tags)
        tags += sum(a == b for a, b in zip(gold.tags, own.tags, strict=True))
        heads += sum(a == b for a, b in zip(gold.heads, own.heads, strict=True))
        mentions = {span for entity in sample.gold for span in entity}
        both += len(mentions & set(map(own.character_span, own.spans)))
        either += len(mentions) + len(own.spans)
    row = "GUM dev", *map(points, (tags / words, heads / words, 2 * both / either))
    table(["Encoder", "Tags", "UAS", "Nested mentions F1"], [row])


if __name__ == "__main__":
    rulesets(Path(sys.argv[1]))
    encoder(Path(sys.argv[1]))
