"""What a conversation keeps: its last words, and an index of earlier mentions.

Nothing else holds an entity, so one that is in neither is forgotten.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice

from sieve.engine.conversation.passages import Note, Passage, Referent

RECENT = 48
"""Tokens of the last turns that always take part."""
RECENT_TURNS = 12
PER_KEY = 3
"""The entities that one key of the index holds, and that a name calls back."""
PER_PHRASE = 1
"""Those that another mention calls back."""
PRONOUN_REACH = 60
"""Mentions after which a pronoun no longer calls an entity back."""
PRESENT = 8
"""The latest speakers, who count as present."""
NAMED, FLEETING = "name ", "pronoun "
"""The first words of a name's key, and of the keys that hold only within `PRONOUN_REACH`."""
UNANSWERED = "unanswered"
"""The key of whom the first speaker addresses, for the second to call back."""
BEST, PRONOUN = "name", "pronoun"
"""Two of an entity's witnesses."""


@dataclass
class Memory:
    turns: int = 0
    mentions: int = 0
    entities: int = 0
    """How many of each there have been."""
    present: list[str] = field(default_factory=list)
    recent: list[Passage] = field(default_factory=list)
    index: dict[str, list[Passage]] = field(default_factory=dict)
    """For each key, the last such mention of some entities, the latest last."""
    merged: dict[int, int] = field(default_factory=dict)

    def follow(self, passage: Passage) -> None:
        """Add a turn to the recent words, and let the oldest go."""
        kept, room = list[Passage](), RECENT
        for each in [passage, *reversed(self.recent)][:RECENT_TURNS]:
            if room < min(len(each.document.tokens), RECENT // 4):
                break
            tail = each.tail(room)
            kept.append(tail)
            room -= len(tail.document.tokens)
            if tail is not each:
                break
        self.recent = kept[::-1]

    def file(self, excerpt: Passage, keys: Iterable[str]) -> None:
        """Put a mention under these keys, in place of any other of its entity."""
        referent = subject(excerpt).referent.now
        for key in keys:
            others = [e for e in self.index.get(key, ()) if subject(e).referent.now is not referent]
            self.index[key] = [*others[1 - PER_KEY :], excerpt]

    def recall(self, wanted: Iterable[Sequence[str]]) -> list[Passage]:
        """The passages that new mentions with these keys are resolved against, oldest first."""
        notes = [note for passage in self.recent for note in passage.notes]
        shown = {note.number for note in notes}
        excerpts: dict[int, Passage] = {}

        def bring(excerpt: Passage) -> None:
            if (number := subject(excerpt).number) not in shown:
                shown.add(number)
                excerpts[number] = excerpt
                notes.extend(excerpt.notes)

        for keys in wanted:
            most = (
                PER_KEY if any(key.startswith((NAMED, UNANSWERED)) for key in keys) else PER_PHRASE
            )
            for excerpt in islice(self._under(keys), most):
                bring(excerpt)
        seen, there = set[Referent](), {(note.referent.now, note.shows) for note in notes}
        for note in notes:  # It grows, as witnesses bring mentions of further entities.
            if (referent := note.referent.now) not in seen:
                seen.add(referent)
                for role, excerpt in referent.witnesses.items():
                    if (referent, role) not in there:
                        bring(excerpt)
        return [excerpts[number] for number in sorted(excerpts)] + self.recent

    def _under(self, keys: Sequence[str]) -> Iterator[Passage]:
        """The rarest keys come first, so that a full name counts before a common word of it."""
        found: set[Referent] = set()
        for key in sorted(filter(self.index.__contains__, keys), key=lambda k: len(self.index[k])):
            for excerpt in reversed(self.index[key]):
                note = subject(excerpt)
                if key.startswith(FLEETING) and self.mentions - note.number > PRONOUN_REACH:
                    break
                if note.referent.now not in found:
                    found.add(note.referent.now)
                    yield excerpt

    def passages(self) -> list[Passage]:
        """All that it holds, each once."""
        found = [*self.recent, *(each for bucket in self.index.values() for each in bucket)]
        seen: dict[Passage, None] = {}
        for passage in found:
            if passage not in seen:
                seen[passage] = None
                found += [w for n in passage.notes for w in n.referent.now.witnesses.values()]
        return list(seen)

    def referents(self) -> list[Referent]:
        """The entities that it holds, by id."""
        found = {note.referent.now for passage in self.passages() for note in passage.notes}
        return sorted(found, key=lambda referent: referent.id)


def subject(excerpt: Passage) -> Note:
    """The note of the mention that a passage was cut out for."""
    assert excerpt.subject is not None
    return excerpt.subject
