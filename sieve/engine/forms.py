"""The matchers that a ruleset makes out of filters, attributes and other matchers."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache

import numpy as np

from sieve.data.divisions import numbering
from sieve.data.mentions import Mention, Mentions
from sieve.engine.matchers import Index, Matcher, Test, bit_masks, last_before
from sieve.engine.pairs import Bools, Ints, Pairs
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import Distance
from sieve.ruleset.values import Key

SIDES = ("anaphor", "antecedent")
Keys = list[frozenset[Hashable]]


class Fits(Matcher):
    """One of the two mentions passes a filter."""

    cost = 0

    def __init__(self, name: str, side: str, wanted: Filter) -> None:
        self.name, self.side, self.wanted = name, side, wanted

    def test(self, mentions: Mentions) -> Test:
        accepts = cache(self.wanted.accepts)
        if self.side == "anaphor":
            return lambda anaphor, _: accepts(anaphor)
        return lambda _, antecedent: accepts(antecedent)

    def over(self, pairs: Pairs) -> Bools:
        return pairs.mentions.shared(self.wanted.mask)[getattr(pairs, self.side).index]


class Within(Matcher):
    """They lie no further apart than this, in either order."""

    cost = 1

    def __init__(self, name: str, distance: Distance) -> None:
        self.name, self.limits = name, distance.limits

    def _columns(self, mentions: Mentions) -> list[tuple[list[int], int]]:
        return [(mentions.shared(numbering(unit)), most) for unit, most in self.limits.items()]

    def _arrays(self, mentions: Mentions) -> list[tuple[Ints, int]]:
        return [(np.array(numbers), most) for numbers, most in self._columns(mentions)]

    def test(self, mentions: Mentions) -> Test:
        columns = self._columns(mentions)
        return lambda a, b: all(abs(n[a.index] - n[b.index]) <= most for n, most in columns)

    def over(self, pairs: Pairs) -> Bools:
        ours, theirs = pairs.anaphor.index, pairs.antecedent.index
        arrays = pairs.mentions.shared(self._arrays)
        return np.logical_and.reduce([abs(n[ours] - n[theirs]) <= most for n, most in arrays])


class SameEntity(Matcher):
    """They are one mention, or have been linked. A ranked pass goes by the passes before it."""

    cost, indexed, rough = 1, True, True

    def __init__(self, name: str) -> None:
        self.name = name

    def test(self, mentions: Mentions) -> Test:
        return lambda anaphor, antecedent: anaphor.cluster is antecedent.cluster

    def over(self, pairs: Pairs) -> Bools:
        return pairs.cluster[pairs.anaphor.index] == pairs.cluster[pairs.antecedent.index]

    def index(self, mentions: Mentions, per_key: int) -> Index:
        def latest(anaphor: Mention) -> Sequence[int]:
            members = anaphor.cluster.mentions
            found = (member.index for member in members[max(len(members) - per_key - 1, 0) :])
            return sorted((n for n in found if n < anaphor.index), reverse=True)

        return latest


class Equal(Matcher):
    """A key of the anaphor equals another key of the antecedent."""

    cost, indexed = 2, True

    def __init__(self, name: str, keys: Sequence[Key], ignore_case: bool) -> None:
        self.name, self._sides, self._ignore_case = name, keys, ignore_case

    def _keys(self, mentions: Mentions) -> list[Keys]:
        return [mentions.shared(_column(key, self._ignore_case)) for key in self._sides]

    def _masks(self, mentions: Mentions) -> Ints:
        ours, theirs = mentions.shared(self._keys)
        return bit_masks(ours + theirs)[0].reshape(2, -1)

    def _buckets(self, mentions: Mentions) -> dict[Hashable, list[int]]:
        buckets: dict[Hashable, list[int]] = {}
        for index, keys in enumerate(mentions.shared(self._keys)[1]):
            for key in keys:
                buckets.setdefault(key, []).append(index)
        return buckets

    def test(self, mentions: Mentions) -> Test:
        ours, theirs = mentions.shared(self._keys)
        return lambda a, b: not ours[a.index].isdisjoint(theirs[b.index])

    def over(self, pairs: Pairs) -> Bools:
        ours, theirs = pairs.mentions.shared(self._masks)
        return self.where(pairs, ours[pairs.anaphor.index] & theirs[pairs.antecedent.index] != 0)

    def index(self, mentions: Mentions, per_key: int) -> Index:
        ours, buckets = mentions.shared(self._keys)[0], mentions.shared(self._buckets)

        def earlier(anaphor: Mention) -> Sequence[int]:
            own = (buckets[key] for key in ours[anaphor.index] if key in buckets)
            found = {n for bucket in own for n in last_before(bucket, anaphor.index, per_key)}
            return sorted(found, reverse=True)

        return earlier


@lru_cache(maxsize=200)
def _column(key: Key, ignore_case: bool) -> Callable[[Mentions], Keys]:
    """One function for each key, so that matchers with the same key share the work."""
    return lambda mentions: [_folded(k) if k and ignore_case else k for k in map(key, mentions)]


def _folded(keys: frozenset[Hashable]) -> frozenset[Hashable]:
    return frozenset(key.casefold() if isinstance(key, str) else key for key in keys)


class Parts(Matcher):
    """A matcher holds between the mentions that a path of attributes leads to on each side."""

    cost, rough = 3, True

    def __init__(self, name: str, paths: Sequence[Sequence[str]], inner: Matcher) -> None:
        self.name, self._paths, self._inner, self.indexed = name, paths, inner, inner.indexed

    def _parts(self, mentions: Mentions) -> list[list[int]]:
        """For each side, the index of each mention's part; -1 if it has none."""
        return [[_follow(mention, path) for mention in mentions] for path in self._paths]

    def _arrays(self, mentions: Mentions) -> Ints:
        return np.array(mentions.shared(self._parts), np.int64)

    def test(self, mentions: Mentions) -> Test:
        (ours, theirs), test = mentions.shared(self._parts), mentions.shared(self._inner.test)

        def holds(anaphor: Mention, antecedent: Mention) -> object:
            first, second = ours[anaphor.index], theirs[antecedent.index]
            return first >= 0 and second >= 0 and test(mentions[first], mentions[second])

        return holds

    def over(self, pairs: Pairs) -> Bools:
        mentions, size = pairs.mentions, len(pairs.mentions)
        ours, theirs = mentions.shared(self._arrays)
        first, second = ours[pairs.anaphor.index], theirs[pairs.antecedent.index]
        answers = (first >= 0) & (second >= 0)
        if answers.any():
            codes, rows = np.unique((first * size + second)[answers], return_inverse=True)
            parts = Pairs(mentions, codes // size, codes % size, pairs.cluster)
            held = self._inner.over(parts) & ~parts.new | self._inner.where(parts, parts.new)
            answers[answers] = held[rows]
        return answers

    def index(self, mentions: Mentions, per_key: int) -> Index:
        (ours, theirs), inner = mentions.shared(self._parts), self._inner.index(mentions, per_key)
        wholes: dict[int, list[int]] = {}
        for whole, part in enumerate(theirs):
            wholes.setdefault(part, []).append(whole)

        def earlier(anaphor: Mention) -> Sequence[int]:
            if (own := ours[anaphor.index]) < 0:
                return ()
            buckets = (wholes.get(part, []) for part in (own, *inner(mentions[own])))
            found = {n for bucket in buckets for n in last_before(bucket, anaphor.index, per_key)}
            return sorted(found, reverse=True)

        return earlier


def _follow(mention: Mention, path: Sequence[str]) -> int:
    for attribute in path:
        if (mention := getattr(mention, attribute)) is None:
            return -1
    return mention.index
