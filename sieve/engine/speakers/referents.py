"""How likely each mention is to stand for each entity, with no link made yet.

A chain of hard links drifts from one character to another at its first mistake. Here a mention
inherits from all its possible antecedents, so that doubt stays doubt.
"""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, compress, pairwise
from typing import Any, NamedTuple

import numpy as np

from sieve.data.mentions import Mention, as_set
from sieve.engine.pairs import Ints, Pairs
from sieve.engine.speakers.chain import Reals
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


class _Options(NamedTuple):
    """The likely antecedents of a block of mentions."""

    mentions: Ints
    edges: Ints
    antecedents: Ints
    chances: Reals

    def each(self) -> Iterator[tuple[int, list[tuple[int, float]]]]:
        options = list(zip(self.antecedents.tolist(), self.chances.tolist(), strict=True))
        for index, (start, end) in zip(
            self.mentions.tolist(), pairwise(self.edges.tolist()), strict=True
        ):
            yield index, options[start:end]


class Referents:
    """Beliefs for the `people`. One that is in a cluster already stands for that cluster."""

    def __init__(self, state: State, people: list[Mention], agree: Sequence[str]) -> None:
        self.state, self.people, self.agree = state, people, agree
        self.entity_of = [cluster.first.index for cluster in state.cluster]
        self.sizes = np.array([len(cluster.mentions) for cluster in state.cluster], np.int64)
        self.beliefs: dict[int, Belief] = {}
        self._established = set(compress(self.entity_of, (self.sizes >= ESTABLISHED).tolist()))
        self._options: list[_Options] = []
        self._traits: dict[int, tuple[Any, ...]] = {}

    def __getitem__(self, mention: Mention) -> Belief:
        return self.beliefs.get(mention.index) or {self.entity_of[mention.index]: 1.0}

    def traits(self, entity: int) -> tuple[Any, ...]:
        """For each attribute to agree in, the value that most of the entity's mentions have."""
        if (found := self._traits.get(entity)) is None:
            mentions = self.state.cluster[entity].mentions
            found = tuple([_commonest(mentions, name) for name in self.agree])
            found = self._traits[entity] = _one_of_equals(found)
        return found

    def clashing(self, entity: int, others: Iterable[int]) -> list[int]:
        """Those that disagree with it."""
        own = self.traits(entity)
        return [other for other in others if _clash(own, self.traits(other))] if any(own) else []

    def follow(self, score: Callable[[Pairs], Any], spoken: Container[Mention]) -> None:
        """Spread beliefs by `score`, the log-odds of a link against a new entity."""
        indexes = np.array([mention.index for mention in self.people], np.int64)
        narrated = np.array([mention not in spoken for mention in self.people], np.bool_)
        undeclared = np.array([mention.entity is None for mention in self.people], np.bool_)
        loose = np.flatnonzero((self.sizes[indexes] == 1) & undeclared)
        if len(loose) and loose[0] == 0:
            self._take(_Options(indexes[:1], np.arange(2), indexes[:1], np.ones(1)))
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
        edges = np.searchsorted(likely[0], np.arange(len(own) + 1))
        self._take(_Options(own, edges, targets[likely], chances[likely]))

    def _take(self, block: _Options) -> None:
        self._options.append(block)
        for index, options in block.each():
            self._inherit(index, options)

    def revised(self, barred: Mapping[Mention, Collection[int]]) -> "Referents":
        """The beliefs after further links, if no mention stands for those `barred` for it."""
        other = Referents(self.state, self.people, self.agree)
        for index, options in chain.from_iterable(map(_Options.each, self._options)):
            if other.sizes[index] == 1:
                ruled_out = barred.get(self.state.mentions[index], ())
                other._inherit(index, options, {other.entity_of[n] for n in ruled_out})
        return other

    def _inherit(
        self, index: int, options: list[tuple[int, float]], barred: Collection[int] = ()
    ) -> None:
        found: Belief = {}
        for other, chance in options:
            if belief := self.beliefs.get(other):
                for entity, share in belief.items():
                    found[entity] = found.get(entity, 0.0) + chance * share
            else:
                entity = self.entity_of[other]
                found[entity] = found.get(entity, 0.0) + chance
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
def _one_of_equals(traits: tuple[Any, ...]) -> tuple[Any, ...]:
    return traits


@lru_cache(maxsize=1000)
def _clash(first: tuple[Any, ...], second: tuple[Any, ...]) -> bool:
    return any(a and b and a.isdisjoint(b) for a, b in zip(first, second, strict=True))


def _commonest(mentions: list[Mention], attribute: str) -> frozenset[Any] | None:
    if len(mentions) == 1:
        return as_set(getattr(mentions[0], attribute))
    votes = Counter(filter(None, (as_set(getattr(mention, attribute)) for mention in mentions)))
    return max(votes, key=votes.__getitem__, default=None)
