"""Which mentions lie within a window of an anaphor, and which of those are worth a test."""

from bisect import bisect_left
from collections.abc import Sequence

from sieve.data.divisions import numbering
from sieve.data.mentions import Mention, Mentions
from sieve.engine.matchers import Index, Matcher
from sieve.ruleset.specs import Window

LONGEST = 1000
"""Mentions in a window of paragraphs, turns or sections, since a whole book may be one of these."""


def bounds(window: Window, anaphor: Mention) -> tuple[int, int]:
    """The index of the first mention within the window, and of the first one after it."""
    start, end, shared = 0, anaphor.index, anaphor.peers.shared
    for unit, most in window.limits.items():
        if unit == "mentions":
            start = max(end - most, start)
        else:
            numbers = shared(numbering(unit))
            start = bisect_left(numbers, numbers[end] - most, start, end)
    if window.limits and window.mentions is None and window.sentences is None:
        start = max(start, end - LONGEST)
    if window.ahead is not None:
        end = bisect_left(shared(numbering("sentences")), anaphor.sentence + window.ahead + 1)
    return start, end


def reach(match: Matcher, window: Window, mentions: Mentions) -> Index:
    """The candidates of an anaphor, nearest first: by the matcher's index if it has one."""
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
