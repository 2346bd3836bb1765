"""One run over one document: its clusters, its links and its trace."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention, Mentions
from sieve.data.speech import Outline, Utterance

Constraint = tuple[str, Callable[[Cluster, Cluster], bool]]
Decider = Literal["rule", "model", "declaration"]


class Link(NamedTuple):
    """A pass's decision."""

    antecedent: Mention
    rule: str
    reasons: tuple[str, ...]
    margin: float | None = None
    rival: Mention | None = None
    """The runner-up, if the pass knows it."""
    decided_by: Decider = "rule"


class Reason(NamedTuple):
    """A condition that holds for a link."""

    name: str
    """As a result lists it: a rule's name, or else the words."""
    words: str

    @classmethod
    def said(cls, words: str) -> "Reason":
        return cls(words, words)


class Grounds(NamedTuple):
    """Why a link was made."""

    decided_by: Decider
    reasons: Sequence[Reason]
    """One with no name is only for people, and one with no words only for programs."""
    rival: Mention | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(reason.name for reason in self.reasons if reason.name)

    @property
    def why(self) -> str:
        return "; ".join(dict.fromkeys(reason.words for reason in self.reasons if reason.words))


class Scored(NamedTuple):
    """What a ranked pass gave each candidate, kept so that rivals can be named afterwards."""

    edges: NDArray[np.int64]
    """For each mention, where its pairs start."""
    antecedents: NDArray[np.int32]
    totals: NDArray[np.float32]

    def of(self, anaphor: int) -> list[tuple[int, float]]:
        """Its candidates and their scores: the best first, and of equals the last."""
        own = slice(*self.edges[anaphor : anaphor + 2].tolist())
        order = self.totals[own].argsort(kind="stable")[::-1]
        columns = self.antecedents[own][order], self.totals[own][order]
        return list(zip(*(column.tolist() for column in columns), strict=True))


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


@dataclass
class Said:
    """Who says an utterance and to whom, each by one of their mentions."""

    speaker: Mention | None = None
    addressee: Mention | None = None
    rule: str | None = None
    """The pass that found the speaker."""
    confidence: float = 0.0
    heard: float = 0.0
    """The probability that the addressee is right."""
    reasons: tuple[str, ...] = ()
    verdicts: Callable[[], list[Verdict]] | None = None
    """If a model chose the speaker, works out how each candidate fared."""
    rival: Mention | None = None
    """The model's second choice of speaker."""
    addressed_by: str | None = None
    """The pass that found the addressee."""

    @property
    def settled(self) -> bool:
        return self.speaker is not None and self.addressee is not None

    def decide(
        self, role: str, mention: Mention, chance: float, rule: str, reasons: tuple[str, ...]
    ) -> None:
        """Set the `speaker` or the `addressee`."""
        if role == "speaker":
            self.speaker, self.confidence, self.rule, self.reasons = mention, chance, rule, reasons
        else:
            self.addressee, self.heard, self.addressed_by = mention, chance, rule


class State:
    """Each mention chooses once at most, so the links of a cluster form a tree."""

    def __init__(self, mentions: Mentions, watched: Collection[int] = ()) -> None:
        self.mentions = mentions
        self.cluster = mentions.clusters = list(map(Cluster, mentions))
        """Each mention's cluster."""
        self.links: dict[int, Link] = {}
        self.scored: dict[str, Scored] = {}
        """By the name of each ranked pass."""
        self.members: dict[int, tuple[str, list[Mention]]] = {}
        self.undecided = [True] * len(mentions)
        self.constraints: list[Constraint] = []
        """Those that this document's declarations add to every pass."""
        self.outline: Outline | None = None
        """The chapters and the speech, once a speakers pass has run."""
        self.said: dict[Utterance, Said] = {}
        self.chances: dict[int, float] = {}
        """For a link that follows from who speaks, the probability of that."""
        self.declared_speech: list[tuple[int, Mention | None, Mention | None]] = []
        """A token of a quotation, with the speaker and the addressee that are declared for it."""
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
        """Record the link of a mention that has none yet, and join the two clusters."""
        self.links[anaphor] = link
        self.undecided[anaphor] = False
        small, large = self.cluster[anaphor], self.cluster[link.antecedent.index]
        root = large.root
        if len(small.mentions) > len(large.mentions):
            small, large = large, small
        large.absorb(small)
        large.root = root
        for index in small.indexes:
            self.cluster[index] = large

    def merge(self, first: Mention, second: Mention, rule: str, reasons: Sequence[str]) -> None:
        """Join the clusters of two mentions, whatever links these have.

        The root of the cluster that starts later is linked to the other's mention if that is
        earlier, and otherwise to where the other starts.
        """
        if first.cluster is second.cluster:
            return
        earlier, later = sorted((first, second), key=lambda mention: mention.cluster.first.index)
        root = later.cluster.root
        target = earlier if earlier.index < root.index else earlier.cluster.first
        self.link(root.index, Link(target, rule, tuple(reasons)))

    def clear(self) -> None:
        """Free the largest parts of a run that is done with. The rest waits for the collector."""
        for part in self.said, self.scored, self.links, self.cluster:
            part.clear()
        self.mentions.forget()

    def clusters(self) -> list[list[Mention]]:
        """Every cluster, singletons too, all in text order."""
        found: dict[Cluster, list[Mention]] = {}
        for mention, cluster in zip(self.mentions, self.cluster, strict=True):
            found.setdefault(cluster, []).append(mention)
        return list(found.values())
