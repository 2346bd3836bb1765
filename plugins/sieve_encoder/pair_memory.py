"""Pair scores, kept with their document, so that no later pass or run scores a pair again."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Annotated, Mentions
from sieve_encoder.atoms import Ints

Reals = NDArray[np.float32]
Shelf = tuple[NDArray[Any], Reals]
"""Ascending keys, and their scores."""
_SHELF = 200
"""Anaphors whose scores are stored together; adding to a shelf costs its size."""
_FAR = 100
"""From this many mentions apart, the network is told no more of the distance."""


def _names(place: int) -> tuple[str, str]:
    """Those of a shelf's arrays in `Annotated.kept`. They change with the keys' layout."""
    name = f"shelf {place} of {_SHELF} anaphors, up to {_FAR} apart"
    return f"{name}: pairs", f"{name}: scores"


def _shelf(document: Annotated, place: int) -> Shelf | None:
    kept, (keys, scores) = document.kept, _names(place)
    return (kept[keys], kept[scores]) if keys in kept else None


def _numbers(mentions: Mentions) -> Ints:
    """Each mention's number before a ruleset added or removed any; -1 for an added one."""
    document, first = mentions.document, mentions.document.uncorrected
    if document is first:
        return np.arange(len(mentions))
    known = {span: n for n, span in enumerate(first.spans)}
    return np.array([known.get(span, -1) for span in document.spans], np.int64)


def remembered(
    mentions: Mentions, later: Ints, earlier: Ints, score: Callable[[Ints, Ints], Reals]
) -> Reals:
    """`score(later, earlier)`, which is asked only about the pairs that it has not met."""
    numbers, document = mentions.shared(_numbers), mentions.document
    size = len(document.uncorrected.spans)
    ours, theirs = numbers[later], numbers[earlier]
    keys = (ours % _SHELF * size + theirs) * _FAR + np.minimum(later - earlier, _FAR - 1)
    keys = keys.astype(np.min_scalar_type(_SHELF * size * _FAR))
    places = np.where((ours < 0) | (theirs < 0), -1, ours // _SHELF)
    order = np.argsort(places, kind="stable")
    parts = np.split(order, np.flatnonzero(np.diff(places[order])) + 1)
    groups = {int(places[rows[0]]): rows for rows in parts if len(rows) and places[rows[0]] >= 0}
    scores, new = np.empty(len(keys), np.float32), np.ones(len(keys), np.bool_)
    for place, rows in groups.items():
        if shelf := _shelf(document, place):
            wanted = keys[rows]
            at = shelf[0].searchsorted(wanted)
            scores[rows] = shelf[1].take(at, mode="clip")
            new[rows] = shelf[0].take(at, mode="clip") != wanted
    if new.any():
        scores[new] = score(later[new], earlier[new])
        for place, rows in groups.items():
            if len(rows := rows[new[rows]]):
                shelf = _joined(_shelf(document, place), (keys[rows], scores[rows]))
                document.kept.update(zip(_names(place), shelf, strict=True))
    return scores


def _joined(old: Shelf | None, new: Shelf) -> Shelf:
    keys, scores = map(np.concatenate, zip(old, new, strict=True)) if old else new
    order = np.argsort(keys, kind="stable")
    return keys[order], scores[order]
