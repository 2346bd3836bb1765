"""What a conversation gives back: plain data."""

from dataclasses import dataclass, field
from typing import NamedTuple

from sieve.data.rewriting import Rewritten


class TurnMention(NamedTuple):
    """A mention, by its offsets in its turn's text."""

    start: int
    end: int
    text: str
    entity: int
    """The entity's id, which holds for the whole conversation."""
    name: str
    """The entity's best name so far."""
    kind: str | None
    type: str | None
    rule: str | None
    """The pass that linked it; None if it has no link of its own."""
    confidence: float
    """The probability that it refers to what `name` does."""


class KnownEntity(NamedTuple):
    """An entity that later turns can still refer to."""

    id: int
    name: str
    type: str | None
    mentions: int
    """How many it has had."""


@dataclass
class ResolvedTurn:
    """One turn, resolved against those before it."""

    number: int
    """From 0."""
    speaker: str
    text: str
    mentions: list[TurnMention]
    rewritten: Rewritten
    merged: dict[int, int] = field(default_factory=dict)
    """Ids that this turn showed to be one entity: each later id, with the one that goes on."""
