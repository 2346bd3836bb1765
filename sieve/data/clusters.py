"""Clusters, with summaries of their mentions' attributes that survive merging."""

from collections.abc import Set
from functools import reduce
from operator import attrgetter
from typing import Any

from sieve.data.mentions import Mention, as_set

Values = frozenset[Any] | None
_NONE = frozenset[Any]()
_ALONE: dict[str, Any] = {}
"""The summaries of every cluster of one mention, which needs none."""


class Cluster:
    """The mentions that have been linked so far, in no order."""

    __slots__ = ("_common", "_union", "first", "indexes", "mentions", "root")

    def __init__(self, mention: Mention) -> None:
        self.mentions = [mention]
        self.indexes = {mention.index}
        self.first = mention
        self.root = mention
        """The one mention that has no link of its own."""
        self._common: dict[str, Values] = _ALONE
        self._union: dict[str, set[Any]] = _ALONE

    def common(self, attribute: str) -> Values:
        """The values that every mention allows; None if none of them knows."""
        if (known := self._common) is _ALONE:
            value = getattr(self.first, attribute)
            return value if value is None or type(value) is frozenset else as_set(value)
        if attribute not in known:
            values = map(attrgetter(attribute), self.mentions)
            known[attribute] = reduce(_narrow, map(as_set, values))
        return known[attribute]

    def union(self, attribute: str) -> Set[Any]:
        """The values that any mention has."""
        if (known := self._union) is _ALONE:
            value = getattr(self.first, attribute)
            return _NONE if value is None else as_set(value) or _NONE
        if attribute not in known:
            found = set[Any]()
            for mention in self.mentions:
                if (value := getattr(mention, attribute)) is not None:
                    found.update(as_set(value) or ())
            known[attribute] = found
        return known[attribute]

    @property
    def called(self) -> str | None:
        """The display name that the ruleset gives it."""
        return max(self.union("called"), default=(0, None))[1]

    def absorb(self, other: "Cluster") -> None:
        """Take in another cluster, at a cost that depends only on the other's size."""
        if self._common is _ALONE:
            self._common, self._union = {}, {}
        for attribute, mine in self._common.items():
            if (theirs := other.common(attribute)) is not mine:
                self._common[attribute] = _narrow(mine, theirs)
        for attribute, found in self._union.items():
            found |= other.union(attribute)
        if other.first.index < self.first.index:
            self.first = other.first
        self.mentions += other.mentions
        self.indexes |= other.indexes


def _narrow(first: Values, second: Values) -> Values:
    if first is None or first is second:
        return second
    return first if second is None else first & second or first | second
