"""What an entity's documents are about, so that namesakes can be told by their company."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from math import fsum, log
from typing import NamedTuple

Keywords = tuple[str, ...]
_DOCUMENTS = 64
"""How many of an entity's documents stand for all of them."""
_USUAL = 4
"""A word counts in full if one in this many of the entity's documents has it."""
_UNSEEN = 200
"""Documents that are imagined beside a collection, so that a small one has no common words."""
_RARE = 100
"""A word counts in full if no more than one in this many documents has it."""
_NAME = 2
"""How much more the name of someone else counts than another word."""
_CHANCE = 0.0005
"""The least probability that two keywords of unrelated documents are the same."""


class Vocabulary:
    """How many documents of a collection have each keyword."""

    def __init__(self, documents: Sequence[Keywords], names: Iterable[str]) -> None:
        counts = Counter(chain.from_iterable(documents))
        size, words = len(documents) + _UNSEEN, counts.total() + 30 * _UNSEEN
        self.weights = {w: min(log(size / n, _RARE), 1.0) for w, n in counts.items()}
        self.weights |= {w: _NAME * self.weights[w] for w in counts.keys() & set(names)}
        self.chances = {w: max(n / words * self.weights[w], _CHANCE) for w, n in counts.items()}


class Overlap(NamedTuple):
    """The keywords that two topics share."""

    strength: float
    """About their number: common ones count less, and what chance would give is taken off."""
    weights: dict[str, float]

    def words(self, most: int = 5) -> list[str]:
        """The most telling first."""
        return sorted(self.weights, key=lambda word: (-self.weights[word], word))[:most]


@dataclass(frozen=True, eq=False, slots=True)
class Topic:
    """The keywords of an entity's documents."""

    documents: tuple[Keywords, ...]
    own: Keywords
    """The words of its own names, which say nothing of its company."""
    vocabulary: Vocabulary

    def joined(self, other: "Topic") -> "Topic":
        if len(self.documents) >= _DOCUMENTS:
            return self
        own = tuple(dict.fromkeys(self.own + other.own))
        return Topic((self.documents + other.documents)[:_DOCUMENTS], own, self.vocabulary)

    def words(self) -> Iterable[str]:
        return _spread(self).shares

    def overlap(self, other: "Topic") -> Overlap:
        ours, theirs, weights = _spread(self), _spread(other), self.vocabulary.weights
        a, b = ours.shares, theirs.shares
        shared = {word: weights[word] * a[word] * b[word] for word in a.keys() & b.keys()}
        expected = (ours.chance * theirs.size + theirs.chance * ours.size) / 2
        return Overlap(max(fsum(shared.values()) - expected, 0.0), shared)


class _Spread(NamedTuple):
    shares: dict[str, float]
    size: float
    chance: float


@lru_cache(maxsize=1024)
def _spread(topic: Topic) -> _Spread:
    count, chances = len(topic.documents), topic.vocabulary.chances
    words = chain.from_iterable(topic.documents)
    if count <= _USUAL:
        shares = dict.fromkeys(words, 1.0)
    else:
        shares = {word: min(_USUAL * n / count, 1.0) for word, n in Counter(words).items()}
    for word in topic.own:
        shares.pop(word, None)
    chance = fsum([chances[word] * share for word, share in shares.items()])
    return _Spread(shares, fsum(shares.values()), chance)
