"""How likely each mention is to stand for each entity, with no link made yet.

A chain of hard links drifts from one character to another at its first mistake. Here a mention
inherits from all its possible antecedents, so that doubt stays doubt.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np

from sieve.data.mentions import Mention, as_set
from sieve.engine.pairs import Ints, Pairs
from sieve.engine.state import State

Belief = dict[int, float]
"""Probabilities by entity. An entity is the index of its cluster's first mention."""
_WINDOW = 20
"""People before a mention that may be its antecedent."""
ESTABLISHED = 12
"""Mentions from which an entity is a better guess than one that a short window suggests."""
_PULL = 1.6
"""What the belief in such an entity is multiplied by at each link."""
_FAINT = 0.01
_BLOCK = 400


class Referents:
    """Beliefs for the `people`. One that is in a cluster already stands for that cluster."""

    def __init__(self, state: State, people: list[Mention], agree: Sequence[str]) -> None:
        self.state, self.people, self.agree = state, people, agree
        self.entity_of = [cluster.first.index for cluster in state.cluster]
        self.sizes = np.array([len(cluster.mentions) for cluster in state.cluster], np.int64)
        self.beliefs: dict[int, Belief] = {}
        self._established = {e for e in set(self.entity_of) if self.sizes[e] >= ESTABLISHED}
        self._options: dict[int, list[tuple[int, float]]] = {}
        self._traits: dict[int, tuple[Any, ...]] = {}

    def __getitem__(self, mention: Mention) -> Belief:
        return self.beliefs.get(mention.index) or {self.entity_of[mention.index]: 1.0}

    def traits(self, entity: int) -> tuple[Any, ...]:
        """For each attribute to agree in, the value that most of the entity's mentions have."""
        if entity not in self._traits:
            mentions = self.state.cluster[entity].mentions
            self._traits[entity] = tuple(_commonest(mentions, name) for name in self.agree)
        return self._traits[entity]

    def clash(self, first: int, second: int) -> bool:
        """Whether two entities disagree."""
        return _clash(self.traits(first), self.traits(second))

    def follow(self, score: Callable[[Pairs], Any], spoken: Container[Mention]) -> None:
        """Spread beliefs by `score`, the log-odds of a link against a new entity."""
        indexes = np.array([mention.index for mention in self.people], np.int64)
        narrated = np.array([mention not in spoken for mention in self.people], np.bool_)
        undeclared = np.array([mention.entity is None for mention in self.people], np.bool_)
        loose = np.flatnonzero((self.sizes[indexes] == 1) & undeclared)
        if len(loose) and loose[0] == 0:
            self._inherit(int(indexes[0]), [(int(indexes[0]), 1.0)])
        loose, cluster = loose[loose > 0], np.array(self.entity_of)
        told = np.append(-1, np.flatnonzero(narrated))
        for first in range(0, len(loose), _BLOCK):
            places = loose[first : first + _BLOCK]
            # Narration looks further back, to what a long speech would put out of reach.
            further = np.searchsorted(told, places - _WINDOW)[:, None] - np.arange(
                _WINDOW // 2, 0, -1
            )
            further = np.where(narrated[places, None], told[further.clip(0)], -1)
            back = np.hstack([further, places[:, None] - np.arange(_WINDOW, 0, -1)])
            self._spread(
                indexes[places], np.where(back >= 0, indexes[back.clip(0)], -1), score, cluster
            )

    def _spread(
        self, own: Ints, earlier: Ints, score: Callable[[Pairs], Any], cluster: Ints
    ) -> None:
        rows, columns = np.nonzero(earlier >= 0)
        targets = np.column_stack([earlier, own])
        odds = np.full(targets.shape, -np.inf)
        odds[rows, columns] = score(
            Pairs(self.state.mentions, own[rows], earlier[rows, columns], cluster)
        )
        odds[:, -1] = 0
        chances = np.exp(odds - odds.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        likely = np.nonzero(chances > _FAINT / 4)
        options = list(zip(targets[likely].tolist(), chances[likely].tolist(), strict=True))
        edges = pairwise(np.searchsorted(likely[0], np.arange(len(own) + 1)).tolist())
        for index, (start, end) in zip(own.tolist(), edges, strict=True):
            self._inherit(index, options[start:end])

    def revised(self, barred: Mapping[Mention, Collection[int]]) -> "Referents":
        """The beliefs after further links, if no mention stands for those `barred` for it."""
        other = Referents(self.state, self.people, self.agree)
        for index, options in self._options.items():
            if other.sizes[index] == 1:
                ruled_out = barred.get(self.state.mentions[index], ())
                other._inherit(index, options, {other.entity_of[n] for n in ruled_out})
        return other

    def _inherit(
        self, index: int, options: list[tuple[int, float]], barred: Collection[int] = ()
    ) -> None:
        self._options[index] = options
        found: Belief = {}
        for other, chance in options:
            for entity, share in (self.beliefs.get(other) or {self.entity_of[other]: 1.0}).items():
                found[entity] = found.get(entity, 0.0) + chance * share
        for entity in barred:
            found.pop(entity, None)
        if any(own := self.traits(index)):
            traits, faint = self.traits, _FAINT / 4
            found = {e: p for e, p in found.items() if p > faint and not _clash(own, traits(e))}
        for entity in self._established.intersection(found):
            found[entity] *= _PULL
        total = sum(found.values())
        self.beliefs[index] = {e: p / total for e, p in found.items() if p > _FAINT * total}


@lru_cache(maxsize=1000)
def _clash(first: tuple[Any, ...], second: tuple[Any, ...]) -> bool:
    return any(a and b and a.isdisjoint(b) for a, b in zip(first, second, strict=True))


def _commonest(mentions: list[Mention], attribute: str) -> frozenset[Any] | None:
    if len(mentions) == 1:
        return as_set(getattr(mentions[0], attribute))
    votes = Counter(filter(None, (as_set(getattr(mention, attribute)) for mention in mentions)))
    return max(votes, key=votes.__getitem__, default=None)
