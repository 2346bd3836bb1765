"""What an entity matcher sees of an entity: the same in a run as from a stored result."""

from collections import Counter
from dataclasses import dataclass, field

from sieve.data.mentions import Mention
from sieve.data.result import Entity


@dataclass(eq=False, slots=True)
class Profile:
    """An entity's wording, with no offsets, so that it can stand for several documents."""

    name: str
    type: str | None
    names: set[str]
    """Its name and its aliases; empty if it is only ever described."""
    descriptions: set[str]
    """Its other noun phrases, in lower case."""
    pronouns: Counter[str]
    """How often each pronoun, in lower case, refers to it."""
    size: int
    """The number of its mentions."""
    mention: Mention | None = field(default=None, repr=False)
    """In a merge pass, one of its mentions, through which a matcher can read the text."""

    @classmethod
    def of(cls, entity: Entity) -> "Profile":
        best, mentions = entity.mentions[entity.representative], entity.mentions
        named = entity.aliases or best.kind == "proper" or entity.name != best.text
        return cls(
            entity.name,
            entity.type,
            {entity.name, *entity.aliases} if named else set(),
            {" ".join(m.text.lower().split()) for m in mentions if m.kind == "nominal"},
            Counter(m.text.lower() for m in mentions if m.kind == "pronoun"),
            len(mentions),
        )

    def absorb(self, other: "Profile") -> None:
        """Take in another entity, at a cost that depends only on the other's size."""
        if (bool(other.names), len(other.name)) > (bool(self.names), len(self.name)):
            self.name = other.name
        self.type = self.type or other.type
        self.names |= other.names
        self.descriptions |= other.descriptions
        self.pronouns.update(other.pronouns)
        self.size += other.size
