"""Spare a run the attributes and indexes that an earlier run of the same document has made."""

from collections.abc import Callable
from functools import cache, wraps
from types import NoneType
from typing import Any, TypeVar, get_args, get_type_hints

from sieve.data.mentions import UNKNOWN, Mention, Mentions
from sieve.extension.registry import Registry

_SCALARS = str, int, float, bool, NoneType, Ellipsis
Table = TypeVar("Table")


def _tables(_: Mentions) -> dict[object, Any]:
    return {}


def lasting(method: Callable[[Any, Mentions], Table]) -> Callable[[Any, Mentions], Table]:
    """For a matcher's table that rests on attributes alone. A later run's namesake gets it too."""

    @wraps(method)
    def known(matcher: Any, mentions: Mentions) -> Table:
        tables, key = mentions.shared(_tables), (method, matcher.name)
        if key not in tables:
            tables[key] = method(matcher, mentions)
        return tables[key]

    return known


def inherit(mentions: Mentions, earlier: Mentions, registry: Registry) -> None:
    """Copy what is known, unless the mentions or what is declared of any of them has changed.

    One mention's attribute may rest on any other mention, so it is all or nothing.
    """
    if (
        mentions.document.uncorrected is not earlier.document.uncorrected
        or len(mentions) != len(earlier)
        or any(map(_differ, mentions, earlier))
    ):
        return
    mentions.shared(_tables).update(earlier.shared(_tables))
    for name in _portable(registry).intersection(earlier.values, mentions.values):
        known, own = earlier.values[name], mentions.values[name]
        if known is earlier.blank:
            continue
        if own is mentions.blank:
            mentions.values[name] = known.copy()
        else:
            own[:] = (old if new is UNKNOWN else new for new, old in zip(own, known, strict=True))


def _differ(new: Mention, old: Mention) -> bool:
    return _given(new) != _given(old)


def _given(mention: Mention) -> tuple[Any, ...]:
    place = type(mention), mention.start, mention.end, mention.head
    return place, mention.declared, mention.entity, mention.lists, getattr(mention, "claim", None)


@cache
def _portable(registry: Registry) -> frozenset[str]:
    """The attributes whose annotations show that their values hold no mention of the old run."""
    rules = registry.rules["attribute"].items()
    return frozenset(n for n, rule in rules if rule.returns and all(map(_plain, rule.returns)))


def _plain(hint: Any) -> bool:
    if hasattr(hint, "_fields"):
        return all(map(_plain, get_type_hints(hint).values()))
    return all(map(_plain, parts)) if (parts := get_args(hint)) else hint in _SCALARS
