"""The candidates of other entities that a pass could have taken for a mention."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention
from sieve.engine.linking import LinkPass
from sieve.engine.passes import Pass
from sieve.engine.reasons.position import FARTHEST
from sieve.engine.state import State

MOST = 5
"""Rivals sought for one mention."""


class Rival(NamedTuple):
    """The best candidate of another entity."""

    mention: Mention
    score: float | None = None
    veto: str | None = None
    """The constraint that keeps the anaphor, taken alone, from the rival's cluster."""


def barred(state: State, this: Pass, anaphor: Mention, rival: Mention) -> str | None:
    """The anaphor is taken alone: a conflict that its own link brought about is no reason."""
    alone, theirs = Cluster(anaphor), rival.cluster
    constraints = state.constraints + this.constraints
    return next((name for name, allows in constraints if not allows(alone, theirs)), None)


def ranked(state: State, rule: str, anaphor: Mention) -> Iterator[Rival]:
    """Those that a ranked pass scored, the best first."""
    if scored := state.scored.get(rule):
        seen = {anaphor.cluster}
        for index, score in scored.of(anaphor.index):
            if (cluster := state.cluster[index]) not in seen:
                seen.add(cluster)
                yield Rival(state.mentions[index], round(score, 3))


def matching(state: State, this: LinkPass, anaphor: Mention) -> list[Rival]:
    """Those that fit a link pass too: the selector's choice, the nearest, and last the barred."""
    mentions, seen, found = state.mentions, {anaphor.cluster}, list[Rival]()
    test = mentions.shared(this.match.test)
    for index in islice(mentions.shared(this._reach)(anaphor), FARTHEST):
        other, cluster = mentions[index], state.cluster[index]
        if cluster not in seen and this.antecedent.accepts(other) and test(anaphor, other):
            seen.add(cluster)
            found.append(Rival(other, None, barred(state, this, anaphor, other)))
            if len(found) == MOST:
                break
    free = [rival.mention for rival in found if not rival.veto]
    best = this.select(anaphor, iter(free), None) if len(free) > 1 else None
    return sorted(found, key=lambda rival: (rival.mention is not best, bool(rival.veto)))
