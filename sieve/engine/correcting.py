"""Apply a ruleset's `corrections` to the mentions of one document."""

import logging
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from sieve.data.clusters import Cluster
from sieve.data.document import Span
from sieve.data.mentions import Mention, Mentions
from sieve.engine.casting import Cast, Claim
from sieve.engine.joining import Joins
from sieve.engine.occurrences import Occurrences, nearest
from sieve.engine.state import Link, State
from sieve.ruleset.corrections import Correction
from sieve.ruleset.places import Place

RULE = "corrections"


def located(
    corrections: Iterable[Correction], occurrences: Occurrences
) -> Iterator[tuple[Correction, Span]]:
    """Each correction with the tokens of each mention that it names."""
    for each in corrections:
        for span in occurrences.within(occurrences.at(each.place), each.scope):
            yield each, span


def wanted(
    corrections: list[tuple[Correction, Span]], mentions: Mentions, occurrences: Occurrences
) -> dict[Span, bool]:
    """For the tokens that `located` corrections name, whether they are to be a mention."""
    found: dict[Span, bool] = {}
    for correction, span in corrections:
        targets = (p for p in (correction.target, correction.partner) if p and p.single)
        for other in chain(*map(occurrences.at, targets)):
            if not occurrences.pointed(mentions, other):
                found.setdefault(other, True)
        exact = correction.action == "add" or found.get(span)
        mention = None if exact else occurrences.pointed(mentions, span)
        whole = (mention.start, mention.end) if mention else span
        if correction.action == "remove":
            found[span] = found[whole] = False
        else:
            found.pop(span, None)
            found[whole] = True
    for span in mentions.document.removed:
        found.pop(span, None)
    return found


@dataclass
class _Fix:
    """All that is said of one mention."""

    target: Place | None = None
    apart: list[Place] = field(default_factory=list)
    alone: bool = False
    first: bool = False
    attributes: dict[str, Any] = field(default_factory=dict)

    def take(self, later: Correction) -> None:
        if later.target or later.alone or later.first or self.target in later.apart:
            self.target, self.alone, self.first = later.target, later.alone, later.first
        self.apart = [place for place in (*self.apart, *later.apart) if place != self.target]
        self.attributes |= later.attributes


class Corrections:
    """A correction takes its mention out of the hands of the general declarations."""

    def __init__(
        self, items: list[Correction], mentions: Mentions, occurrences: Occurrences, cast: Cast
    ) -> None:
        self._mentions, self._occurrences, self._cast = mentions, occurrences, cast
        self._fixes: dict[Mention, _Fix] = {}
        self._found: dict[Place, list[Mention]] = {}
        self._indexes: dict[tuple[Place, int | None], frozenset[int]] = {}
        self._joining: dict[int, tuple[Mention, Place]] = {}
        """For each `merge_with`, its first mention, which is enough to tell the cluster."""
        for rank, (correction, span) in enumerate(located(items, occurrences), 1):
            if correction.action != "remove" and (mention := occurrences.pointed(mentions, span)):
                self._fixes.setdefault(mention, _Fix()).take(correction)
                if correction.partner:
                    self._joining.setdefault(id(correction), (mention, correction.partner))
                if correction.called:
                    mention.called = rank, correction.called
        self.moved = {m for m, fix in self._fixes.items() if fix.target or fix.alone or fix.first}

    def _meant(self, place: Place) -> list[Mention]:
        """A name doesn't stand for a mention that has been given to someone else."""
        if place not in self._found:
            found = self._occurrences.meant(self._mentions, place)
            self._found[place] = [m for m in found if place.single or m not in self.moved]
        return self._found[place]

    def _entity(self, place: Place, mention: Mention) -> int | None:
        return None if place.single else self._cast.bearer(place.phrase, mention)

    def release(self, claims: dict[Mention, Claim]) -> None:
        """Take away the claims that a correction contradicts."""
        for mention in self.moved:
            claims.pop(mention, None)
        for mention, fix in self._fixes.items():
            if claim := claims.get(mention):
                others = (other for place in fix.apart for other in self._meant(place))
                barred = {claims[o].entity for o in others if o in claims and o is not mention}
                if claim.entity in barred.union(self._entity(p, mention) for p in fix.apart):
                    del claims[mention]

    def apply(self, state: State, members: dict[int, list[Mention]]) -> None:
        """Link, set and bar. `members` are the mentions of each declared entity."""
        for mention, fix in sorted(self._fixes.items(), key=lambda item: -item[0].index):
            if fix.target and (other := self._target(mention, fix.target, members)):
                mention.pinned = True
                if other.cluster is not mention.cluster:
                    reason = f"declared as {fix.target.phrase!r}"
                    state.link(mention.index, Link(other, RULE, (reason,)))
            if fix.attributes:
                mention.declare(fix.attributes)
        self._mentions.shared(Joins).plan(
            (mention, other, RULE, f"merged with {place.phrase!r}")
            for mention, place in self._joining.values()
            if (other := self._partner(mention, place))
        )
        barring = {m: f for m, f in self._fixes.items() if f.apart or f.alone or f.first}
        if not barring:
            return
        for mention in self._mentions:
            mention._kept_from = mention._alone = mention._opens = None
        for mention, fix in barring.items():
            mention._kept_from = self._kept_from(mention, fix, members)
            mention._alone, mention._opens = fix.alone or None, mention.index if fix.first else None
        state.constraints.append((RULE, _allows))

    def _partner(self, mention: Mention, place: Place) -> Mention | None:
        """The nearest other mention that a place stands for."""
        found = self._meant(place)
        at = bisect_left(found, mention.index, key=lambda other: other.index)
        around = [m for m in found[max(at - 1, 0) : at + 2] if m is not mention]
        return nearest(around, mention.start)

    def _target(
        self, mention: Mention, place: Place, members: dict[int, list[Mention]]
    ) -> Mention | None:
        """The last mention of a name before this one, or else its first."""
        if place.single:
            return self._partner(mention, place)
        number = self._entity(place, mention)
        if number is not None and number not in members:
            members[number], mention.entity = [mention], number
            mention.declare(self._cast.claim(number, place.phrase, mention).attributes)
        found = self._meant(place) if number is None else members[number]
        before = bisect_left(found, mention.index, key=lambda other: other.index)
        return found[max(before - 1, 0)] if found else None

    def _kept_from(
        self, mention: Mention, fix: _Fix, members: dict[int, list[Mention]]
    ) -> frozenset[int]:
        found = []
        for place in fix.apart:
            key = place, (number := self._entity(place, mention))
            if key not in self._indexes:
                others = self._meant(place) if number is None else members.get(number, [])[:1]
                self._indexes[key] = frozenset(other.index for other in others)
            found.append(self._indexes[key])
            if found[-1].intersection(mention.cluster.indexes) - {mention.index}:
                logging.getLogger("sieve").warning(
                    "the corrections contradict each other: %r is not %r, yet `is` joins them",
                    mention.text,
                    place.phrase,
                )
        return found[0] if len(found) == 1 else frozenset().union(*found)


def _allows(first: Cluster, second: Cluster) -> bool:
    """To join a cluster is also to join those that it will be merged with."""
    whole = first.first.peers.shared(Joins).with_partners
    sides = (first, whole(first)), (second, whole(second))
    for (own, ours), (_, theirs) in sides, sides[::-1]:
        if own.union("_alone"):
            return False
        if any(not b.indexes.isdisjoint(a.union("_kept_from")) for a in ours for b in theirs):
            return False
        if (opening := own.union("_opens")) and any(b.first.index < max(opening) for b in theirs):
            return False
    return True
