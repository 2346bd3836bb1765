"""A linear chain over conversations, whose states are pairs of a speaker and an addressee.

Each utterance has its own few candidates, in slots; slot 0 is "none of them". A change of turn
is one of seven moves, so a step costs the number of pairs, not its square.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Bools, Ints

Reals = NDArray[np.float64]
MOVES = (
    "the same two go on",
    "the addressee answers",
    "the speaker turns to another",
    "the addressee turns to another",
    "another answers the speaker",
    "another speaks to the addressee",
)
"""They score against the seventh move, in which both people change."""
_BACKWARDS = [0, 1, 2, 4, 3, 5]
_TINY = 1e-30


class Marginals(NamedTuple):
    """For each utterance, the probability of each pair of slots, and of each move into it."""

    pairs: Reals
    moves: Reals

    @property
    def speakers(self) -> Reals:
        return self.pairs.sum(2)

    @property
    def addressees(self) -> Reals:
        return self.pairs.sum(1)


class Chain:
    """`entities` has a row of slots for each utterance, with -1 in an empty one."""

    def __init__(self, entities: Ints, opens: Bools) -> None:
        count, slots = entities.shape
        self.entities, self.opens = entities, opens
        firsts = np.flatnonzero(opens)
        lengths = np.diff(firsts, append=count)
        turns = np.arange(count) - np.repeat(firsts, lengths)
        self.steps = np.split(np.argsort(turns, kind="stable"), np.bincount(turns).cumsum()[:-1])
        self._before = self._aligned(np.roll(entities, 1, 0))
        self._after = self._aligned(np.roll(entities, -1, 0))
        used = entities >= 0
        used[:, 0] = True
        self.allowed = used[:, :, None] & used[:, None, :] & ~np.eye(slots, dtype=np.bool_)

    def _aligned(self, others: Ints) -> Bools:
        same = (self.entities[:, :, None] == others[:, None, :]) & (others >= 0)[:, None, :]
        same[:, 0, 0] = True
        return same

    def potentials(self, slots: Reals) -> Reals:
        """From the scores of each slot as the speaker and as the addressee."""
        scores = np.where(self.allowed, slots[:, :, None, 0] + slots[:, None, :, 1], -np.inf)
        top = scores.max((1, 2), keepdims=True, initial=-1e9)
        return np.exp((scores - top).clip(-40)) * self.allowed

    def marginals(self, potentials: Reals, moves: Reals, of_moves: bool = False) -> Marginals:
        """Forward and backward through all conversations at once."""
        weights = np.exp(moves.clip(-15, 15))
        forward, backward = np.ones_like(potentials), np.ones_like(potentials)
        for rows in self.steps[1:]:
            last = _normal(forward[rows - 1] * potentials[rows - 1])
            forward[rows] = _step(last, self._before[rows], weights[rows])
        for rows in reversed(self.steps[1:]):
            last = _normal(backward[rows] * potentials[rows])
            backward[rows - 1] = _step(last, self._after[rows - 1], weights[rows][:, _BACKWARDS])
        ahead = potentials * backward
        total = (forward * ahead).sum((1, 2), keepdims=True) + _TINY
        made = np.zeros_like(moves)
        if of_moves:
            last = np.roll(_normal(forward * potentials), 1, 0)
            masses = _masses(last, self._before)
            made = np.stack([(mass * ahead).sum((1, 2)) for mass in masses], 1)
            made *= weights / total[:, 0] * ~self.opens[:, None]
        return Marginals(forward * ahead / total, made)


def _normal(pairs: Reals) -> Reals:
    return pairs / (pairs.sum((1, 2), keepdims=True) + _TINY)


def _masses(last: Reals, alike: Bools) -> list[Reals]:
    """For each move, the probability of the last pairs from which it leads to each new pair."""
    aligned = alike.astype(np.float64)
    same = aligned @ last @ aligned.transpose(0, 2, 1)
    swapped = same.transpose(0, 2, 1)
    spoke, heard = aligned @ last.sum(2)[:, :, None], aligned @ last.sum(1)[:, :, None]
    return [
        same,
        swapped,
        spoke - same,
        heard - swapped,
        spoke.transpose(0, 2, 1) - swapped,
        heard.transpose(0, 2, 1) - same,
    ]


def _step(last: Reals, alike: Bools, weights: Reals) -> Reals:
    gains = np.einsum("um,musa->usa", weights - 1, np.array(_masses(last, alike)))
    return np.maximum(1 + gains, _TINY)
