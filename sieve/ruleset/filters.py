"""Filters: conditions on one mention's attributes."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import compress
from math import inf
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.data.mentions import Mention, Mentions, as_set
from sieve.extension.functions import Named, label
from sieve.ruleset import patterns, values
from sieve.ruleset.coding import Rows, passing

Predicate = Callable[[Mention], bool]
Selection = Callable[[Mentions, Rows], Rows]
_FEW = 60
"""Mentions that are quicker to test one by one than as an array."""
TESTS = frozenset({"matches", "at_least", "at_most", "known"})


class Filter:
    """`{attribute: values}` for each of several attributes, with `all`, `any` and `not`.

    In place of values, it takes `TESTS`, or a filter on the mention that an attribute gives.
    """

    def __init__(self, spec: dict[str, Any]) -> None:
        self._parts = [(label({key: given}), _predicate(key, given)) for key, given in spec.items()]
        both = zip(spec.items(), self._parts, strict=True)
        self._selections = [_selection(key, given, test) for (key, given), (_, test) in both]

    def __bool__(self) -> bool:
        return bool(self._parts)

    def accepts(self, mention: Mention) -> bool:
        for _, test in self._parts:  # noqa: SIM110 - a generator would double the cost
            if not test(mention):
                return False
        return True

    def rows(self, mentions: Mentions, among: Rows | None = None) -> Rows:
        """The indexes that pass; a later attribute is computed only for those that remain."""
        rows = np.arange(len(mentions)) if among is None else among
        for done, selection in enumerate(self._selections):
            if len(rows) <= _FEW:
                left = self._among(map(mentions.__getitem__, rows.tolist()), done)
                return np.array([mention.index for mention in left], np.intp)
            rows = selection(mentions, rows)
        return rows

    def select(self, mentions: list[Mention]) -> list[Mention]:
        """Those that pass."""
        if isinstance(mentions, Mentions):
            return list(map(mentions.__getitem__, self.rows(mentions).tolist()))
        return self._among(mentions)

    def _among(self, mentions: Iterable[Mention], done: int = 0) -> list[Mention]:
        """Those that pass its parts after the first `done`, tested one by one."""
        for _, test in self._parts[done:]:
            mentions = filter(test, mentions)
        return list(mentions)

    def flagged(self, mentions: Mentions, flags: list[bool]) -> list[Mention]:
        """Those that pass, of the ones whose flag is set."""
        if len(mentions) <= _FEW or not self._parts:
            return self._among(compress(mentions, flags))
        rows = self.rows(mentions, np.frombuffer(bytes(flags), np.bool_).nonzero()[0])
        return list(map(mentions.__getitem__, rows.tolist()))

    def failure(self, mention: Mention) -> str | None:
        """The first part that the mention fails."""
        return next((name for name, test in self._parts if not test(mention)), None)

    def mask(self, mentions: Mentions) -> NDArray[np.bool_]:
        """A flag for each mention."""
        flags = np.zeros(len(mentions), np.bool_)
        flags[self.rows(mentions)] = True
        return flags


def _predicate(key: str, given: Any) -> Predicate:
    if isinstance(given, Named):
        return Filter(given.body).accepts
    if key == "not":
        inner = Filter(given).accepts
        return lambda mention: not inner(mention)
    if key in ("all", "any"):
        combine, parts = all if key == "all" else any, [Filter(part).accepts for part in given]
        return lambda mention: combine(part(mention) for part in parts)
    if isinstance(given, dict):
        return _tests(key, given) if given and given.keys() <= TESTS else _related(key, given)
    get, wanted = values.getter(key), values.wanted(key, given)

    def test(mention: Mention) -> bool:
        value = get(mention)
        if key in mention.RELATIONS:
            known = value is not None
            return known in wanted or (known and value.text.lower() in wanted)
        return not wanted.isdisjoint(value) if isinstance(value, _SETS) else value in wanted

    return test


def _selection(key: str, given: Any, test: Predicate) -> Selection:
    """`test` for many mentions."""
    if isinstance(given, Named):
        return Filter(given.body).rows
    if key == "not":
        return partial(_failing, [Filter(given)])
    if key == "any":
        failing = partial(_failing, list(map(Filter, given)))
        return lambda mentions, rows: _without(rows, failing(mentions, rows))
    if key == "all" or isinstance(given, dict):
        return lambda mentions, rows: rows[[test(mentions[row]) for row in rows.tolist()]]
    return partial(passing, attribute=key, test=test)


def _failing(filters: list[Filter], mentions: Mentions, rows: Rows) -> Rows:
    """The rows that pass none of the filters."""
    for each in filters:
        rows = _without(rows, each.rows(mentions, rows))
    return rows


def _without(rows: Rows, some: Rows) -> Rows:
    return rows[np.isin(rows, some, invert=True, kind="table")] if len(some) else rows


def _related(key: str, given: dict[str, Any]) -> Predicate:
    get, accepts = values.getter(key), Filter(given).accepts
    return lambda mention: (other := get(mention)) is not None and accepts(other)


def _tests(key: str, given: dict[str, Any]) -> Predicate:
    get, get_number = values.getter(key), values.number_getter(key)
    least, most = given.get("at_least", -inf), given.get("at_most", inf)

    def test(mention: Mention) -> bool:
        if "known" in given and (get(mention) is not None) != given["known"]:
            return False
        if least > -inf or most < inf:
            numbers = as_set(get_number(mention)) or ()
            if not any(isinstance(n, Real) and least <= n <= most for n in numbers):
                return False
        return "matches" not in given or any(
            patterns.captures(given["matches"], text) for text in values.as_texts(get(mention))
        )

    return test


_SETS = frozenset, set
