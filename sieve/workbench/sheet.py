"""A ruleset's declarations as they bear on one document, in a form that can be changed."""

from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sieve.data.document import Document, Span
from sieve.data.mentions import Mention
from sieve.engine.joining import Joins
from sieve.engine.occurrences import Occurrences
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.ruleset.corrections import ACTIONS
from sieve.ruleset.editing import Edit
from sieve.ruleset.extending import Written
from sieve.ruleset.phrases import Finder, escaped
from sieve.ruleset.places import SCOPE_KEYS, Place, Places, Scope, document_pattern

WIDE = 3
"""Words on each side, by which a declaration without `in` keeps out of other documents."""
PLACING = ("is", "alone", "first")
"""The keys that give a mention its entity. It has one of them at most."""
_NAMING = {*ACTIONS, *SCOPE_KEYS, "words", "nth"}


@dataclass(eq=False)
class Row:
    """An item of a section: as it is written, if it is, and as it is to be."""

    section: str
    old: Any
    item: Written
    last: bool = False
    """Whether it must go to the end, to win over a later one."""

    @property
    def place(self) -> Place:
        key = next(key for key in (*ACTIONS, "words") if key in self.item)
        return Place(self.item[key], self.item.get("nth"))

    @property
    def apart(self) -> list[Any]:
        given = self.item.get("is_not", [])
        return list(given) if isinstance(given, list) else [given]

    def keep_apart(self, places: list[Any]) -> None:
        if places != self.apart:
            self.item["is_not"] = places if len(places) > 1 else next(iter(places), None)
            self.unset(*["is_not"] * (not places))

    def unset(self, *keys: str) -> None:
        for key in keys:
            self.item.pop(key, None)

    def written(self) -> Any:
        """None if it no longer says anything."""
        if self.section in ("entities", "never_merge"):
            names, said = self.item["names"], self.item.keys() - {"names", *SCOPE_KEYS}
            if len(names) < (1 if said or names == self._old_names() else 2):
                return None
            return names if isinstance(self.old, list) else self.item
        acts = self.item.keys() & {"add", "remove"}
        return self.item if acts or self.item.keys() - _NAMING else None

    def _old_names(self) -> Any:
        return self.old["names"] if isinstance(self.old, dict) else self.old


class Reading:
    """Goes between a finished run's mentions and the phrases that stand for them."""

    def __init__(
        self, resolver: Resolver, state: State, scoped: bool, others: Iterable[Document]
    ) -> None:
        self.draft = resolver.ruleset.written
        self.mentions, self.links = state.mentions, state.links
        self.document, self.joins = self.mentions.document, self.mentions.shared(Joins)
        self.scope = {"in": document_pattern(self.document, others)} if scoped else {}
        self._least, self._namings = 0 if scoped else WIDE, resolver.registry.namings
        self._places = Places(self.document, self._namings)
        self._known = {place.phrase for place, _ in resolver.ruleset.knowledge.expected()}
        self._further: dict[str, Occurrences] = {}

    def _find(self, phrases: Iterable[str]) -> Occurrences:
        return Occurrences(self.document, Finder(phrases, self._namings), self._namings)

    @cached_property
    def _declared(self) -> Occurrences:
        return self._find(self._known)

    def spans(self, place: Place, item: Written | None = None) -> list[Span]:
        """The tokens at which a place stands, within the item's scope."""
        phrase = place.phrase
        if phrase not in self._known and phrase not in self._further:
            self._further[phrase] = self._find([phrase])
        found = self._further.get(phrase, self._declared).at(place)
        return self._declared.within(found, Scope.of(item or {}))

    def meant(self, place: Any, item: Written | None = None) -> set[Mention]:
        spans = self.spans(place if isinstance(place, Place) else Place.of(place), item)
        return {m for span in spans if (m := self._declared.pointed(self.mentions, span))}

    def place(self, characters: Span) -> str | Written:
        return self._places.name(characters, self._least)

    def item(self, key: str, characters: Span) -> Written:
        return self._places.item(key, characters, self._least)

    def name(self, mention: Mention, group: Collection[Mention]) -> str | None:
        """A mention's name, if wherever it stands it is a mention of the group."""
        if not (alias := getattr(mention, "alias", None)):
            return None
        place = Place(" ".join(escaped(alias).split()))
        bearers = [self._declared.pointed(self.mentions, span) for span in self.spans(place)]
        return place.phrase if mention in bearers and all(m in group for m in bearers) else None


