"""Work out, for one document, which declared entity each name stands for, and where."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from sieve.data.document import Span
from sieve.data.mentions import Mention, Mentions
from sieve.engine.occurrences import Occurrences
from sieve.ruleset.knowledge import Declared
from sieve.ruleset.phrases import Pattern, has_context, pattern
from sieve.ruleset.places import EVERYWHERE


class Claim(NamedTuple):
    """A declared entity's claim on a mention that holds one of its names.

    It stands in `mention.claim` before anything is declared. A plugin's attribute `namesake` may
    reject it: the mention is then someone else, and never joins the entity.
    """

    entity: int
    phrase: str
    phrases: list[str]
    attributes: dict[str, Any]


class Roster:
    """The items of `entities`, indexed once for all documents."""

    def __init__(self, entities: list[Declared]) -> None:
        self.entities = entities
        self.narrowed = sorted(
            (n for n, entity in enumerate(entities) if entity.scope != EVERYWHERE),
            key=lambda n: entities[n].scope.narrowness,
        )
        self.by_phrase: dict[str, list[int]] = {}
        self.by_pattern: dict[Pattern, list[int]] = {}
        for number, entity in enumerate(entities):
            for phrase in entity.phrases:
                self.by_phrase.setdefault(phrase, []).append(number)
                self.by_pattern.setdefault(pattern(phrase), []).append(number)


class Cast:
    """An item with a scope may be more about a wider one, whose number its mentions then get."""

    def __init__(self, roster: Roster, occurrences: Occurrences) -> None:
        self._roster, self._items, self._occurrences = roster, roster.entities, occurrences
        self._numbers: dict[int, int] = {}
        self._additions: dict[int, list[int]] = {}
        for item in roster.narrowed:
            if stretch := occurrences.stretch(self._items[item].scope):
                owner = self._items[item].owner
                wider = self._wider(item, stretch) if owner is None else owner
                number = self._numbers[item] = self._numbers.get(wider, wider)
                if number != item:
                    self._additions.setdefault(number, []).append(item)

    def _wider(self, item: int, stretch: Span) -> int:
        """The item whose first name this one has, or else one that has this one's first name."""
        names = list(map(pattern, self._items[item].phrases))
        sharing = [(name, other) for name in names for other in self._bearers(name, stretch)]
        leading = (n for name, n in sharing if pattern(self._items[n].phrases[0]) == name)
        return next(leading, next((n for name, n in sharing if name == names[0]), item))

    def _bearers(self, name: Pattern, stretch: Span) -> Iterator[int]:
        for item in self._roster.by_pattern.get(name, ()):
            if item in self._numbers or self._items[item].scope == EVERYWHERE:
                start, end = self._occurrences.stretch(self._items[item].scope) or (0, 0)
                if start < stretch[1] and stretch[0] < end:
                    yield item

    def claims(self, mentions: Mentions) -> dict[Mention, Claim]:
        """A context decides, then the narrower scope, then the longer phrase."""
        by_phrase, items = self._roster.by_phrase, self._items
        named = sorted(
            (has_context(phrase), items[item].scope.narrowness, len(phrase), phrase, item)
            for phrase in self._occurrences.keys() & by_phrase
            for item in by_phrase[phrase]
        )
        return {
            mention: self.claim(self._numbers.get(item, item), phrase, mention)
            for *_, phrase, item in named
            for mention in self._occurrences.named(mentions, phrase, items[item].scope)
        }

    def claim(self, number: int, phrase: str, mention: Mention) -> Claim:
        entity = self._items[number]
        phrases, attributes = entity.phrases, entity.attributes
        for more in map(self._items.__getitem__, self._additions.get(number, ())):
            if self._occurrences.within([(mention.start, mention.end)], more.scope):
                phrases, attributes = phrases + more.phrases, attributes | more.attributes
        return Claim(number, phrase, phrases, attributes)

    def bearer(self, name: str, mention: Mention) -> int | None:
        """The entity that a name stands for at a mention's place."""
        found = self._bearers(pattern(name), (mention.start, mention.start + 1))
        item = max(found, key=lambda n: (self._items[n].scope.narrowness, n), default=None)
        return None if item is None else self._numbers.get(item, item)

    def called(self, number: int) -> str | None:
        """The display name that the narrowest item gives."""
        items = reversed([number, *self._additions.get(number, ())])
        return next(filter(None, (self._items[item].called for item in items)), None)
