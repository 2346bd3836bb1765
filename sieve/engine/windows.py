"""Which mentions lie within a window of an anaphor, and which of those are worth a test."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

import numpy as np

from sieve.data.divisions import numbering
from sieve.data.mentions import Mention, Mentions
from sieve.engine.forms import Fits, Within
from sieve.engine.logic import All
from sieve.engine.matchers import Index, Matcher
from sieve.engine.pairs import Ints
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import Window

_ANY = Filter({})
LONGEST = 1000
"""Mentions in a window of paragraphs, turns or sections, since a whole book may be one of these."""


def _start(limits: Iterable[tuple[str, int]], anaphor: Mention) -> int:
    start, end = 0, anaphor.index
    for unit, most in limits:
        if unit == "mentions":
            start = max(end - most, start)
        else:
            numbers = anaphor.peers.shared(numbering(unit))
            start = bisect_left(numbers, numbers[end] - most, start, end)
    return start


def bounds(window: Window, anaphor: Mention) -> tuple[int, int]:
    """The index of the first mention within the window, and of the first one after it."""
    start, end, shared = _start(window.limits.items(), anaphor), anaphor.index, anaphor.peers.shared
    if window.limits and window.mentions is None and window.sentences is None:
        start = max(start, end - LONGEST)
    if window.ahead is not None:
        end = bisect_left(shared(numbering("sentences")), anaphor.sentence + window.ahead + 1)
    return start, end


def in_reach(
    window: Window, indexes: Iterable[Index], anaphors: list[Mention]
) -> tuple[Ints, Ints]:
    """The two ends of all pairs, in order: each anaphor with itself, its window and its indexes."""
    size, own = len(anaphors[0].peers), np.array([anaphor.index for anaphor in anaphors])
    start, end = np.array([bounds(window, anaphor) for anaphor in anaphors]).T
    counts = np.maximum(end, own + 1) - start
    offsets = own * size + start - counts.cumsum() + counts
    codes = [np.repeat(offsets, counts) + np.arange(counts.sum())]
    for index in indexes:
        found = list(map(index, anaphors))
        if others := list(chain.from_iterable(found)):
            codes.append(np.repeat(own * size, list(map(len, found))) + others)
    merged = np.sort(np.concatenate(codes), kind="stable")
    return np.divmod(merged[np.append(True, merged[1:] != merged[:-1])], size)


def reach(match: Matcher, window: Window, mentions: Mentions, wanted: Filter = _ANY) -> Index:
    """The candidates of an anaphor, nearest first: by the matcher's index if it has one."""
    if not match.indexed and window == Window():
        return _unbounded(match, wanted, mentions)
    if not match.indexed or (match.rough and window.limits):

        def everything(anaphor: Mention) -> Sequence[int]:
            start, end = bounds(window, anaphor)
            back = range(anaphor.index - 1, start - 1, -1)
            return back if end <= anaphor.index else [*back, *range(anaphor.index + 1, end)]

        return everything
    index = match.index(mentions, window.per_key)
    if not window.limits:
        return index

    def within(anaphor: Mention) -> Sequence[int]:
        found = index(anaphor)
        start = bounds(window, anaphor)[0] if found else 0
        return [other for other in found if other >= start]

    return within


def _unbounded(match: Matcher, wanted: Filter, mentions: Mentions) -> Index:
    """With no window and no index, what is asked of a candidate alone does the work of both."""
    parts, rows = list(_required(match)), wanted.rows(mentions)
    limits = [limit for part in parts if isinstance(part, Within) for limit in part.limits.items()]
    for part in parts:
        if isinstance(part, Fits) and part.side == "antecedent":
            rows = part.wanted.rows(mentions, rows)
    fitting = rows.copy().data  # Its slices cost nothing.

    def earlier(anaphor: Mention) -> Sequence[int]:
        start, end = (bisect_left(fitting, n) for n in (_start(limits, anaphor), anaphor.index))
        return fitting[start:end][::-1]

    return earlier


def _required(match: Matcher) -> Iterator[Matcher]:
    if isinstance(match, All):
        for part in match.parts:
            yield from _required(part)
    else:
        yield match
