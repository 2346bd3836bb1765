"""What an entity matcher sees of an entity: the same in a run as from a stored result."""

from collections import Counter
from collections.abc import Set
from dataclasses import dataclass, field

from sieve.data.mentions import Mention
from sieve.data.result import Entity
from sieve.data.topics import Topic

_MOST = 50
"""Across documents, an entity with this many names or descriptions takes in no more of them."""


@dataclass(eq=False, slots=True)
class Profile:
    """An entity's wording, with no offsets, so that it can stand for several documents."""

    name: str
    type: str | None
    names: Set[str]
    """Its name and its aliases; empty if it is only ever described."""
    descriptions: Set[str]
    """Its other noun phrases, in lower case."""
    pronouns: Counter[str]
    """How often each pronoun, in lower case, refers to it."""
    size: int
    """The number of its mentions."""
    mention: Mention | None = field(default=None, repr=False)
    """In a merge pass, one of its mentions, through which a matcher can read the text."""
    gender: str | None = None
    """Across documents, its likely gender, which may be a guess from a first name."""
    known_as: Set[str] = frozenset()
    """Across documents, the best name in each. An alias is less sure, as it rests on a link."""
    topic: Topic | None = field(default=None, repr=False)
    """Across documents, what they are about."""
    prominent_in: tuple[tuple[int, str], ...] = ()
    """Across documents, the number of each that mentions it often, with each word of its names."""

    @classmethod
    def of(cls, entity: Entity) -> "Profile":
        mentions = entity.mentions
        return cls(
            entity.name,
            entity.type,
            {entity.name, *entity.aliases} if entity.is_named else set(),
            {" ".join(m.text.lower().split()) for m in mentions if m.kind == "nominal"},
            Counter(m.text.lower() for m in mentions if m.kind == "pronoun"),
            len(mentions),
        )

    def absorb(self, other: "Profile") -> None:
        """Take in another entity, at a cost that depends only on the other's size."""
        if (bool(other.names), len(other.name)) > (bool(self.names), len(self.name)):
            self.name = other.name
        self.type = self.type or other.type
        self.size += other.size
        if not (self.topic and other.topic):
            self.names |= other.names
            self.descriptions |= other.descriptions
            self.pronouns.update(other.pronouns)
            return
        # A collection's profiles share their parts, which so are replaced and never changed.
        self.names, self.known_as = (
            _with(self.names, other.names),
            _with(self.known_as, other.known_as),
        )
        self.descriptions = _with(self.descriptions, other.descriptions)
        if other.pronouns:
            self.pronouns = self.pronouns + other.pronouns
        self.gender, self.topic = self.gender or other.gender, self.topic.joined(other.topic)
        self.prominent_in = (self.prominent_in + other.prominent_in)[:_MOST]


def _with(ours: Set[str], theirs: Set[str]) -> Set[str]:
    return ours if len(ours) >= _MOST or theirs <= ours else ours | theirs
