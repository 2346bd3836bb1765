"""Candidate pairs as arrays, so that one declaration is evaluated for many pairs at once."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.data.mentions import Mention, Mentions

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]


def _columns(_: Mentions) -> dict[str, NDArray[Any]]:
    return {}


def column(mentions: Mentions, name: str) -> NDArray[Any]:
    """An attribute's value for every mention."""
    columns = mentions.shared(_columns)
    if name not in columns:
        values = list(map(attrgetter(name), mentions))
        numeric = set(map(type, values)) <= {int, float, bool}
        columns[name] = np.array(values) if numeric else np.fromiter(values, object, len(values))
    return columns[name]


class Side:
    """One end of each pair: `side.start` is an array of every such mention's start."""

    def __init__(self, mentions: Mentions, index: Ints) -> None:
        self._mentions, self.index = mentions, index

    def __getattr__(self, name: str) -> NDArray[Any]:
        values = self.__dict__[name] = column(self._mentions, name)[self.index]
        return values


class Pairs:
    """Pairs sorted by anaphor, then antecedent. A mention paired with itself is "new entity"."""

    def __init__(
        self, mentions: Mentions, anaphors: Ints, antecedents: Ints, cluster: Ints
    ) -> None:
        self.mentions = mentions
        self.anaphor = Side(mentions, anaphors)
        self.antecedent = Side(mentions, antecedents)
        self.cluster = cluster
        """For each mention of the document, the number of its cluster before this pass."""
        self.new: Bools = anaphors == antecedents
        """The pairs that stand for "new entity"."""
        self.links = ~self.new
        self._shared: dict[Hashable, Any] = {}

    def __len__(self) -> int:
        return len(self.anaphor.index)

    def __iter__(self) -> Iterator[tuple[Mention, Mention]]:
        get = self.mentions.__getitem__
        anaphors, antecedents = self.anaphor.index.tolist(), self.antecedent.index.tolist()
        return zip(map(get, anaphors), map(get, antecedents), strict=True)

    def subset(self, chosen: Bools | Ints | slice) -> "Pairs":
        """Some of the pairs."""
        sides = self.anaphor.index[chosen], self.antecedent.index[chosen]
        return Pairs(self.mentions, *sides, self.cluster)

    def shared(self, function: Callable[["Pairs"], Any]) -> Any:
        """`function(self)`, computed once."""
        if function not in self._shared:
            self._shared[function] = function(self)
        return self._shared[function]

    @cached_property
    def edges(self) -> Ints:
        """Where each anaphor's pairs start, and where the last one's end."""
        padded = np.concatenate([[-1], self.anaphor.index, [-1]])
        return np.flatnonzero(padded[1:] != padded[:-1])

    @cached_property
    def codes(self) -> Ints:
        """One ascending number for each pair."""
        return self.anaphor.index * len(self.mentions) + self.antecedent.index
