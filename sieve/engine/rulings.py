"""What `entities`, `never_merge` and `forbid` say of a collection, which no pass can undo."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from sieve.data.collection import Referent
from sieve.data.document import Document
from sieve.engine.bans import Bans, Mark
from sieve.engine.declarations import RULE
from sieve.engine.named import declared_as
from sieve.engine.sightings import Seen
from sieve.ruleset import tally
from sieve.ruleset.knowledge import Declared, Knowledge
from sieve.ruleset.phrases import has_context, pattern
from sieve.ruleset.places import EVERYWHERE, Scope

Forms = Callable[[str, str | None], Sequence[str]]


@lru_cache(maxsize=10_000)
def _key(phrase: str) -> tuple[str, ...]:
    return tuple(piece.casefold() for piece in pattern(phrase).pieces)


class _Phrase(NamedTuple):
    item: int
    """The number of its entity, or of its line of `never_merge`."""
    place: int
    text: str
    scope: Scope


class _Phrases:
    """One section's phrases, to be found by what a run noted, or else by a sighting's names."""

    def __init__(self, items: Sequence[Declared], owners: Sequence[int], forms: Forms) -> None:
        self._forms = forms
        self._noted: dict[str, list[_Phrase]] = {}
        self._named: dict[tuple[str, ...], list[_Phrase]] = {}
        for item, owner in sorted(
            zip(items, owners, strict=True), key=lambda x: -x[0].scope.narrowness
        ):
            for place, text in enumerate(item.phrases):
                phrase = _Phrase(owner, place, text, item.scope)
                self._noted.setdefault(declared_as(text, items[owner].scope), []).append(phrase)
                if not (has_context(text) or item.scope.start or item.scope.end):
                    bare = forms(text, None)[0]  # A sighting's name has no article.
                    key = _key(bare if text.endswith(bare) else text)
                    self._named.setdefault(key, []).append(phrase)

    def of(self, seen: Seen) -> list[_Phrase]:
        """The surest first: one that picked a mention by its context, then by the best name."""
        if not self._noted:
            return []
        id, names, type, *_ = seen.sighting
        noted = [phrase for each in seen.declared for phrase in self._noted.get(each, ())]
        keys = [[_key(form) for form in self._forms(name, type)] for name in names]
        best, *others = ([p for key in own for p in self._named.get(key, ())] for own in keys)
        return sorted(noted, key=lambda p: (not has_context(p.text), p not in best)) + [
            phrase
            for phrase in sum(others, best)
            if not phrase.scope.documents or phrase.scope.takes(Document(str(id), ""))
        ]


def _owners(entities: Sequence[Declared]) -> list[int]:
    """As in a document, an item with a scope is more about a wider one of its name."""
    wide = {
        pattern(p): n for n, e in enumerate(entities) if e.scope == EVERYWHERE for p in e.phrases
    }
    found: list[int] = []
    for number, entity in enumerate(entities):
        names = list(map(pattern, entity.phrases))
        leading = (
            wide[n] for n in names if n in wide and pattern(entities[wide[n]].phrases[0]) == n
        )
        wider = next(leading, wide.get(names[0], number) if names else number)
        found.append(wider if entity.owner is None else found[entity.owner])
    return found


class Rulings:
    """Numbers are places in the list of sightings."""

    def __init__(self, knowledge: Knowledge, forms: Forms, bans: Bans) -> None:
        self._knowledge, entities, lines = knowledge, knowledge.entities, knowledge.never_merge
        self._entities = _Phrases(entities, _owners(entities), forms)
        self._lines = _Phrases(lines, range(len(lines)), forms)
        self._entity_of: dict[int, int] = {}
        self._sides: dict[int, dict[int, int]] = {}
        self._bans, self._marks = bans, dict[int, set[Mark]]()

    def apply(self, sightings: Sequence[Seen]) -> Iterator[tuple[int, int, str]]:
        """Each sighting of a declared entity but the first, with the first and its own phrase."""
        firsts: dict[int, int] = {}
        found: set[_Phrase] = set()
        for number, seen in enumerate(sightings):
            claims, sides = self._entities.of(seen), self._lines.of(seen)
            found.update(claims, sides)
            if seen.marks:
                self._marks[number] = set(seen.marks)
            for side in sides:
                self._sides.setdefault(number, {}).setdefault(side.item, side.place)
            for claim in claims[:1]:
                self._entity_of[number] = claim.item
                if (first := firsts.setdefault(claim.item, number)) != number:
                    yield number, first, claim.text
        met = (tally.scoped(text, p.scope.documents) for p in found for text in (p.text, ""))
        tally.note(self._knowledge.names(), met)

    def veto(self, first: int, second: int) -> str | None:
        """The declaration that keeps two entities apart, if one does."""
        entities = self._entity_of
        if first in entities and second in entities and entities[first] != entities[second]:
            return RULE
        if first in self._sides and second in self._sides:
            ours, theirs = sorted((self._sides[first], self._sides[second]), key=len)
            if any(theirs.get(line, side) != side for line, side in ours.items()):
                return "never_merge"
        if first in self._marks and second in self._marks:
            return self._bans.veto(self._marks[first], self._marks[second])
        return None

    def join(self, joined: int, to: int) -> None:
        if joined in self._entity_of:
            self._entity_of[to] = self._entity_of.pop(joined)
        if joined in self._sides:
            self._sides.setdefault(to, {}).update(self._sides.pop(joined))
        if joined in self._marks:
            self._marks.setdefault(to, set()).update(self._marks.pop(joined))

    def amend(self, number: int, referent: Referent) -> None:
        """A declared entity has its declared type, and is as `called`, or else as first named."""
        if number not in self._entity_of:
            return
        entity = self._knowledge.entities[self._entity_of[number]]
        plain = (phrase for phrase in entity.phrases if not has_context(phrase))
        name = entity.called or next(plain, referent.name)
        referent.aliases = [each for each in (referent.name, *referent.aliases) if each != name]
        referent.name, types = name, entity.attributes.get("type", ())
        if types and referent.type not in types:
            referent.type = min(types)
