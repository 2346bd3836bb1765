"""Draw cropped and augmented examples from a mix of corpora."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from random import Random

from sieve_encoder.atoms import GLUED, PARAGRAPH, SPACE, Atoms
from sieve_encoder.training.examples import Example
from sieve_encoder.training.gender import Genders

LONG = 900
"""Atoms in a long crop."""
SHORT_SHARE = 0.45
"""The share of crops with one to four sentences: what users try first."""


def draw(
    corpora: dict[str, list[Example]], shares: dict[str, float], genders: Genders, random: Random
) -> Iterator[Example]:
    """Examples without end, each corpus supplying its share of the atoms."""
    sizes = {name: list(accumulate(len(e.atoms.forms) for e in corpora[name])) for name in shares}
    used = dict.fromkeys(shares, 0.0)
    while True:
        name = min(used, key=used.__getitem__)
        (whole,) = random.choices(corpora[name], cum_weights=sizes[name])
        example = _crop(whole, random)
        used[name] += len(example.atoms.forms) / shares[name]
        if (chance := random.random()) < 0.55:
            genders.swap(example, random, flip=chance < 0.4)
        if random.random() < 0.03:
            genders.use_neopronouns(example, random)
        _respace(example, random)
        yield example


def _crop(whole: Example, random: Random) -> Example:
    size = len(whole.atoms.forms)
    if size < 60 or any(layer.coverage == "question" for layer in whole.layers):
        return whole.crop(0, size)
    cuts = [*(whole.sentences or whole.atoms.likely_sentences), size]
    if random.random() < SHORT_SHARE:
        first = random.randrange(len(cuts) - 1)
        end = cuts[min(first + random.randint(1, 4), len(cuts) - 1)]
        return whole.crop(cuts[first], min(end, cuts[first] + LONG))
    start = min(random.randint(-LONG // 2, max(size - LONG // 2, 0)), size - LONG)
    start = cuts[min(bisect_left(cuts, start), len(cuts) - 2)]
    end = cuts[min(bisect_left(cuts, start + LONG), len(cuts) - 1)]
    return whole.crop(start, min(end, start + 2 * LONG))


def _respace(example: Example, random: Random) -> None:
    """Vary paragraph breaks and spacing, as they vary between sources of the same text."""
    forms, gaps = example.atoms.forms, example.atoms.gaps
    chance = random.random()
    if PARAGRAPH not in gaps[1:] and chance < 0.5:
        for atom in example.sentences or ():
            speech = forms[atom] == '"' and forms[atom - 1] == '"'
            if random.random() < (0.95 if speech else 0.5 if forms[atom] == '"' else 0.15):
                gaps[atom] = (
                    PARAGRAPH if speech or not example.atoms.quotations[atom - 1] else SPACE
                )
    elif chance < 0.2:
        gaps = [min(gap, SPACE) for gap in gaps]
    if random.random() < 0.06:
        gaps = [SPACE if gap == GLUED and n in example.words else gap for n, gap in enumerate(gaps)]
    example.atoms = Atoms(forms, [PARAGRAPH, *gaps[1:]])
