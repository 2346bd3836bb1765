"""An attribute's values as numbers, so that a filter tests each value once and not each mention."""

from collections.abc import Callable, Hashable

import numpy as np
from numpy.typing import NDArray

from sieve.data.mentions import Mention, Mentions
from sieve.ruleset import values

Rows = NDArray[np.intp]


class _Codes:
    """Each mention's number is that of the first one seen with its value; -1 until it is asked."""

    def __init__(self, size: int) -> None:
        self.numbers = np.full(size, -1, np.int32)
        self.bearers: dict[Hashable, int] = {}


def _coded(_: Mentions) -> dict[str, _Codes]:
    return {}


def passing(
    mentions: Mentions, rows: Rows, attribute: str, test: Callable[[Mention], bool]
) -> Rows:
    """Those of the `rows` that pass a test which looks only at the attribute's value."""
    known = mentions.shared(_coded)
    codes = known.get(attribute) or known.setdefault(attribute, _Codes(len(mentions)))
    if new := rows[codes.numbers[rows] < 0].tolist():
        found = list(map(values.getter(attribute), map(mentions.__getitem__, new)))
        try:
            codes.numbers[new] = list(map(codes.bearers.setdefault, found, new))
        except TypeError:  # A value that can't be hashed.
            return rows[[test(mentions[row]) for row in rows.tolist()]]
    verdicts = np.zeros(len(mentions), np.bool_)
    verdicts[[row for row in codes.bearers.values() if test(mentions[row])]] = True
    return rows[verdicts[codes.numbers[rows]]]
