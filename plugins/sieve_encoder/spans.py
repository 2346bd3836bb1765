"""Choose mentions from the network's span scores."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Span

CHANNELS = ("gum", "ontonotes", "litbank", "linked")
"""A score for each scheme's phrases, and one for OntoNotes phrases that are in a chain."""
LONGEST = 64
"""Atoms in a mention, at most."""


def scheme_scores(scores: Any, scheme: str) -> Any:
    """The log-odds that each span is a mention, from scores with `CHANNELS` as first axis."""
    own = scores[CHANNELS.index(scheme)]
    return own.clip(min=scores[-1] + 0.5) if scheme == "ontonotes" else own


def choose(
    scores: NDArray[np.float32],
    threshold: float,
    acceptable: Callable[[int, int], bool] = lambda start, end: True,
) -> list[Span]:
    """The best spans that nest but don't cross, from scores by first atom and length less one."""
    cells = np.flatnonzero(scores > threshold)
    cells = cells[np.argsort(-scores.take(cells), kind="stable")[: len(scores)]]
    firsts, extra = np.divmod(cells, scores.shape[1])
    chosen: list[Span] = []
    # For each place, the furthest end of a chosen span that starts there, and the reverse.
    ends, starts = [0] * len(scores), [len(scores)] * (len(scores) + 1)
    for start, end in zip(firsts.tolist(), (firsts + extra + 1).tolist(), strict=True):
        within = slice(start + 1, end)
        crosses = end - start > 1 and (max(ends[within]) > end or min(starts[within]) < start)
        if not crosses and acceptable(start, end):
            chosen.append((start, end))
            ends[start], starts[end] = max(ends[start], end), min(starts[end], start)
    return sorted(chosen)
