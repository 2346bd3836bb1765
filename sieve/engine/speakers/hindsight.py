"""Features for a second round, from what the first made of the other utterances."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from sieve.engine.pairs import Ints
from sieve.engine.speakers.chain import Marginals, Reals
from sieve.engine.speakers.evidence import Evidence
from sieve.engine.speakers.tables import Events

_TURNS = ((1, 1), (2, 2), (3, 3), (4, 6), (7, 15), (16, 50))
_PROFILED = 30
"""The busiest speakers, whose habits of speech are learned."""
_SCENE = 25
"""Utterances that learn nothing from each other, so that a mistake can't confirm itself."""


def with_hindsight(evidence: Evidence, first: Marginals) -> Evidence:
    """Who speaks and is spoken to nearby, and how well the words suit each candidate."""
    evidence = replace(evidence, slots=evidence.slots.copy())
    entities = evidence.entities
    near, far = np.array(_TURNS).T
    edges = np.arange(len(entities))[:, None] + np.concatenate([-far, 1 - near, near, far + 1])
    for role, chances in ("speaks", first.speakers), ("is addressed", first.addressees):
        likely = (entities >= 0) & (chances > 0.02)
        events = Events(likely.nonzero()[0], entities[likely], chances[likely])
        sums = events.running(entities, edges).reshape(4, len(_TURNS), *entities.shape)
        columns = {}
        for (least, most), before, after in zip(
            _TURNS, *np.log1p(sums[1::2] - sums[::2]), strict=True
        ):
            columns[f"{role} {least} to {most} turns before"] = before
            columns[f"{role} {least} to {most} turns after"] = after
        for name, bag in evidence.bags.items():
            columns[f"usual {name} when one {role}"] = _habits(entities, chances**2, *bag)
        evidence.slots.add_columns(columns)
    return evidence


def _habits(entities: Ints, chances: Reals, rows: Ints, words: Ints) -> Reals:
    """The log-odds of naive Bayes for each slot, damped for long utterances."""
    fit = np.zeros(entities.shape)
    if not len(rows) or len(entities) <= _SCENE:  # One scene has no other to learn from.
        return fit
    busy = np.bincount(entities[entities >= 0], chances[entities >= 0])
    profiled = np.argsort(-busy, kind="stable")[:_PROFILED]
    member = entities[:, :, None] == profiled
    shares = np.einsum("usp,us->up", member, chances)
    counts = np.stack([np.bincount(words, column[rows]) for column in shares.T], 1)
    totals, usual = counts.sum(0), np.bincount(words) / len(words)
    prior = max(len(words) / 30, 20)
    edges = np.searchsorted(rows, np.arange(0, len(entities) + _SCENE, _SCENE))
    for start, end in pairwise(edges.tolist()):
        own, inverse = np.unique(words[start:end], return_inverse=True)
        held = np.zeros((len(own), len(profiled)))
        np.add.at(held, inverse, shares[rows[start:end]])
        rates = (counts[own] - held).clip(0) / usual[own, None] + prior
        odds = np.log(rates / ((totals - held.sum(0)).clip(0) + prior))[inverse]
        speaking, firsts = np.unique(rows[start:end], return_index=True)
        if len(speaking):
            sums = (
                np.add.reduceat(odds, firsts)
                / np.sqrt(np.diff(firsts, append=end - start))[:, None]
            )
            fit[speaking] = (member[speaking] * sums[:, None, :]).sum(2)
    return fit
