"""The entities of a collection of documents, and the merges that made them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sieve.data.document import Span


class Place(NamedTuple):
    """A mention: its document's id, and its characters there."""

    document: Any
    start: int
    end: int


class Sighting(NamedTuple):
    """A named entity of one document."""

    document: Any
    names: tuple[str, ...]
    """Its best name first."""
    type: str | None
    gender: str | None
    offsets: tuple[int, ...]
    """The start and end of each mention in turn, which takes less room than pairs."""
    number: int = 0
    """Its document's within the collection, which tells apart two that have one id."""

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def spans(self) -> list[Span]:
        return list(zip(self.offsets[::2], self.offsets[1::2], strict=True))


class Merge(NamedTuple):
    """One entity joined another. Each is known here by the sighting that it began with."""

    joined: Sighting
    to: Sighting
    rule: str
    """The pass, or `entities` for a declaration."""
    confidence: float | None
    """The share of that pass's merges that were right, if the ruleset says."""
    reasons: tuple[str, ...]


@dataclass(slots=True)
class Referent:
    """One entity, wherever the collection names it."""

    name: str
    type: str | None
    gender: str | None
    aliases: list[str]
    """The commonest first."""
    documents: int
    sightings: list[Sighting]
    merges: list[Merge]
    """In the order in which they were made: one fewer than the sightings."""

    @classmethod
    def of(cls, sightings: list[Sighting], merges: list[Merge]) -> "Referent":
        """Its name is the commonest of those that hold the words by which it usually goes."""
        first = sightings[0]
        if len(sightings) == 1:
            return cls(first.name, first.type, first.gender, [*first.names[1:]], 1, sightings, [])
        best = Counter(each.name for each in sightings)
        ends = Counter(n.rpartition(" ")[2] for each in sightings for n in each.names)
        usual = {word for word, count in ends.items() if 4 * count > len(sightings) + 3}
        held = {n: (" " in n, len(usual.intersection(n.split())), not n.isupper()) for n in best}
        name = max(sorted(best), key=lambda n: (held[n], best[n], len(n)))
        aliases = _by_count(n for each in sightings for n in each.names if n != name)
        type, *_ = *_by_count(each.type for each in sightings), None
        gender, *_ = *_by_count(each.gender for each in sightings), None
        documents = len({each.number for each in sightings})
        return cls(name, type, gender, aliases, documents, sightings, merges)

    @property
    def mentions(self) -> list[Place]:
        return [Place(each.document, *span) for each in self.sightings for span in each.spans]

    @property
    def size(self) -> int:
        """The number of its mentions."""
        return sum(len(each.offsets) for each in self.sightings) // 2

    @property
    def confidence(self) -> float | None:
        """That of its least sure merge; None if one has none."""
        known = [merge.confidence for merge in self.merges if merge.confidence is not None]
        return min(known, default=1.0) if len(known) == len(self.merges) else None


class Apart(NamedTuple):
    """Why two entities are not one."""

    first: Referent
    second: Referent
    causes: Sequence[tuple[str, str]]
    """Each pass that considers such a pair, with what stops it."""


def _by_count(values: Iterable[str | None]) -> list[str]:
    counts = Counter(filter(None, values))
    return sorted(counts, key=lambda value: (-counts[value], value))
