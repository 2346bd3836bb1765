"""Score every classic ruleset, and print docs/classic.md.

Usage: python tests/benchmarks/classic.py CORPORA > docs/classic.md
"""

import sys
from itertools import combinations
from pathlib import Path

from accuracy import SECTION_ONE, evaluate, points
from speed import table

from sieve.cli import shared
from sieve.scoring.setting import Setting
from sieve.training import fitting

STRINGS = {
    "exact-match": ".6652", "exact-match-no-pronouns": ".6375", "last-token": ".5938",
    "last-token-no-overlap": ".6469", "content-match": ".6830", "minimal": ".667",
    "minimal-distance": ".689 to .695", "minimal-distance-product": ".684 to .696",
}  # fmt: skip
MERGING = {
    "one-entity": 20.0, "merge-type": 47.1, "merge-gender": 29.8, "merge-number": 27.3,
    "merge-all-three": 52.9, "merge-nearest": 64.5, "merge-random": 60.9, "merge-first": 59.4,
    "merge-nearest-to-previous-match": 65.1, "all-singletons": None,
}  # fmt: skip
RANKING = {
    "basic": 44.6, "article-class": 47.0, "definiteness": 50.9, "position": 51.9, "centering": 53.4,
    "agreement": 57.9, "head-pronoun": 58.2, "surface": 60.1, "semantics": 60.4,
    "semantics-wordnet": 60.4,
}  # fmt: skip


def ladder(metric, published, measured):
    """A table, and every pair of steps that comes out in the other order."""
    rows = [(f"`{name}`", points(measured[name]), published[name] or "") for name in published]
    table(["Ruleset", metric, "Published"], rows)
    ranked = sorted((name for name in published if published[name]), key=published.get)
    swapped = [
        f"`{low}` is above `{high}`"
        for low, high in combinations(ranked, 2)
        if published[low] < published[high] and measured[low] > measured[high]
    ]
    print(
        f"Unlike in the published order, {'; '.join(swapped)}.\n"
        if swapped
        else "The order is the published one.\n"
    )


def main(corpora):
    print("""# The classic methods

Each is a ruleset of a few lines in `rulesets/classic/`; run one with `--ruleset NAME`. This page
is the output of `python tests/benchmarks/classic.py CORPORA`. Columns headed "Published" were not
measured here.

## String sieves and the plain perceptron

WikiCoref dev, gold mentions, the first 300 of each document. The three `minimal` models are
trained on WikiCoref train. The published figures are for the same data and setting.
""")
    found = {n: evaluate(corpora / "wikicoref/dev", n, *SECTION_ONE)["antecedent"] for n in STRINGS}
    rows = [
        (f"`{n}`", *(f"{found[n][k]:.4f}" for k in ("f1", "recall", "precision")), STRINGS[n])
        for n in STRINGS
    ]
    table(["Ruleset", "Antecedent F", "Recall", "Precision", "Published F"], rows)
    print("""\
`minimal` is above its published figure because of ties. Its features know no distance, so many
candidates score alike, and Sieve takes the nearest of them. With the earliest instead, the same
weights score the published .667 (0.6671), as do weights trained without shuffling or for one epoch.
The tags are Sieve's own, which can move the rows that use a content match.
""")

    print("""## Windowed filters

OntoGUM dev, gold mentions, a window of five, pairwise scores. To plot other windows, give the
three rulesets to `sieve sweep --plot`; to compare head finders, add
`--parameter mentions.head --values last_token,before_preposition`.
""")
    names = "filter-pronouns", "filter-number", "filter-strong"
    found = {n: evaluate(corpora / "ontogum/dev", n, "--gold-mentions")["pairwise"] for n in names}
    table(
        ["Ruleset", "Precision", "Recall", "F1"],
        [(f"`{n}`", *map(points, found[n].values())) for n in names],
    )

    print("""## Merge unless in conflict

GUM dev, gold mentions with singletons, predicted attributes. The published figures (Comstock 2013)
are for 30 other documents, with attributes labelled by their author, so only the order compares.
`one-entity` is the step with no conflicts; `merge-nearest` adds the two name filters.
""")
    options = "--gold-mentions", "--singletons"
    ladder(
        "B³ F1",
        MERGING,
        {n: evaluate(corpora / "gum/dev", n, *options)["bcub"]["f1"] for n in MERGING},
    )

    print("""## Feature-rich ranking

OntoGUM dev from raw text, with the log-linear ranker trained on OntoGUM train less its
non-commercial genres. The published figures (Durrett and Klein 2013) are for OntoNotes, which is
some ten times larger, so only the order compares. Their last step includes WordNet.
""")
    ladder(
        "CoNLL F1",
        RANKING,
        {n: evaluate(corpora / "ontogum/dev", n, "--raw")["conll"] for n in RANKING},
    )

    print("""## Pronoun pairs

Fifty boosted stumps, trained on GUM train less its non-commercial genres. On GUM dev with gold
mentions, each third-person pronoun is paired with every mention of its own and the previous
sentence, and each pair is judged alone. No figure is published for this data.
""")
    resolver = shared.resolver("pronoun-pairs")
    bench = shared.bench([str(corpora / "gum/dev")], Setting(gold_mentions=True))
    links = fitting.classification(resolver, fitting.ranked_pass(resolver), bench)
    table(
        ["Ruleset", "Precision on links", "Recall on links"],
        [("`pronoun-pairs`", *map(points, links.values()))],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
