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
    firsts, extra = np.nonzero(scores > threshold)
    order = np.argsort(-scores[firsts, extra], kind="stable")[: len(scores)]
    lasts = firsts + extra
    chosen: list[Span] = []
    wide: list[Span] = []
    for start, end in zip(firsts[order].tolist(), (lasts[order] + 1).tolist(), strict=True):
        crosses = end - start > 1 and any(
            a < start < b < end or start < a < end < b for a, b in wide
        )
        if not crosses and acceptable(start, end):
            chosen.append((start, end))
            if end - start > 1:
                wide.append((start, end))
    return sorted(chosen)
