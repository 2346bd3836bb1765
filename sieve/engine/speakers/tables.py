"""Sparse features with names, and sums of weights over stretches of a text."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Ints
from sieve.engine.speakers.chain import Reals


class Table:
    """A sparse matrix whose columns have names."""

    def __init__(self, height: int, cells: Mapping[tuple[int, str], float]) -> None:
        self.height = height
        self.names: dict[str, int] = {}
        rows = np.array([row for row, _ in cells], np.int32)
        columns = [self.names.setdefault(name, len(self.names)) for _, name in cells]
        self._parts = [(rows, np.array(columns, np.int32), np.array([*cells.values()]))]

    def copy(self) -> "Table":
        other = Table(self.height, {})
        other.names, other._parts = dict(self.names), [self.cells()]
        return other

    def add_column(self, name: str, values: Any) -> None:
        values = values.ravel().astype(np.float64)
        rows = np.flatnonzero(np.abs(values) > 0.005)
        column = self.names.setdefault(name, len(self.names))
        self._parts.append(
            (rows.astype(np.int32), np.full(len(rows), column, np.int32), values[rows])
        )

    def cells(self) -> tuple[NDArray[np.int32], NDArray[np.int32], Reals]:
        """Rows, columns and values."""
        if len(self._parts) > 1:
            rows, columns, values = map(np.concatenate, zip(*self._parts, strict=True))
            self._parts = [(rows, columns, values)]
        return self._parts[0]

    def times(self, weights: Mapping[str, list[float]], width: int) -> Reals:
        """Each row's scores, given `width` weights for a column. An unknown column has none."""
        rows, columns, values = self.cells()
        known = np.array([weights.get(name, [0.0] * width) for name in self.names])
        sums = [np.bincount(rows, values * each[columns], self.height) for each in known.T]
        return np.stack(sums, 1)

    def row(self, row: int) -> dict[str, float]:
        rows, columns, values = self.cells()
        names = list(self.names)
        return {names[columns[n]]: float(values[n]) for n in np.flatnonzero(rows == row)}


class Events:
    """Weights of entities at places in the text."""

    def __init__(self, items: Iterable[tuple[int, int, float]]) -> None:
        table = np.array(sorted(items)).reshape(-1, 3)
        self.places, self.entities = table[:, :2].astype(np.int64).T
        self.weights = table[:, 2]
        order = np.argsort(self.entities, kind="stable")
        self._keys = (self.entities << 32 | self.places)[order]
        self._sums = np.append(0, self.weights[order].cumsum())

    def between(self, entities: Ints, starts: Ints, ends: Ints) -> Reals:
        """Each entity's weight within its row's stretch."""
        first, last = (
            np.searchsorted(self._keys, (entities << 32) + edge.clip(0)[:, None])
            for edge in (starts, ends)
        )
        return np.where(entities >= 0, self._sums[last] - self._sums[first], 0)
