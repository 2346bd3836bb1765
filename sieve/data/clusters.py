"""Clusters, with summaries of their mentions' attributes that survive merging."""

from collections.abc import Set
from functools import reduce
from typing import Any

from sieve.data.mentions import Mention, as_set

Values = frozenset[Any] | None
_NONE = frozenset[Any]()


class Cluster:
    """The mentions that have been linked so far, in no order."""

    __slots__ = ("_common", "_union", "first", "indexes", "mentions", "root")

    def __init__(self, mention: Mention) -> None:
        self.mentions = [mention]
        self.indexes = {mention.index}
        self.first = mention
        self.root = mention
        """The one mention that has no link of its own."""
        self._common: dict[str, Values] = {}
        self._union: dict[str, set[Any]] = {}

    def common(self, attribute: str) -> Values:
        """The values that every mention allows; None if none of them knows."""
        if len(self.mentions) == 1:
            return as_set(getattr(self.mentions[0], attribute))
        known = self._common
        if attribute not in known:
            values = (as_set(getattr(mention, attribute)) for mention in self.mentions)
            known[attribute] = reduce(_narrow, values)
        return known[attribute]

    def union(self, attribute: str) -> Set[Any]:
        """The values that any mention has."""
        if len(self.mentions) == 1:
            return as_set(getattr(self.mentions[0], attribute)) or _NONE
        known = self._union
        if attribute not in known:
            values = (as_set(getattr(mention, attribute)) or () for mention in self.mentions)
            known[attribute] = set().union(*values)
        return known[attribute]

    @property
    def called(self) -> str | None:
        """The display name that the ruleset gives it."""
        return max(self.union("called"), default=(0, None))[1]

    def absorb(self, other: "Cluster") -> None:
        """Take in another cluster, at a cost that depends only on the other's size."""
        for attribute, mine in self._common.items():
            self._common[attribute] = _narrow(mine, other.common(attribute))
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
