"""Sparse features with names, and sums of weights over stretches of a text."""

from array import array
from collections.abc import Mapping
from copy import copy
from itertools import count, repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Ints
from sieve.engine.speakers.chain import Reals

Cells = tuple[NDArray[np.int32], NDArray[np.int32], Reals]
"""Rows, columns and values."""
_SLIGHT = 0.005


class Table:
    """A matrix whose columns have names: first sparse ones, and then blocks of dense ones."""

    def __init__(self, height: int) -> None:
        self.height = height
        self.names: dict[str, int] = {}
        self._sparse = array("i"), array("i"), array("d")
        self._dense: list[tuple[int, NDArray[np.float32]]] = []
        """Each block's first column, and a row of values for each of its columns."""

    def add_cells(self, cells: Mapping[tuple[int, str], float]) -> None:
        """Values by row and name."""
        (rows, columns, values), names = self._sparse, self.names
        rows.extend([row for row, _ in cells])
        columns.extend([names.setdefault(name, len(names)) for _, name in cells])
        values.extend(cells.values())

    def add_columns(self, columns: Mapping[str, Any]) -> None:
        """New ones, each an array with a value for every row."""
        block = np.array([*columns.values()], np.float32).reshape(len(columns), self.height)
        block[np.abs(block) <= _SLIGHT] = 0
        self._dense.append((len(self.names), block))
        self.names.update(zip(columns, count(len(self.names))))

    def copy(self) -> "Table":
        """One to add columns to."""
        other = copy(self)
        other.names, other._dense = dict(self.names), list(self._dense)
        return other

    def cells(self) -> Cells:
        """All that aren't 0."""
        parts = [tuple(map(np.asarray, self._sparse))]
        for first, block in self._dense:
            columns, rows = np.array(block.nonzero(), np.int32)
            parts.append((rows, first + columns, block[columns, rows]))
        rows, columns, values = map(np.concatenate, zip(*parts, strict=True))
        return rows, columns, values

    def times(self, weights: Mapping[str, list[float]], width: int) -> Reals:
        """Each row's scores, given `width` weights for a column. An unknown column has none."""
        rows, columns, values = map(np.asarray, self._sparse)
        known = np.array(list(map(weights.get, self.names, repeat([0.0] * width)))).T
        sums = np.array(
            [np.bincount(rows, values * own[columns], self.height) for own in known], np.float64
        )
        for first, block in self._dense:
            sums += np.einsum("wc,cr->wr", known[:, first : first + len(block)], block)
        return sums.T

    def row(self, row: int) -> dict[str, float]:
        """Its values that aren't 0, by name."""
        (rows, columns, values), names = map(np.asarray, self._sparse), list(self.names)
        found = {names[columns[n]]: float(values[n]) for n in np.flatnonzero(rows == row)}
        for first, block in self._dense:
            found |= {names[first + n]: x for n, x in enumerate(block[:, row].tolist()) if x}
        return found


class Events:
    """Weights of entities at places in the text."""

    def __init__(self, places: Ints, entities: Ints, weights: Reals) -> None:
        order = np.lexsort((weights, entities, places))
        self.places, self.entities, self.weights = places[order], entities[order], weights[order]
        order = np.argsort(self.entities, kind="stable")
        self._keys = (self.entities << 32 | self.places)[order]
        self._sums = np.append(0, self.weights[order].cumsum())

    def running(self, entities: Ints, edges: Ints) -> Reals:
        """By edge, row and slot, sums whose differences are the entity's weight between two edges.

        `edges` has a few places for each row.
        """
        keys = (entities << 32)[:, :, None] + np.maximum(edges, 0)[:, None, :]
        return self._sums[self._keys.searchsorted(keys)].transpose(2, 0, 1)
