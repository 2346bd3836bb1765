"""Search the table for a short conjunction that gains much and loses little."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Ints
from sieve.workbench.suggesting.conditions import WINDOW, Condition
from sieve.workbench.suggesting.table import Table, Words

Reals = NDArray[np.float32]
LONGEST = 7
"""The conditions in a pass, its window included."""
PRICE, SHARE = 2.0, 0.03
"""What a condition must earn: this many links, and this share of the conjunction's gain."""
SAMPLE = 800
"""Conditions are shortlisted on this many rows that could gain, and as many that can't."""
CHUNK = 128
"""Rows that are worked on together, few enough to stay in cache."""


@dataclass
class Stakes:
    """For each row: the candidates to choose from, and what a good or a bad choice is worth."""

    open: Words
    good: Words
    win: Reals
    loss: Reals


class Node(NamedTuple):
    """A conjunction, with the rows where it holds for some candidate."""

    conditions: tuple[Condition, ...]
    rows: Ints
    words: Words
    won: float
    lost: float

    @property
    def gain(self) -> float:
        return self.won - self.lost

    @property
    def size(self) -> float:
        return sum(condition.weight for condition in self.conditions)

    @property
    def merit(self) -> float:
        """The gain, less the price of reading it."""
        return self.gain - self.size * (PRICE + SHARE * max(self.gain, 0))


def nearest(words: Words) -> Words:
    return words & -words


class Beam:
    """The search under one set of stakes.

    It adds no condition that is `barred`, and the outside of a window only if it may look `beyond`.
    """

    def __init__(
        self,
        table: Table,
        stakes: Stakes,
        random: np.random.Generator,
        barred: Collection[Condition] = (),
        beyond: bool = False,
    ) -> None:
        self._table, self._stakes, self._random = table, stakes, random
        kinds = table.of_pairs, table.of_anaphors
        self._options = [c for kind in kinds for c in (*kind, *(~c for c in kind))]
        self._weights = np.array([condition.weight for condition in self._options])
        self._outside = np.array([c.part == WINDOW and c.negated for c in self._options])
        self._allowed = np.array([c not in barred for c in self._options]) & (
            beyond | ~self._outside
        )
        self._rows = np.flatnonzero((stakes.open != 0) & (stakes.win + stakes.loss > 0))

    def node(self, conditions: Sequence[Condition], parent: Node | None = None) -> Node:
        """A conjunction, or what more conditions make of a `parent`."""
        stakes = self._stakes
        rows, words = parent[1:3] if parent else (self._rows, stakes.open[self._rows])
        for condition in conditions:
            rows, words = self._table.narrowed(rows, words, condition)
        good = nearest(words) & stakes.good[rows] != 0
        won, lost = stakes.win[rows[good]].sum(), stakes.loss[rows[~good]].sum()
        earlier = parent.conditions if parent else ()
        return Node((*earlier, *conditions), rows, words, float(won), float(lost))

    def _estimates(self, node: Node) -> tuple[Reals, Reals]:
        """What the node would win and lose with each further condition."""
        table, stakes = self._table, self._stakes
        hopeful = (node.words & stakes.good[node.rows] != 0) & (stakes.win[node.rows] > 0)
        chosen, weights = [], []
        for group in np.flatnonzero(hopeful), np.flatnonzero(~hopeful):
            size = min(len(group), SAMPLE)
            chosen.append(self._random.choice(group, size, replace=False))
            weights.append(np.full(size, len(group) / max(size, 1), np.float32))
        sample, weight = np.concatenate(chosen), np.concatenate(weights)
        rows, words = node.rows[sample], node.words[sample]
        good = stakes.good[rows]
        win, loss = stakes.win[rows] * weight, stakes.loss[rows] * weight
        pairs = np.zeros((2, 2 * len(table.of_pairs)), np.float32)
        for start in range(0, len(rows), CHUNK):
            part = slice(start, start + CHUNK)
            held = table.words[rows[part]] & words[part, None]
            picks = nearest(np.hstack([held, held ^ words[part, None]]))
            hits = picks & good[part, None]
            pairs[0] += win[part] @ (hits != 0).astype(np.float32)
            pairs[1] += loss[part] @ (hits != picks).astype(np.float32)
        hit = nearest(words) & good != 0
        values = np.stack([win * hit, loss * ~hit])
        flagged = values @ table.flags[rows].astype(np.float32)
        won, lost = np.hstack([pairs, flagged, values.sum(1, keepdims=True) - flagged]).clip(0)
        return won, lost

    def best(self, seed: Sequence[Condition], width: int, caution: float) -> Node:
        """The best conjunction that starts with `seed`. With more `caution`, precision leads."""

        def promise(won: Reals | float, lost: Reals | float) -> Reals:
            return np.asarray(won * (won / (won + lost + 1)) ** caution)

        stakes = self._stakes
        best = self.node(seed)
        level, seen = [best], set[frozenset[Condition]]()
        for _ in range(LONGEST - len(seed)):
            children = []
            for node in level:
                reachable = stakes.win[node.rows[node.words & stakes.good[node.rows] != 0]].sum()
                if node._replace(won=reachable - PRICE, lost=0).merit <= max(best.merit, 0):
                    continue
                won, lost = self._estimates(node)
                useful = self._allowed & ((lost < 0.97 * node.lost) | (won > 1.03 * node.won))
                worth = 1 - SHARE * self._weights
                rankings = promise(won, lost) * worth, (won - lost) * worth - PRICE * self._weights
                for values, count in zip(rankings, (width + 1, 2), strict=True):
                    order = np.argsort(-np.where(useful, values, -np.inf), kind="stable")[:count]
                    for option in map(self._options.__getitem__, order[useful[order]]):
                        if (key := frozenset((*node.conditions, option))) not in seen:
                            seen.add(key)
                            children.append(self.node([option], node))
            best = max([best, *children], key=lambda node: node.merit)
            unlike: dict[tuple[float, float], Node] = {}
            for child in sorted(
                children, key=lambda n: -promise(n.won, n.lost) * (1 - SHARE * n.size)
            ):
                unlike.setdefault((child.won, child.lost), child)
            level = list(unlike.values())[:width]
        return self._shortened(best, len(seed))

    def _shortened(self, node: Node, fixed: int) -> Node:
        """Without the conditions that later ones have made needless."""
        for condition in node.conditions[fixed:] if node.merit > 0 else ():
            shorter = self.node([other for other in node.conditions if other != condition])
            node = shorter if shorter.merit >= node.merit else node
        return node

    def guards(self, count: int) -> list[tuple[Condition, Node]]:
        """The conditions on anaphors, and on pairs, whose failures gain most, with those rows."""
        won, lost = self._estimates(self.node(()))
        sayable = self._outside | [c.part != WINDOW for c in self._options]
        of_anaphors = np.array([c.part == "anaphor" for c in self._options])
        failing = []
        for group in of_anaphors, sayable & ~of_anaphors:
            places = np.flatnonzero(group)
            best = places[np.argsort((lost - won)[places], kind="stable")[: 3 * count]]
            nodes = (self.node([self._options[n]]) for n in best)
            failing += sorted(nodes, key=lambda node: -node.merit)[:count]
        return [(~node.conditions[0], node) for node in failing]
