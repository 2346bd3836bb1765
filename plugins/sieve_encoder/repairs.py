"""Mend the network's habitual mistakes in the mentions that it chose for one window."""

import numpy as np

from sieve.plugin import Span
from sieve_encoder.atoms import Ints
from sieve_encoder.settings import Settings


def without_appositives(names: Settings, found: list[Span], heads: Ints, deps: Ints) -> list[Span]:
    """A phrase like "her brother Tom" is one mention; a second for "Tom" splits his cluster."""
    apposed = np.flatnonzero(deps == names.deps.index("appos")).tolist()
    inner: set[Span] = set()
    for atom, head in zip(apposed, heads[apposed].tolist(), strict=True):
        holding = [(start, end) for start, end in found if start <= atom < end]
        parts = [(start, end) for start, end in holding if head < start]
        wholes = {end for start, end in holding if start <= head}
        inner.update(part for part in parts if part[1] in wholes and part[0] == head + 1)
    return [span for span in found if span not in inner]


def lone_names(
    names: Settings, found: list[Span], starts: Ints, tags: Ints, deps: Ints
) -> list[Span]:
    """One-word names as subjects, which the network underrates at the start of a short text."""
    whole = starts[:, 0] & np.append(starts[1:, 0], True)
    named = whole & (tags == names.tags.index("NNP")) & (deps == names.deps.index("nsubj"))
    atoms = np.flatnonzero(named).tolist()
    return [(n, n + 1) for n in atoms if not any(start <= n < end for start, end in found)]


def without_dates(forms: list[str], span: Span) -> Span:
    """Leave "(1871-1940)" off a name. The corpora have it both ways."""
    start, end = span
    if forms[end - 1] == ")" and "(" in forms[start + 1 : end]:
        opening = end - 1 - forms[start:end][::-1].index("(")
        if forms[opening + 1].isdecimal() or forms[opening + 1] == "born":
            return start, opening
    return span
