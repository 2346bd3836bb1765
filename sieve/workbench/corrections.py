"""Turn what a person corrects into the fewest declarations that say it."""

from collections.abc import Iterable, Iterator

from sieve.data.document import Document, Span
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.engine.declarations import RULES
from sieve.engine.speakers.speaking import utterance_at
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.ruleset.editing import Edit
from sieve.ruleset.places import Scope
from sieve.workbench.effects import is_pronoun
from sieve.workbench.pins import Pins, anchor_of, entity_of, ordered, phrase_of
from sieve.workbench.sheet import PLACING, Reading, Row

_OPENING = 6
"""Tokens by which a quotation is named."""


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
        sheet = Pins(self._reading)
        sheet.allow({mention}, entity_of(other) - {mention})
        if mention.cluster is not other.cluster:
            sheet.leave({mention})
        sheet.anew(mention).item["is"] = sheet.target(other, entity_of(other) - {mention})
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
        sheet = Pins(self._reading)
        sheet.anew(loose).item["is"] = self._reading.place(mention.span)
        return sheet.edits()

    def separate(self, mention: Mention, other: Mention) -> list[Edit]:
        """Keep two mentions out of one cluster."""
        _differ(mention, other)
        sheet, path = Pins(self._reading), self._path(mention, other)
        links, joins = self._state.links, self._reading.joins
        own = [mention] * (mention in path)
        if own and mention in joins.linked:
            sheet.hand_on({*joins.part(mention)})
            return sheet.edits()
        sheet.hand_on({mention})
        declared = all(links[each.index].rule in RULES for each in path)
        if pinned := next(filter(sheet.is_placed, path if declared else own), None):
            row = sheet.anew(pinned)
            if sheet.is_placed(pinned):  # By a correction that is about others too.
                row.item["first"] = True
        place = sheet.target(other, entity_of(other) - {mention})
        sheet.bar(mention, place)
        if own:
            # Otherwise this link would stay, and a later one of the other's would give way.
            antecedent = links[mention.index].antecedent
            if all(each.index > mention.index for each in self._reading.meant(place)):
                sheet.bar(mention, self._reading.place(antecedent.span))
        return sheet.edits()

    def move(self, mention: Mention, to: Mention | None) -> list[Edit]:
        """Put a mention into the entity of `to`, or one of its own. Only pronouns follow it."""
        if to is None:
            return self.split([mention])
        if to.cluster is mention.cluster:
            return self.confirm(mention, to)
        sheet, rest = Pins(self._reading), entity_of(mention) - {mention}
        sheet.allow({mention}, entity_of(to))
        sheet.leave({mention})
        target = sheet.target(anchor_of(entity_of(to)), entity_of(to))
        if to not in self._reading.meant(target):  # It may be only a pass that joins the two.
            if to.entity is None and not sheet.is_placed(to):
                sheet.anew(to).item["is"] = target
            else:
                target = self._reading.place(to.span)
        sheet.anew(mention).item["is"] = target
        if (named := {m for m in rest if not is_pronoun(m)}) and not is_pronoun(mention):
            sheet.bar(mention, self._reading.place(anchor_of(named).span))
            sheet.hold(named, {mention})
        return sheet.edits()

    def merge(self, first: Mention, second: Mention) -> list[Edit]:
        """Make one entity of the two that these mentions belong to, with all their mentions."""
        if first.cluster is second.cluster:
            raise SieveError("they are one entity already")
        sheet = Pins(self._reading)
        staying, joining = sorted(
            (entity_of(first), entity_of(second)),
            key=lambda group: (all(m.entity is None for m in group), ordered(group)[0].index),
        )
        sheet.allow(staying, joining)
        for row in sheet.about(joining):
            row.unset("called")
        ours, theirs = (sheet.declared(group) for group in (staying, joining))
        if ours and theirs and _same_scope(ours, theirs):
            for row in sheet.barring(staying, joining):
                sheet.strike(row, joining)
            names = ours.item["names"] + theirs.item["names"]
            ours.item |= theirs.item | ours.item | {"names": names}
            theirs.item = {"names": []}
        else:
            sheet.join(anchor_of(joining), anchor_of(staying))
        return sheet.edits()

    def split(self, mentions: Iterable[Mention]) -> list[Edit]:
        """Take these mentions out of their entity, and make a new one of them."""
        sheet, group = Pins(self._reading), set(mentions)
        if not group:
            raise SieveError("choose the mentions of the new entity")
        head, rest = ordered(group)[0], set().union(*map(entity_of, group)) - group
        sheet.allow(group, group)
        for cluster in dict.fromkeys(m.cluster for m in ordered(group)):
            sheet.leave(group & {*cluster.mentions})
        if rest and self._reading.joins.part(head) == group:  # It only takes a merge back.
            return sheet.edits()
        sheet.bind(group, head)
        sheet.anew(head).item["first"] = True
        if rest:
            if anchor_of(rest).index > head.index:
                sheet.bar(head, self._reading.place(anchor_of(rest).span))
            sheet.hold(rest, group)
        return sheet.edits()

    def rename(self, mention: Mention, name: str) -> list[Edit]:
        """Set the name under which a mention's entity is listed."""
        if not (name := " ".join(name.split())):
            raise SieveError("a name can't be blank")
        sheet, group = Pins(self._reading), entity_of(mention)
        named = [row for row in sheet.about(group) if "called" in row.item]
        for row in named[:-1]:
            row.unset("called")
        home = named[-1] if named else sheet.declared(group) or sheet.entry(anchor_of(group))
        home.item["called"] = name
        return sheet.edits()

    def set_pronouns(self, mention: Mention, pronouns: str | list[str]) -> list[Edit]:
        """Say which pronouns a mention's entity takes."""
        sheet, group = Pins(self._reading), entity_of(mention)
        rows = [row for row in sheet.about(group) if "pronouns" in row.item.get("set", ())]
        if declared := sheet.declared(group):
            declared.item["pronouns"] = pronouns
        else:
            rows += [sheet.entry(m, name) for name, m in sheet.names(group).items()]
            if not any(anchor_of(group) in sheet.subjects(row) for row in rows):
                rows.append(sheet.entry(anchor_of(group)))
        for row in rows:
            row.item["set"] = row.item.get("set", {}) | {"pronouns": pronouns}
        return sheet.edits()

    def add_mention(self, characters: Span, to: Mention | None = None) -> list[Edit]:
        """Make a mention of the words at these characters of the prose, in the entity of `to`."""
        sheet, document = Pins(self._reading), self._reading.document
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
            item["is"] = sheet.target(anchor_of(entity_of(to)), entity_of(to))
        sheet.add("corrections", item)
        return sheet.edits()

    def remove_mention(self, mention: Mention) -> list[Edit]:
        """Say that these words are no mention."""
        sheet = Pins(self._reading)
        sheet.leave({mention})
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
        outline, reading, sheet = self._state.outline, self._reading, Pins(self._reading)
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
                target = sheet.target(anchor_of(entity_of(person)), entity_of(person))
                for row in rows:
                    row.item[role] = target
        return sheet.edits()

    def alias(self, first: Mention, second: Mention, together: bool) -> list[Edit]:
        """Say of two names, wherever they stand, that they are one entity's or never are."""
        sheet, everyone = Pins(self._reading), set(self._state.mentions)
        names = [self._reading.name(mention, everyone) for mention in (first, second)]
        if None in names or self._reading.meant(names[0]) & self._reading.meant(names[1]):
            return []
        if not together:
            scope = self._reading.scope
            return [Edit("never_merge", new={"names": names} | scope if scope else names)]
        for mention, name in zip((first, second), names[::-1], strict=True):
            if declared := sheet.declared({mention}):
                declared.item["names"].append(name)
                return sheet.edits()
        sheet.add("entities", {"names": names})
        return sheet.edits()

    def withdrawals(self, first: Mention, second: Mention) -> Iterator[list[Edit]]:
        """Each way to take back a declaration that joins two mentions, or keeps them apart."""
        ours, theirs = entity_of(first), entity_of(second)
        if ours != theirs:
            sheet = Pins(self._reading)
            sheet.allow(ours, theirs)
            for row in sheet.barring(ours, theirs):
                sheet.strike(row, theirs)
            yield sheet.edits()
        elif first not in (part := self._reading.joins.part(second)):
            sheet = Pins(self._reading)
            sheet.hand_on({*part})
            yield sheet.edits()
        for mention in second, first:
            sheet = Pins(self._reading)
            for row in sheet.about({mention}):
                row.unset(*PLACING, *["is_not"] * (ours == theirs))
            if row_of := sheet.declared({mention}):
                row_of.item["names"] = [
                    name for name in row_of.item["names"] if phrase_of(name) != mention.claim.phrase
                ]
            yield sheet.edits()

    def _path(self, first: Mention, second: Mention) -> list[Mention]:
        """The mentions whose links lead from one to the other."""
        ours, theirs = ([*self._ancestry(mention)] for mention in (first, second))
        shared = set(ours) & set(theirs)
        return [m for m in ours + theirs if m not in shared] if shared else []

    def _ancestry(self, mention: Mention) -> Iterator[Mention]:
        yield mention
        while link := self._state.links.get(mention.index):
            yield (mention := link.antecedent)


def _same_scope(first: Row, second: Row) -> bool:
    return Scope.of(first.item) == Scope.of(second.item)


def _differ(first: Mention, second: Mention) -> None:
    if first is second:
        raise SieveError("that is one mention, named twice")
