"""Retrain the shipped rulesets' models, all of which rest on the encoder's output."""

import argparse
from pathlib import Path
from typing import NamedTuple

from sieve.plugin import Sample, Setting, fit, read_samples
from sieve_encoder.training.corpora import files


class Recipe(NamedTuple):
    """What a ruleset is trained on."""

    corpora: tuple[str, ...]
    parts: tuple[str, ...]
    setting: Setting


BOTH, RAW = ("train", "held-out"), Setting(raw=True)
SECTION_ONE = Setting(gold_mentions=True, max_mentions=300)
LADDER = """basic article-class definiteness position centering agreement head-pronoun surface
    semantics semantics-wordnet""".split()
RECIPES = {
    "default": Recipe(("ontogum", "wikicoref"), ("held-out",), RAW),
    "literary": Recipe(("litbank",), ("held-out",), Setting(raw=True, singletons=True)),
    "large": Recipe(("ontogum", "wikicoref"), ("held-out",), RAW),
    "literary-large": Recipe(("litbank",), ("held-out",), Setting(raw=True, singletons=True)),
    "perceptron": Recipe(("ontogum", "wikicoref"), BOTH, RAW),
    **dict.fromkeys(
        ("minimal", "minimal-distance", "minimal-distance-product"),
        Recipe(("wikicoref",), BOTH, SECTION_ONE),
    ),
    **dict.fromkeys(LADDER, Recipe(("ontogum",), BOTH, RAW)),
    "pronoun-pairs": Recipe(("gum",), BOTH, Setting(gold_mentions=True)),
}


def samples(root: Path, recipe: Recipe) -> list[Sample]:
    """A recipe's training documents."""
    paths = [path for c in recipe.corpora for part in recipe.parts for path in files(root, c, part)]
    return read_samples(paths)


def main() -> None:
    """Train each ranked pass in turn, and write its model where its ruleset names it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("rulesets", nargs="*", default=list(RECIPES))
    arguments = parser.parse_args()
    for name in arguments.rulesets:
        recipe = RECIPES[name]
        for ranked, errors in fit(name, samples(arguments.corpora, recipe), recipe.setting).items():
            print(f"{name}, {ranked}: {errors} errors in the last epoch")


if __name__ == "__main__":
    main()
