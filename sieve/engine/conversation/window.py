"""One run of the ruleset over a new turn and the remembered passages before it."""

from collections.abc import Sequence
from dataclasses import replace

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention
from sieve.engine import entities, joining
from sieve.engine.confidence import Confidence
from sieve.engine.conversation import keys
from sieve.engine.conversation.memory import BEST, PRONOUN, Memory, subject
from sieve.engine.conversation.passages import Note, Passage, Referent, within
from sieve.engine.display import renamed
from sieve.engine.evidence import is_third_person
from sieve.engine.passes import Pass
from sieve.engine.state import Link, State

EARLIER, SETTLED = "earlier turns", "settled in earlier turns"
"""The rules of the links that stand for what was decided before."""
SURE = 0.9
"""From this confidence up, an earlier pronoun is settled: its link is not weighed again."""
LIKELY = 0.5
"""An earlier mention's confidence caps that of what links to it, but not a pronoun's from here up:
over many turns, the least of those would only ever fall."""
WITNESSES = 8
"""The most that one entity has."""


class Window:
    """Earlier mentions keep their entities. Only those of the last passage are decided."""

    def __init__(self, state: State, passages: Sequence[Passage]) -> None:
        self.state, self.turn, document = state, passages[-1], state.mentions.document
        self._homes: dict[Mention, tuple[Passage, int]] = {}
        """For each mention, its passage and its place among that passage's mentions."""
        at, base = {(m.start, m.end): m for m in state.mentions}, 0
        for passage in passages:
            for row, (start, end) in enumerate(passage.document.spans):
                if mention := at.get((start + base, end + base)):
                    self._homes[mention] = passage, row
            base += len(passage.document.tokens)
        first = base - len(self.turn.document.tokens)
        self.offset = document.tokens[first][0]
        """The character at which the new turn starts."""
        self.since = sum(mention.start < first for mention in state.mentions)
        self.new = [mention for mention in state.mentions[self.since :] if mention in self._homes]
        self.notes = {
            mention: passage.notes[row]
            for mention, (passage, row) in self._homes.items()
            if passage is not self.turn
        }
        self.confidence: list[float] = []
        self._restore()

    def _restore(self) -> None:
        """Link each earlier mention to the one that names its entity."""
        state, hubs = self.state, dict[Referent, Mention]()
        for mention, note in self.notes.items():
            best = note.referent.now.witnesses.get(BEST)
            if note.referent.now not in hubs or (best and best.subject is note):
                hubs[note.referent.now] = mention
            if note.participant or getattr(mention, "quoted", False) != note.quoted:
                mention.participant = mention._recalled = note.participant
                mention.quoted = note.quoted
        for mention, note in self.notes.items():
            if (hub := hubs[note.referent.now]).cluster is not mention.cluster:
                root = mention.cluster.root.index
                sure = note.shows == PRONOUN and note.confidence >= SURE
                state.link(root, Link(hub, SETTLED if sure else EARLIER, ()))
                settled = note.participant or (note.shows == PRONOUN and note.confidence >= LIKELY)
                state.chances[root] = 1.0 if settled else note.confidence
        state.undecided[: self.since] = [False] * self.since

    def resolve(self, passes: Sequence[Pass], confidence: Confidence) -> None:
        """Run the passes, and weigh what they decided."""
        for each in passes:
            each.apply(self.state)
            self._join_parties(each)
        joining.finish(self.state)
        self.confidence = confidence(self.state, self.since, [SETTLED])
        for mention, note in self.notes.items():
            self.confidence[mention.index] = min(self.confidence[mention.index], note.confidence)

    def _join_parties(self, this: Pass) -> None:
        """A new mention has one link, but may show that several entities are one speaker."""
        state, linked = self.state, dict[str, Mention]()
        for mention in self.new:
            link = state.links.get(mention.index)
            party = link and link.rule == this.name and _party(link.antecedent)
            if party and party == _party(mention):
                linked[party] = mention
        for other in self.notes if linked else ():
            new = linked.get(_party(other) or "")
            if new and not this.veto(state, new.index, other.index):
                state.merge(other, new, this.name, state.links[new.index].reasons)

    def commit(self, memory: Memory, shared: keys.Keys) -> dict[int, int]:
        """Give the new mentions their entities, and remember them. Returns the merged ids."""
        referents, merged = self._referents()
        changed = self._update_notes()
        self._add_notes(memory, referents)
        excerpts = {mention: self._excerpt(mention) for mention in [*changed, *self.new]}
        opened = self._openers()
        for mention, excerpt in excerpts.items():
            own = shared.shared(mention) + keys.pronouns(mention, False) + keys.unanswered(mention)
            memory.file(excerpt, own + opened.get(mention, []))
            if role := self.notes[mention].shows:
                _witness(referents[mention.cluster], role, excerpt)
        touched = {referents[mention.cluster].id for mention in excerpts}.union(merged.values())
        for cluster in self.state.clusters():
            if (referent := referents.get(cluster[0].cluster)) and referent.id in touched:
                self._name(referent, cluster, excerpts)
        memory.merged |= merged
        memory.follow(self.turn)
        return merged

    def _openers(self) -> dict[Mention, list[str]]:
        """The keys of the first mentions in the turn's first sentence that fit each pronoun."""
        found, taken = dict[Mention, list[str]](), set[str]()
        for mention in sorted(self.new, key=lambda m: (not is_third_person(m), m.start, -m.end)):
            if mention.sentence == self.new[0].sentence:
                own = keys.topics(mention, self.turn.speaker, False)
                found[mention] = [key for key in own if key not in taken]
                taken.update(own)
        return found

    def _referents(self) -> tuple[dict[Cluster, Referent], dict[int, int]]:
        """Each cluster's earliest entity, which takes in any others; and the ids of those."""
        referents, merged = dict[Cluster, Referent](), dict[int, int]()
        for mention, note in sorted(self.notes.items(), key=lambda item: item[1].referent.now.id):
            other = note.referent.now
            if (first := referents.setdefault(mention.cluster, other)) is not other:
                _absorb(first, other)
                merged[other.id] = first.id
        return referents, merged

    def _add_notes(self, memory: Memory, referents: dict[Cluster, Referent]) -> None:
        self.turn = self.turn.with_mentions([self._homes[mention][1] for mention in self.new])
        for row, mention in enumerate(self.new):
            if mention.cluster not in referents:
                referents[mention.cluster] = Referent(memory.entities)
                memory.entities += 1
            referent = referents[mention.cluster]
            referent.mentions += 1
            quoted, confidence = getattr(mention, "quoted", False), self.confidence[mention.index]
            note = Note(
                memory.mentions, referent, confidence, _party(mention), quoted, _shows(mention)
            )
            self.turn.notes.append(note)
            self.notes[mention], self._homes[mention] = note, (self.turn, row)
            memory.mentions += 1

    def _update_notes(self) -> list[Mention]:
        """Returns the earlier mentions whose party is known only now, as a first turn's "you"."""
        changed = []
        for mention, note in self.notes.items():
            note.confidence = self.confidence[mention.index]
            if not note.participant and (party := _party(mention)):
                note.participant, note.shows = party, _shows(mention)
                changed.append(mention)
        return changed

    def _name(
        self, referent: Referent, mentions: list[Mention], excerpts: dict[Mention, Passage]
    ) -> None:
        entity = renamed(entities.entity(mentions, self.state.links), mentions)
        best = mentions[entity.representative]
        if best not in self.notes:
            return
        before = referent.witnesses.get(BEST)
        names = getattr(best, "kind", None) != "pronoun"
        if names and not (before and subject(before) is self.notes[best]):
            referent.witnesses[BEST] = excerpts.get(best) or self._excerpt(best)
        self.notes[best].confidence = 1.0
        spelling = replace(self.state.mentions.document.prose, code=self._homes[best][0].code)
        referent.name, referent.type = spelling.spelt(entity.name), entity.type
        if not names and (party := self.notes[best].participant):
            labels = (label for turn in best.document.turns for label in turn[2:] if label)
            same = (label for label in labels if _letters(label) == _letters(party))
            referent.name = next(same, referent.name)

    def _excerpt(self, mention: Mention) -> Passage:
        """The mention alone, with the pronouns in it, which its name may need spelt out."""
        passage, own = self._homes[mention]
        tokens = passage.document.spans[own]
        inner = map(
            mention.peers.__getitem__, within(mention.document, (mention.start, mention.end))
        )
        kept = (m for m in inner if m is mention or getattr(m, "kind", None) == "pronoun")
        rows = [self._homes[m][1] for m in kept if m in self._homes]
        excerpt = passage.cut(tokens, rows)
        excerpt.subject = passage.notes[own]
        return excerpt


def _letters(label: str) -> str:
    return "".join(filter(str.isalnum, label.casefold()))


def _party(mention: Mention) -> str | None:
    return getattr(mention, "participant", None)


def _shows(mention: Mention) -> str | None:
    """What constraints must go on seeing of its entity."""
    if mention.entity is not None:
        return "declared"
    if mention.declared or mention.lists or getattr(mention, "_sides", None):
        return f"listed {mention.text.lower()}"
    if _party(mention):
        return "party"
    return PRONOUN if is_third_person(mention) else None


def _witness(referent: Referent, role: str, excerpt: Passage) -> None:
    if role in referent.witnesses or len(referent.witnesses) < WITNESSES:
        referent.witnesses[role] = excerpt


def _absorb(referent: Referent, other: Referent) -> None:
    referent.mentions += other.mentions
    for role, excerpt in other.witnesses.items():
        if role not in referent.witnesses:
            _witness(referent, role, excerpt)
    other.into, other.witnesses = referent, {}
