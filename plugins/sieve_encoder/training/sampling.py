"""Draw cropped and augmented examples from a mix of corpora."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from random import Random

from sieve_encoder.atoms import GLUED, PARAGRAPH, SPACE, Atoms
from sieve_encoder.training.contrasts import cast, contrast
from sieve_encoder.training.examples import Example
from sieve_encoder.training.gender import Genders, use_pronouns
from sieve_english.lexicon import NEOPRONOUNS

SHORT_SHARE = 0.6
"""The share of crops with one to four sentences: what users try first."""
CAST = " cast"
"""Ends the name of a corpus's stock of `casts`."""
Corpora = dict[str, list[Example]]


@dataclass(frozen=True)
class Mix:
    """Each corpus's share of the atoms, as it is and as `contrasts`."""

    shares: dict[str, float]
    contrasts: dict[str, float] = field(default_factory=dict)
    crop: int = 900
    """Atoms in a long crop."""
    noted: dict[str, int] = field(default_factory=dict)
    """If the teacher takes notes ahead of the run: of each corpus, it reads every n-th part."""
    casts: int = 0
    """With notes, the atoms of the sentences that all contrasts are then made from."""


def draw(
    corpora: Corpora, mix: Mix, genders: Genders | None, random: Random
) -> Iterator[list[Example]]:
    """Without end, an example or a set of contrasts. Swaps and contrasts need `genders`."""
    shares = {(name, False): share for name, share in mix.shares.items()}
    shares |= {(name, True): share for name, share in mix.contrasts.items()}
    pools = {(n, c): corpora[n + CAST if c and mix.noted else n] for n, c in shares}
    sizes = {source: _sizes(pool) for source, pool in pools.items()}
    used = {source: random.random() * mix.crop / share for source, share in shares.items()}
    while True:
        _, contrasted = source = min(used, key=used.__getitem__)
        (whole,) = random.choices(pools[source], cum_weights=sizes[source])
        if genders and contrasted:
            short = whole if mix.noted else cast(_crop(whole, random, 2, 0), genders, random)
            drawn = contrast(short, genders, random) if short else []
        else:
            drawn = [_crop(whole, random, 4, mix.crop * (random.random() > SHORT_SHARE))]
            _vary(drawn[0], genders, random)
        used[source] += (1 + sum(len(e.atoms.forms) for e in drawn)) / shares[source]
        if drawn:
            yield drawn


def casts(corpora: Corpora, mix: Mix, genders: Genders, random: Random) -> Corpora:
    """A fixed stock of sentences for each corpus's contrasts, for a teacher to take notes on."""
    stocks: Corpora = {}
    for name, share in mix.contrasts.items():
        stock, sizes = stocks.setdefault(name + CAST, []), _sizes(corpora[name])
        room = mix.casts * share / sum(mix.contrasts.values())
        while room > 0:
            (whole,) = random.choices(corpora[name], cum_weights=sizes)
            short = cast(_crop(whole, random, 2, 0), genders, random)
            stock += [short] if short else []
            room -= len(short.atoms.forms) if short else 1
    return stocks


def _sizes(examples: list[Example]) -> list[int]:
    return list(accumulate(len(example.atoms.forms) for example in examples))


def _crop(whole: Example, random: Random, sentences: int, long: int) -> Example:
    """About `long` atoms or, if that is 0, a few `sentences`. A question is kept whole."""
    size = len(whole.atoms.forms)
    if size < 60 or any(layer.coverage == "question" for layer in whole.layers):
        return whole.crop(0, size)
    cuts = [*(whole.sentences or whole.atoms.likely_sentences), size]
    if not long:
        first = random.randrange(len(cuts) - 1)
        end = cuts[min(first + random.randint(1, sentences), len(cuts) - 1)]
        return whole.crop(cuts[first], min(end, cuts[first] + 100 * sentences))
    start = min(random.randint(-long // 2, max(size - long // 2, 0)), size - long)
    start = cuts[min(bisect_left(cuts, start), len(cuts) - 2)]
    end = cuts[min(bisect_left(cuts, start + long), len(cuts) - 1)]
    return whole.crop(start, min(end, start + 2 * long))


def _vary(example: Example, genders: Genders | None, random: Random) -> None:
    if genders and (chance := random.random()) < 0.6:
        genders.swap(example, random, flip=chance < 0.4)
    if random.random() < 0.03:
        use_pronouns(example, "she", random.choice(sorted(NEOPRONOUNS)))
    if len(example.atoms.forms) < 150 and (chance := random.random()) < 0.04:
        example.atoms.forms[:] = map(
            str.upper if chance < 0.015 else str.lower, example.atoms.forms
        )
    _respace(example, random)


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
