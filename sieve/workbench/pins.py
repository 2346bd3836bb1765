"""The steps that corrections are made of: pin mentions to an entity, bar them, or let them go."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from sieve.data.mentions import Mention
from sieve.engine.declarations import RULES
from sieve.engine.entities import representative
from sieve.workbench.sheet import PLACING, Row, Sheet

_LASTING = ("first", "called")
"""What a correction says of its mention's whole entity."""


def entity_of(mention: Mention) -> set[Mention]:
    return set(mention.cluster.mentions)


def ordered(group: Iterable[Mention]) -> list[Mention]:
    return sorted(group, key=lambda mention: mention.index)


def anchor_of(group: Iterable[Mention]) -> Mention:
    return representative(ordered(group))


def phrase_of(name: Any) -> Any:
    return name["name"] if isinstance(name, dict) else name


class Pins(Sheet):
    """A sheet on which mentions are given to entities."""

    def target(self, mention: Mention, group: Collection[Mention]) -> Any:
        """Its name, if that is the group's alone and none of its bearers is given away."""
        name = self.reading.name(mention, group)
        if name and not any(
            self.subjects(row) & self.reading.meant(name) and row.item.keys() & PLACING
            for row in self.rows("corrections")
        ):
            return name
        return self.reading.place(mention.span)

    def names(self, group: Collection[Mention]) -> dict[str, Mention]:
        """The names that only mentions of the group bear, each with one of those."""
        bearers = {getattr(m, "alias", None): m for m in reversed(ordered(group))}
        named = ((self.reading.name(m, group), m) for m in ordered(bearers.values()))
        return {name: mention for name, mention in named if name}

    def bind(self, group: set[Mention], head: Mention) -> None:
        """Give the head all the group's names, and then the rest one by one."""
        bound, target = {head}, self.reading.place(head.span)
        for name, mention in self.names(group).items():
            if len((bearers := self.reading.meant(name)) - bound) > 1:
                self.anew(mention, name).item["is"] = target
                bound |= bearers
        for mention in ordered(group - bound):
            self.anew(mention).item["is"] = target

    def bar(self, mention: Mention, place: Any) -> None:
        row = self.entry(mention)
        row.unset(*["is"] * (row.item.get("is") == place))
        row.keep_apart([*(other for other in row.apart if other != place), place])

    def allow(self, ours: set[Mention], theirs: set[Mention]) -> None:
        """Take back each `is_not` between two groups."""
        for own, other in (ours, theirs), (theirs, ours):
            for row in self.about(own):
                row.keep_apart([p for p in row.apart if not self.reading.meant(p) & other])

    def merges(self, group: Collection[Mention]) -> Iterator[tuple[Row, Mention, Mention]]:
        """Each `merge_with` that names one of these mentions and may be changed, with its ends."""
        for row in filter(self.is_local, list(self.rows("corrections"))):
            if "merge_with" in row.item:
                ends = self.subjects(row), self.reading.meant(row.item["merge_with"])
                if all(ends) and any(m in group for end in ends for m in end):
                    yield row, ordered(ends[0])[0], anchor_of(ends[1])

    def join(self, mention: Mention, other: Mention) -> None:
        item = self.reading.item("mention", mention.span)
        self.add("corrections", item | {"merge_with": self.reading.place(other.span)})

    def hand_on(self, group: set[Mention]) -> None:
        """Declare the merges that name these mentions of others, who stay in the entity."""
        part, rest = self.reading.joins.part, entity_of(next(iter(group))) - group
        for row, *ends in self.merges(group):
            row.unset("merge_with")
            if rest:
                own, other = (anchor_of(part(m) - group or rest) if m in group else m for m in ends)
                if own not in part(other):
                    self.join(own, other)

    def leave(self, group: set[Mention]) -> None:
        """What was said of an entity by way of these mentions stays with the rest of it."""
        rest = entity_of(next(iter(group))) - group
        self.hand_on(group)
        if not rest:
            return
        own = {key: r.item[key] for r in self.about(group) for key in r.item.keys() & _LASTING}
        heir = ordered(rest)[0] if "first" in own else anchor_of(rest)
        place = self.reading.place(heir.span)

        def new(row: Row, key: str) -> Any:
            subjects = self.subjects(row) if row.section == "corrections" else set()
            if subjects & group:
                return row.item[key] if key == "is" else None
            return None if key == "is" and subjects == {heir} else place

        self.redirect(group, new)
        for row in self.about(group):
            row.unset("called")
        if own:
            (self.anew if "first" in own else self.entry)(heir).item |= own

    def hold(self, rest: set[Mention], leaving: set[Mention]) -> None:
        """Keep in their entity those of the rest that hang on a mention which leaves it."""
        links = self.reading.links
        for mention in ordered(rest):
            link = links.get(mention.index)
            if link and link.antecedent in leaving and link.rule not in RULES:
                anchor = anchor_of(rest & self.reading.joins.part(mention))
                if anchor is not mention:
                    self.anew(mention).item["is"] = self.target(anchor, rest)

    def declared(self, group: Collection[Mention]) -> Row | None:
        """The item of `entities` that claims these mentions, if it may be changed."""
        phrases = {m.claim.phrase for m in group if m.entity is not None and hasattr(m, "claim")}
        rows = filter(self.is_local, reversed(self.rows("entities")))
        return next((row for row in rows if phrases & {*map(phrase_of, row.item["names"])}), None)

    def barring(self, ours: set[Mention], theirs: set[Mention]) -> Iterator[Row]:
        """The lines of `never_merge` that keep two groups apart, and may be changed."""
        for row in filter(self.is_local, self.rows("never_merge")):
            named = set().union(*(self.reading.meant(n, row.item) for n in row.item["names"]))
            if named & ours and named & theirs:
                yield row

    def strike(self, row: Row, group: set[Mention]) -> None:
        row.item["names"] = [n for n in row.item["names"] if not self.reading.meant(n) & group]
