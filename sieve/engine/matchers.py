"""The kinds of matcher. Each answers for one pair, for arrays of pairs and, if it can, by index."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, tee
from operator import attrgetter
from typing import Any

import numpy as np

from sieve.data.mentions import Mention, Mentions, as_set
from sieve.engine.pairs import Bools, Ints, Pairs
from sieve.engine.reuse import lasting

Test = Callable[[Mention, Mention], object]
Index = Callable[[Mention], Sequence[int]]
_BITS = 63
_WIDTHS = _BITS, _BITS - 1


def _numbered(mentions: Mentions, items: Iterable[Any]) -> Iterator[tuple[int, Any]]:
    """As `enumerate`, with the mentions' own numbers, so that no index holds copies of them."""
    return zip(map(attrgetter("index"), mentions), items, strict=True)


class Matcher:
    """A plain function of two mentions; the subclasses are quicker special cases."""

    cost = 4
    """Within `all`, cheaper matchers run first."""
    indexed = False
    rough = False
    """Whether its index may miss a near mention, so that a window is better searched whole."""

    def __init__(self, name: str, function: Callable[..., Any]) -> None:
        self.name, self.function = name, function

    def test(self, mentions: Mentions) -> Test:
        """The test for one pair of this document."""
        return self.function

    def over(self, pairs: Pairs) -> Bools:
        """The test for every pair. What it says of a mention and itself means nothing."""
        return self.where(pairs, pairs.links)

    def where(self, pairs: Pairs, asked: Bools) -> Bools:
        """The test for the pairs that are `asked`; False for the others."""
        answers, rows = np.zeros(len(pairs), np.bool_), asked.nonzero()[0]
        if len(rows):
            test, get = pairs.mentions.shared(self.test), pairs.mentions.__getitem__
            ends = (
                map(get, side.index[rows].tolist()) for side in (pairs.anaphor, pairs.antecedent)
            )
            answers[rows] = list(map(bool, map(test, *ends)))
        return answers

    def index(self, mentions: Mentions, per_key: int) -> Index:
        """If `indexed`: the mentions that may match an anaphor, nearest first."""
        raise NotImplementedError

    def reasons(self, anaphor: Mention, antecedent: Mention) -> tuple[str, ...]:
        """Why a pair that matches does."""
        return (self.name,)

    def failure(self, anaphor: Mention, antecedent: Mention) -> str | None:
        """The name of what a pair fails; None if it matches."""
        return None if anaphor.peers.shared(self.test)(anaphor, antecedent) else self.name


class Arithmetic(Matcher):
    cost = 1

    def over(self, pairs: Pairs) -> Bools:
        return self.function(pairs.anaphor, pairs.antecedent)


class SameKey(Matcher):
    cost, indexed = 0, True

    @lasting
    def _buckets(self, mentions: Mentions) -> tuple[list[int], dict[int, list[int]]]:
        """Each mention's bucket, named after its first member, and the buckets."""
        firsts: dict[Hashable, int] = {}
        keys = _numbered(mentions, map(self.function, mentions))
        numbers = [index if key is None else firsts.setdefault(key, index) for index, key in keys]
        buckets: dict[int, list[int]] = {}
        for index, number in _numbered(mentions, numbers):
            if number != index:
                buckets.setdefault(number, [number]).append(index)
        return numbers, buckets

    def _array(self, mentions: Mentions) -> Ints:
        return np.array(mentions.shared(self._buckets)[0])

    def test(self, mentions: Mentions) -> Test:
        numbers, _ = mentions.shared(self._buckets)
        return lambda a, b: numbers[a.index] == numbers[b.index]

    def over(self, pairs: Pairs) -> Bools:
        numbers = pairs.mentions.shared(self._array)
        return numbers[pairs.anaphor.index] == numbers[pairs.antecedent.index]

    def index(self, mentions: Mentions, per_key: int) -> Index:
        numbers, buckets = mentions.shared(self._buckets)

        def earlier(anaphor: Mention) -> Sequence[int]:
            index = anaphor.index
            return (
                ()
                if numbers[index] == index
                else last_before(buckets[numbers[index]], index, per_key)
            )

        return earlier


def last_before(bucket: list[int], before: int, count: int) -> list[int]:
    end = bisect_left(bucket, before)
    return bucket[max(end - count, 0) : end][::-1]


def merged(first: Sequence[int], second: Sequence[int]) -> Sequence[int]:
    """Two lists of indexes as one, the last first."""
    return sorted({*first, *second}, reverse=True)


