"""Turn what a person corrects into the fewest declarations that say it."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

from sieve.data.document import Document, Span
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.engine.declarations import RULES
from sieve.engine.entities import representative
from sieve.engine.speakers.speaking import utterance_at
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.ruleset.editing import Edit
from sieve.ruleset.places import Scope
from sieve.workbench.effects import is_pronoun
from sieve.workbench.sheet import PLACING, Reading, Row, Sheet

_OPENING = 6
"""Tokens by which a quotation is named."""
_LASTING = ("first", "called")
"""What a correction says of its mention's whole entity."""


def _entity(mention: Mention) -> set[Mention]:
    return set(mention.cluster.mentions)


def _ordered(group: Iterable[Mention]) -> list[Mention]:
    return sorted(group, key=lambda mention: mention.index)


def _anchor(group: Iterable[Mention]) -> Mention:
    return representative(_ordered(group))


class Corrector:
    """Each correction gives edits to the resolver's ruleset, and replaces what it contradicts.

    If `scoped`, new declarations hold only `in` this document, of all the `others`. If not, they
    keep to it by a wider context. No method runs the passes or changes `state`.
    """

    def __init__(
        self, resolver: Resolver, state: State, scoped: bool = True, others: Iterable[Document] = ()
    ) -> None:
        self._state, self._reading = state, Reading(resolver, state, scoped, others)

    def link(self, mention: Mention, other: Mention) -> list[Edit]:
        """Give a mention the other as its antecedent. What hangs on it goes with it."""
        _differ(mention, other)
        sheet = Sheet(self._reading)
        self._allow(sheet, {mention}, _entity(other) - {mention})
        if mention.cluster is not other.cluster:
            self._leave(sheet, {mention})
        sheet.anew(mention).item["is"] = self._target(sheet, other, _entity(other) - {mention})
        return sheet.edits()

    def confirm(self, mention: Mention, other: Mention) -> list[Edit]:
        """Declare that two mentions of one entity are so, and leave the entity whole.

        If the other hangs on the mention, a new link for the mention would cut off all that comes
        before it. The other's side is then linked to the mention instead.
        """
        _differ(mention, other)
        links, chain = self._state.links, [*self._ancestry(other)]
        below = chain[: chain.index(mention)] if mention in chain[:-1] else []
        loose = next((each for each in below if links[each.index].rule not in RULES), None)
        if loose is None or loose.entity is not None:
            return self.link(mention, other)
        sheet = Sheet(self._reading)
        sheet.anew(loose).item["is"] = self._reading.place(mention.span)
        return sheet.edits()

    def separate(self, mention: Mention, other: Mention) -> list[Edit]:
        """Keep two mentions out of one cluster."""
        _differ(mention, other)
        sheet, path = Sheet(self._reading), self._path(mention, other)
        links = self._state.links
        own = [mention] * (mention in path)
        declared = all(links[each.index].rule in RULES for each in path)
        if pinned := next(filter(sheet.is_placed, path if declared else own), None):
            row = sheet.anew(pinned)
            if sheet.is_placed(pinned):  # By a correction that is about others too.
                row.item["first"] = True
        place = self._target(sheet, other, _entity(other) - {mention})
        self._bar(sheet, mention, place)
        if own:
            # Otherwise this link would stay, and a later one of the other's would give way.
            antecedent = links[mention.index].antecedent
            if all(each.index > mention.index for each in self._reading.meant(place)):
                self._bar(sheet, mention, self._reading.place(antecedent.span))
        return sheet.edits()

    def move(self, mention: Mention, to: Mention | None) -> list[Edit]:
        """Put a mention into the entity of `to`, or one of its own. Only pronouns follow it."""
        if to is None:
            return self.split([mention])
        if to.cluster is mention.cluster:
            return self.confirm(mention, to)
        sheet, rest = Sheet(self._reading), _entity(mention) - {mention}
        self._allow(sheet, {mention}, _entity(to))
        self._leave(sheet, {mention})
        sheet.anew(mention).item["is"] = self._target(sheet, _anchor(_entity(to)), _entity(to))
        if (named := {m for m in rest if not is_pronoun(m)}) and not is_pronoun(mention):
            self._bar(sheet, mention, self._reading.place(_anchor(named).span))
            self._hold(sheet, named, {mention})
        return sheet.edits()

    def merge(self, first: Mention, second: Mention) -> list[Edit]:
        """Make one entity of the two that these mentions belong to."""
        if first.cluster is second.cluster:
            raise SieveError("they are one entity already")
        sheet = Sheet(self._reading)
        staying, joining = sorted(
            (_entity(first), _entity(second)),
            key=lambda group: (all(m.entity is None for m in group), _ordered(group)[0].index),
        )
        self._allow(sheet, staying, joining)
        for row in self._barring(sheet, staying, joining):
            self._strike(row, joining)
        for row in sheet.about(joining):
            row.unset("alone", "first", "called")
        for row in sheet.about(staying):
            if row.item.pop("alone", False):
                row.item["first"] = True
        ours, theirs = (self._declared(sheet, group) for group in (staying, joining))
        if ours and theirs and _same_scope(ours, theirs):
            names = ours.item["names"] + theirs.item["names"]
            ours.item |= theirs.item | ours.item | {"names": names}
            theirs.item = {"names": []}
            return sheet.edits()
        target = self._target(sheet, _anchor(staying), staying)
        bound = self._bind(sheet, joining, target, self._is_held)
        sheet.redirect(bound, lambda row, key: target)
        return sheet.edits()

    def split(self, mentions: Iterable[Mention]) -> list[Edit]:
        """Take these mentions out of their entity, and make a new one of them."""
        sheet, group = Sheet(self._reading), set(mentions)
        if not group:
            raise SieveError("choose the mentions of the new entity")
        head, rest = _ordered(group)[0], set().union(*map(_entity, group)) - group
        self._allow(sheet, group, group)
        for cluster in dict.fromkeys(m.cluster for m in _ordered(group)):
            self._leave(sheet, group & {*cluster.mentions})
        if len(group) > 1:
            place = self._reading.place(head.span)
            self._bind(sheet, group, place, lambda mention: True, head)
        sheet.anew(head).item["first"] = True
        if rest:
            if _anchor(rest).index > head.index:
                self._bar(sheet, head, self._reading.place(_anchor(rest).span))
            self._hold(sheet, rest, group)
        return sheet.edits()

    def rename(self, mention: Mention, name: str) -> list[Edit]:
        """Set the name under which a mention's entity is listed."""
        if not (name := " ".join(name.split())):
            raise SieveError("a name can't be blank")
        sheet, group = Sheet(self._reading), _entity(mention)
        named = [row for row in sheet.about(group) if "called" in row.item]
        for row in named[:-1]:
            row.unset("called")
        home = named[-1] if named else self._declared(sheet, group) or sheet.entry(_anchor(group))
        home.item["called"] = name
        return sheet.edits()

    def set_pronouns(self, mention: Mention, pronouns: str | list[str]) -> list[Edit]:
        """Say which pronouns a mention's entity takes."""
        sheet, group = Sheet(self._reading), _entity(mention)
        rows = [row for row in sheet.about(group) if "pronouns" in row.item.get("set", ())]
        if declared := self._declared(sheet, group):
            declared.item["pronouns"] = pronouns
        else:
            rows += [sheet.entry(m, name) for name, m in self._names(group).items()]
            if not any(_anchor(group) in sheet.subjects(row) for row in rows):
                rows.append(sheet.entry(_anchor(group)))
        for row in rows:
            row.item["set"] = row.item.get("set", {}) | {"pronouns": pronouns}
        return sheet.edits()

    def add_mention(self, characters: Span, to: Mention | None = None) -> list[Edit]:
        """Make a mention of the words at these characters of the prose, in the entity of `to`."""
        sheet, document = Sheet(self._reading), self._reading.document
        tokens = document.token_span(characters)
        if characters[0] >= characters[1] or tokens[0] >= tokens[1]:
            raise SieveError("there are no words at that place")
        if tokens in document.spans:
            if to is None:
                raise SieveError("those words are a mention already")
            return self.move(self._state.mentions[document.spans.index(tokens)], to)
        action = "add"
        for row in filter(sheet.is_local, sheet.rows("corrections")):
            if "remove" in row.item and self._reading.spans(row.place, row.item) == [tokens]:
                row.item = {"mention": row.item["remove"]}
                action = "mention" if tokens in document.uncorrected.spans else action
        item = self._reading.item(action, document.character_span(tokens))
        if to:
            item["is"] = self._target(sheet, _anchor(_entity(to)), _entity(to))
        sheet.add("corrections", item)
        return sheet.edits()

    def remove_mention(self, mention: Mention) -> list[Edit]:
        """Say that these words are no mention."""
        sheet = Sheet(self._reading)
        self._leave(sheet, {mention})
        added = False
        for row in sheet.about({mention}):
            added |= "add" in row.item
            row.item = {"mention": row.place.phrase}
        tokens = mention.start, mention.end
        if not added or tokens in self._reading.document.uncorrected.spans:
            sheet.add("corrections", self._reading.item("remove", mention.span))
        return sheet.edits()

    def set_speaker(
        self, token: int, speaker: Mention | None = None, addressee: Mention | None = None
    ) -> list[Edit]:
        """Say who speaks the quotation that holds a token, or to whom, or both."""
        outline, reading, sheet = self._state.outline, self._reading, Sheet(self._reading)
        if not outline or not (utterance := utterance_at(outline, token)):
            raise SieveError("there is no quotation at that place")
        if not (speaker or addressee):
            raise SieveError("give a speaker or an addressee")
        rows = [
            row
            for row in filter(sheet.is_local, sheet.rows("quotations"))
            if {utterance_at(outline, s) for s, _ in reading.spans(row.place, row.item)}
            == {utterance}
        ]
        if not rows:
            tokens = [t for start, end in utterance.pieces for t in range(start, end)]
            worded = (t for t in tokens if reading.document.words[t][0].isalnum())
            start = next((t for t in worded if utterance_at(outline, t) is utterance), tokens[0])
            end = next(end for _, end in utterance.pieces if end > start)
            end = max(min(start + _OPENING, end - 1), start + 1)
            item = reading.item("words", reading.document.character_span((start, end)))
            rows = [sheet.add("quotations", item)]
        for role, person in ("speaker", speaker), ("addressee", addressee):
            if person:
                target = self._target(sheet, _anchor(_entity(person)), _entity(person))
                for row in rows:
                    row.item[role] = target
        return sheet.edits()

    def alias(self, first: Mention, second: Mention, together: bool) -> list[Edit]:
        """Say of two names, wherever they stand, that they are one entity's or never are."""
        sheet, everyone = Sheet(self._reading), set(self._state.mentions)
        names = [self._reading.name(mention, everyone) for mention in (first, second)]
        if None in names or self._reading.meant(names[0]) & self._reading.meant(names[1]):
            return []
        if not together:
            scope = self._reading.scope
            return [Edit("never_merge", new={"names": names} | scope if scope else names)]
        for mention, name in zip((first, second), names[::-1], strict=True):
            if declared := self._declared(sheet, {mention}):
                declared.item["names"].append(name)
                return sheet.edits()
        sheet.add("entities", {"names": names})
        return sheet.edits()

    def withdrawals(self, first: Mention, second: Mention) -> Iterator[list[Edit]]:
        """Each way to take back a declaration that joins two mentions, or keeps them apart."""
        ours, theirs = _entity(first), _entity(second)
        if ours != theirs:
            sheet = Sheet(self._reading)
            self._allow(sheet, ours, theirs)
            for row in self._barring(sheet, ours, theirs):
                self._strike(row, theirs)
            yield sheet.edits()
        for mention in second, first:
            sheet = Sheet(self._reading)
            for row in sheet.about({mention}):
                row.unset(*PLACING, *["is_not"] * (ours == theirs))
            if row_of := self._declared(sheet, {mention}):
                row_of.item["names"] = [
                    name for name in row_of.item["names"] if _phrase(name) != mention.claim.phrase
                ]
            yield sheet.edits()

    def _target(self, sheet: Sheet, mention: Mention, group: Collection[Mention]) -> Any:
        """Its name, if that is the group's alone and none of its bearers is given away."""
        name = self._reading.name(mention, group)
        if name and not any(
            sheet.subjects(row) & self._reading.meant(name) and row.item.keys() & PLACING
            for row in sheet.rows("corrections")
        ):
            return name
        return self._reading.place(mention.span)

    def _names(self, group: Collection[Mention]) -> dict[str, Mention]:
        """The names that only mentions of the group bear, each with one of those."""
        bearers = {getattr(m, "alias", None): m for m in reversed(_ordered(group))}
        named = ((self._reading.name(m, group), m) for m in _ordered(bearers.values()))
        return {name: mention for name, mention in named if name}

    def _bind(
        self,
        sheet: Sheet,
        group: set[Mention],
        target: Any,
        needed: Callable[[Mention], bool],
        head: Mention | None = None,
    ) -> set[Mention]:
        """Give the target all the group's names, and then one by one what else is `needed`."""
        bound: set[Mention] = set()
        for name, mention in self._names(group).items():
            if len((bearers := self._reading.meant(name)) - bound - {head}) > 1:
                sheet.anew(mention, name).item["is"] = target
                bound |= bearers
        for mention in filter(needed, _ordered(group - bound - {head})):
            sheet.anew(mention).item["is"] = target
            bound.add(mention)
        return bound

    def _is_held(self, mention: Mention) -> bool:
        """Whether it would stay behind when the first mention of its entity is linked."""
        declared = mention.entity is not None or getattr(mention, "_sides", None)
        return bool(declared) or mention is mention.cluster.root

    def _bar(self, sheet: Sheet, mention: Mention, place: Any) -> None:
        row = sheet.entry(mention)
        row.unset(*["is"] * (row.item.get("is") == place))
        row.keep_apart([*(other for other in row.apart if other != place), place])

    def _allow(self, sheet: Sheet, ours: set[Mention], theirs: set[Mention]) -> None:
        """Take back each `is_not` between two groups."""
        for own, other in (ours, theirs), (theirs, ours):
            for row in sheet.about(own):
                row.keep_apart([p for p in row.apart if not self._reading.meant(p) & other])

    def _leave(self, sheet: Sheet, group: set[Mention]) -> None:
        """What was said of an entity by way of these mentions stays with the rest of it."""
        rest = _entity(next(iter(group))) - group
        if not rest:
            return
        own = {key: r.item[key] for r in sheet.about(group) for key in r.item.keys() & _LASTING}
        heir = _ordered(rest)[0] if "first" in own else _anchor(rest)
        place = self._reading.place(heir.span)

        def new(row: Row, key: str) -> Any:
            subjects = sheet.subjects(row) if row.section == "corrections" else set()
            if subjects & group:
                return row.item[key] if key == "is" else None
            return None if key == "is" and subjects == {heir} else place

        sheet.redirect(group, new)
        for row in sheet.about(group):
            row.unset("called")
        if own:
            (sheet.anew if "first" in own else sheet.entry)(heir).item |= own

    def _hold(self, sheet: Sheet, rest: set[Mention], leaving: set[Mention]) -> None:
        """Keep in their entity those of the rest that hang on a mention which leaves it."""
        links = self._state.links
        for mention in _ordered(rest):
            link = links.get(mention.index)
            if link and link.antecedent in leaving and link.rule not in RULES:
                anchor = _anchor(rest & _entity(mention))
                if anchor is not mention:
                    sheet.anew(mention).item["is"] = self._target(sheet, anchor, rest)

    def _path(self, first: Mention, second: Mention) -> list[Mention]:
        """The mentions whose links lead from one to the other."""
        ours, theirs = ([*self._ancestry(mention)] for mention in (first, second))
        shared = set(ours) & set(theirs)
        return [m for m in ours + theirs if m not in shared] if shared else []

    def _ancestry(self, mention: Mention) -> Iterator[Mention]:
        yield mention
        while link := self._state.links.get(mention.index):
            yield (mention := link.antecedent)

    def _declared(self, sheet: Sheet, group: Collection[Mention]) -> Row | None:
        """The item of `entities` that claims these mentions, if it may be changed."""
        phrases = {m.claim.phrase for m in group if m.entity is not None and hasattr(m, "claim")}
        rows = filter(sheet.is_local, reversed(sheet.rows("entities")))
        return next((row for row in rows if phrases & {*map(_phrase, row.item["names"])}), None)

    def _barring(self, sheet: Sheet, ours: set[Mention], theirs: set[Mention]) -> Iterator[Row]:
        """The lines of `never_merge` that keep two groups apart, and may be changed."""
        for row in filter(sheet.is_local, sheet.rows("never_merge")):
            named = set().union(*(self._reading.meant(n, row.item) for n in row.item["names"]))
            if named & ours and named & theirs:
                yield row

    def _strike(self, row: Row, group: set[Mention]) -> None:
        row.item["names"] = [n for n in row.item["names"] if not self._reading.meant(n) & group]


def _phrase(name: Any) -> Any:
    return name["name"] if isinstance(name, dict) else name


def _same_scope(first: Row, second: Row) -> bool:
    return Scope.of(first.item) == Scope.of(second.item)


def _differ(first: Mention, second: Mention) -> None:
    if first is second:
        raise SieveError("that is one mention, named twice")
