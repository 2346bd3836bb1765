"""Read an attribute as text, as a number, or as the keys by which mentions are compared."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

from sieve.data.document import plain
from sieve.data.mentions import Mention, as_set, shown
from sieve.ruleset import patterns

Getter = Callable[[Mention], Any]


def _text(mention: Mention) -> str:
    if (known := getattr(mention, "_text", None)) is None:
        known = mention._text = " ".join(map(plain, mention.text.split()))
    return known


def getter(attribute: str) -> Getter:
    """`text` has single spaces and straight quotation marks."""
    return _text if attribute == "text" else attrgetter(attribute)


def wanted(attribute: str, given: Any) -> frozenset[Hashable]:
    """The values that a filter lists. Attributes hold words in lower case, but for `text`."""
    listed = given if isinstance(given, list) else [given]
    lowered = (each.lower() for each in listed if isinstance(each, str) and attribute != "text")
    return frozenset(listed).union(lowered)


def number_getter(attribute: str) -> Getter:
    """As a feature, `length` stops at ten. A comparison needs all of it."""
    return (lambda m: m.end - m.start) if attribute == "length" else getter(attribute)


def as_texts(value: Any) -> Iterable[str]:
    """What a pattern is tried on: each value that may hold, with a sequence's words joined."""
    for each in as_set(tuple(value) if isinstance(value, list) else value) or ():
        if isinstance(each, Mention):
            yield _text(each)
        elif type(each) is tuple:
            yield " ".join(map(shown, each))
        else:
            yield shown(each)


@dataclass(frozen=True)
class Key:
    """`attribute`, or `{attribute: pattern}` for what the pattern captures from it."""

    attribute: str
    pattern: str | None = None

    @classmethod
    def of(cls, written: str | dict[str, str]) -> "Key":
        return cls(written) if isinstance(written, str) else cls(*next(iter(written.items())))

    def __call__(self, mention: Mention) -> frozenset[Hashable]:
        """Empty if the attribute is unknown, or the pattern doesn't match."""
        value = getter(self.attribute)(mention)
        if self.pattern is None:
            return as_set(value) or frozenset()
        if isinstance(value, str):
            return patterns.captures(self.pattern, value)
        return frozenset().union(*(patterns.captures(self.pattern, t) for t in as_texts(value)))