def bit_masks(sets: Sequence[frozenset[Hashable] | None]) -> tuple[Ints, bool]:
    """A mask for each set (None is everything), and whether each value got a bit of its own."""
    bits: dict[Hashable, int] = {}
    masks = dict.fromkeys(sets, 0)
    for values in masks:
        for value in values or ():
            masks[values] |= 1 << bits.setdefault(value, len(bits)) % _BITS
    masks[None] = -1
    return np.fromiter(map(masks.__getitem__, sets), np.int64, len(sets)), len(bits) <= _BITS


class Compatible(Matcher):
    cost = 1

    @lasting
    def _masks(self, mentions: Mentions) -> tuple[Ints, bool]:
        return bit_masks(list(map(as_set, map(self.function, mentions))))

    def test(self, mentions: Mentions) -> Test:
        function = self.function

        def meet(anaphor: Mention, antecedent: Mention) -> bool:
            first, second = as_set(function(anaphor)), as_set(function(antecedent))
            if first is None or second is None:
                return bool(first or second) or first is second
            return not first.isdisjoint(second)

        return meet

    def over(self, pairs: Pairs) -> Bools:
        masks, exact = pairs.mentions.shared(self._masks)
        meet = masks[pairs.anaphor.index] & masks[pairs.antecedent.index] != 0
        return meet if exact else self.where(pairs, meet)


class Pointer(Matcher):
    cost, indexed = 0, True

    def test(self, mentions: Mentions) -> Test:
        function = self.function
        return lambda anaphor, antecedent: antecedent in function(anaphor)

    def over(self, pairs: Pairs) -> Bools:
        mentions, answers = pairs.mentions, np.zeros(len(pairs), np.bool_)
        anaphors = pairs.anaphor.index[pairs.edges[:-1]].tolist()
        codes = [a * len(mentions) + b.index for a in anaphors for b in self.function(mentions[a])]
        if codes:
            places = np.searchsorted(pairs.codes, codes).clip(max=len(pairs) - 1)
            answers[places[pairs.codes[places] == codes]] = True
        return answers

    def index(self, mentions: Mentions, per_key: int) -> Index:
        function = self.function
        return lambda anaphor: (
            [each.index for each in found] if (found := function(anaphor)) else ()
        )


class Sharing(Matcher):
    cost, indexed = 2, True

    def __init__(
        self, name: str, function: Callable[..., Any], keys: Callable[[Mention], Iterable[Hashable]]
    ) -> None:
        super().__init__(name, function)
        self._keys_of = keys

    @lasting
    def _keys(self, mentions: Mentions) -> list[frozenset[Hashable]]:
        distinct = dict[frozenset[Hashable], frozenset[Hashable]]().setdefault
        return list(map(distinct, *tee(map(frozenset, map(self._keys_of, mentions)))))

    @lasting
    def _masks(self, mentions: Mentions) -> Ints:
        """Keys outnumber bits, but two keys seldom collide under both of two widths."""
        masks = np.zeros((len(_WIDTHS), len(mentions)), np.int64)
        buckets = mentions.shared(self._buckets).values()
        if shared := [bucket for bucket in buckets if len(bucket) > 1]:
            members = list(chain.from_iterable(shared))
            keys = np.repeat(np.arange(len(shared)), list(map(len, shared)))
            for row, width in zip(masks, _WIDTHS, strict=True):
                np.bitwise_or.at(row, members, 1 << keys % width)
        return masks

    def test(self, mentions: Mentions) -> Test:
        keys, function = mentions.shared(self._keys), self.function
        return lambda a, b: not keys[a.index].isdisjoint(keys[b.index]) and function(a, b)

    def over(self, pairs: Pairs) -> Bools:
        masks = pairs.mentions.shared(self._masks)
        common = masks.take(pairs.anaphor.index, 1) & masks.take(pairs.antecedent.index, 1)
        return self.where(pairs, common.all(0) & pairs.links)

    @lasting
    def _buckets(self, mentions: Mentions) -> dict[Hashable, list[int]]:
        buckets: dict[Hashable, list[int]] = {}
        for index, keys in _numbered(mentions, mentions.shared(self._keys)):
            for key in keys:
                buckets.setdefault(key, []).append(index)
        return buckets

    def index(self, mentions: Mentions, per_key: int) -> Index:
        keys, buckets = mentions.shared(self._keys), mentions.shared(self._buckets)

        def earlier(anaphor: Mention) -> Sequence[int]:
            found: Sequence[int] = ()
            for key in keys[anaphor.index]:
                if buckets[key][0] < anaphor.index:
                    found = merged(found, last_before(buckets[key], anaphor.index, per_key))
            return found

        return earlier
