"""A parse, read from the heads down."""

from array import array
from collections.abc import Sequence
from typing import Any

import numpy as np


class Dependents(Sequence[list[int]]):
    """For each token, its dependents in text order. A list for each would be ten times the size."""

    def __init__(self, heads: Sequence[int], size: int) -> None:
        above = np.array(heads, np.intc)
        order = above.argsort(kind="stable").astype(np.intc)
        edges = above[order].searchsorted(np.arange(size + 1)).astype(np.intc)
        self._order, self._starts, self._ends = (
            array("i", each.tobytes()) for each in (order, edges[:-1], edges[1:])
        )

    def __len__(self) -> int:
        return len(self._starts)

    def __getitem__(self, token: Any) -> Any:
        if type(token) is slice:
            return [self[each] for each in range(len(self))[token]]
        return self._order[self._starts[token] : self._ends[token]].tolist()
