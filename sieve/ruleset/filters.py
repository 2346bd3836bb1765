"""Filters: conditions on one mention's attributes."""

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.data.mentions import Mention, Mentions
from sieve.extension.functions import label

Predicate = Callable[[Mention], bool]


class Filter:
    """`{attribute: values}` for each of several attributes, with `all`, `any` and `not`."""

    def __init__(self, spec: dict[str, Any]) -> None:
        self._parts = [(label({key: given}), _predicate(key, given)) for key, given in spec.items()]

    def __bool__(self) -> bool:
        return bool(self._parts)

    def accepts(self, mention: Mention) -> bool:
        for _, test in self._parts:  # noqa: SIM110 - a generator would double the cost
            if not test(mention):
                return False
        return True

    def select(self, mentions: list[Mention]) -> list[Mention]:
        """Those that pass; a later attribute is computed only for mentions still in the running."""
        for _, test in self._parts:
            mentions = list(filter(test, mentions))
        return mentions

    def failure(self, mention: Mention) -> str | None:
        """The first part that the mention fails."""
        return next((name for name, test in self._parts if not test(mention)), None)

    def mask(self, mentions: Mentions) -> NDArray[np.bool_]:
        """A flag for each mention."""
        flags = np.zeros(len(mentions), np.bool_)
        flags[[mention.index for mention in self.select(mentions)]] = True
        return flags


def _predicate(key: str, given: Any) -> Predicate:
    if key == "not":
        inner = Filter(given).accepts
        return lambda mention: not inner(mention)
    if key in ("all", "any"):
        combine, parts = all if key == "all" else any, [Filter(part).accepts for part in given]
        return lambda mention: combine(part(mention) for part in parts)
    get, wanted = attrgetter(key), frozenset(given if isinstance(given, list) else [given])

    def test(mention: Mention) -> bool:
        value = get(mention)
        return not wanted.isdisjoint(value) if isinstance(value, _SETS) else value in wanted

    return test


_SETS = frozenset, set