class Sheet:
    """The declarations that hold in the document. `edits` gives what has been done to them."""

    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        self._rows: dict[str, list[Row]] = {}
        self._subjects: dict[Row, set[Mention]] = {}

    def rows(self, section: str) -> list[Row]:
        if section not in self._rows:
            rows = (
                Row(section, old, deepcopy(old if isinstance(old, dict) else {"names": old}))
                for old in self.reading.draft.declared(section)
            )
            self._rows[section] = [r for r in rows if Scope.of(r.item).takes(self.reading.document)]
        return self._rows[section]

    def add(self, section: str, item: Written) -> Row:
        self.rows(section).append(row := Row(section, None, item))
        return row

    def subjects(self, row: Row) -> set[Mention]:
        """The mentions that a correction is about."""
        if row not in self._subjects:
            found = self.reading.meant(row.place, row.item)
            self._subjects[row] = set() if "remove" in row.item else found
        return self._subjects[row]

    def about(self, group: Collection[Mention]) -> Iterator[Row]:
        """The corrections that are about these mentions alone, and may be changed for them."""
        for row in list(self.rows("corrections")):
            subjects = self.subjects(row)
            if subjects and all(m in group for m in subjects) and self.is_local(row):
                yield row

    def is_local(self, row: Row) -> bool:
        """Whether changing it leaves other documents alone, or they don't matter."""
        scope = self.reading.scope
        if not scope or row.item.get("in") == scope["in"]:
            return True
        return row.section in ("corrections", "quotations") and row.place.single

    def entry(self, mention: Mention, name: str | None = None) -> Row:
        """The correction that has the last word on a mention, or on all that bear its `name`."""
        rows, group = self.rows("corrections"), self.reading.meant(name) if name else {mention}
        own = [row for row in self.about(group) if self.subjects(row) == group]
        if not self.reading.scope:  # What is said now must hold in an example too.
            own = [row for row in own if "in" not in row.item]
        if not own:
            item = {"mention": name} if name else self.reading.item("mention", mention.span)
            row = self.add("corrections", item)
            self._subjects[row] = group
            return row
        row = own[-1]
        if any(self.subjects(later) & group for later in rows[rows.index(row) + 1 :]):
            rows.remove(row)
            rows.append(row)
            row.last = True
        return row

    def is_placed(self, mention: Mention) -> bool:
        rows = self.rows("corrections")
        return any(mention in self.subjects(r) and r.item.keys() & PLACING for r in rows)

    def anew(self, mention: Mention, name: str | None = None) -> Row:
        """`entry`, once nothing else gives these mentions an entity."""
        for row in self.about(self.reading.meant(name) if name else {mention}):
            row.unset(*PLACING)
        return self.entry(mention, name)

    def redirect(self, gone: Collection[Mention], new: Callable[[Row, str], Any]) -> None:
        """Where a declaration points at these mentions alone, put a `new` place, or None."""

        def kept(row: Row, key: str, place: Any) -> Any:
            meant = self.reading.meant(place)
            return new(row, key) if meant and all(m in gone for m in meant) else place

        for row in filter(self.is_local, [*self.rows("corrections"), *self.rows("quotations")]):
            for key in row.item.keys() & {"is", "speaker", "addressee"}:
                row.item[key] = kept(row, key, row.item[key])
                row.unset(*[key] * (row.item[key] is None))
            row.keep_apart([*filter(None, (kept(row, "is_not", place) for place in row.apart))])

    def edits(self) -> list[Edit]:
        found = []
        for section, rows in self._rows.items():
            for row in rows:
                new = row.written()
                if new is not None and row.old is None:
                    new = new | self.reading.scope
                if row.last and row.old is not None and new is not None:
                    found += [Edit(section, old=row.old), Edit(section, new=new)]
                elif new != row.old:
                    found.append(Edit(section, row.old, new))
        return found
