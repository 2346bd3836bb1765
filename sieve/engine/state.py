"""One run over one document: its clusters, its links and its trace."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention, Mentions

Constraint = tuple[str, Callable[[Cluster, Cluster], bool]]


class Link(NamedTuple):
    """A pass's decision."""

    antecedent: Mention
    rule: str
    reasons: tuple[str, ...]
    margin: float | None = None


class Verdict(NamedTuple):
    """What became of one candidate; the candidate None stands for "new entity"."""

    candidate: Mention | None
    outcome: str
    """`chosen`, `same entity`, `lost`, `vetoed`, `failed`, `filtered` or `out of reach`."""
    cause: str = ""
    score: float | None = None
    weights: Sequence[tuple[str, float]] = ()


@dataclass
class Step:
    """What one pass did for one watched mention."""

    rule: str
    anaphor: Mention
    skipped: str | None = None
    verdicts: list[Verdict] = field(default_factory=list)


class State:
    """Each mention chooses once at most, so the links of a cluster form a tree."""

    def __init__(self, mentions: Mentions, watched: Collection[int] = ()) -> None:
        self.mentions = mentions
        self.cluster = mentions.clusters = list(map(Cluster, mentions))
        """Each mention's cluster."""
        self.links: dict[int, Link] = {}
        self.members: dict[int, tuple[str, list[Mention]]] = {}
        self.undecided = [True] * len(mentions)
        self.constraints: list[Constraint] = []
        """Those that this document's declarations add to every pass."""
        self.watched = frozenset(watched)
        self.trace: list[Step] = []

    def veto(self, first: int, second: int, constraints: Sequence[Constraint]) -> str | None:
        """What keeps the clusters of two mentions from merging, if anything does."""
        a, b = self.cluster[first], self.cluster[second]
        if a is b:
            return "already in one cluster"
        for name, allows in constraints:
            if not allows(a, b):
                return name
        return None

    def link(self, anaphor: int, link: Link) -> None:
        """Record a link and merge its two clusters."""
        self.links[anaphor] = link
        self.undecided[anaphor] = False
        small, large = self.cluster[anaphor], self.cluster[link.antecedent.index]
        if len(small.mentions) > len(large.mentions):
            small, large = large, small
        large.absorb(small)
        for index in small.indexes:
            self.cluster[index] = large

    def clusters(self) -> list[list[Mention]]:
        """Every cluster, singletons too, all in text order."""
        found: dict[Cluster, list[Mention]] = {}
        for mention, cluster in zip(self.mentions, self.cluster, strict=True):
            found.setdefault(cluster, []).append(mention)
        return list(found.values())
