"""Merge passes: join whole clusters whose entities match."""

from dataclasses import dataclass, replace
from typing import Annotated

from sieve.data.clusters import Cluster
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention, Mentions
from sieve.data.profiles import Profile
from sieve.engine import entities
from sieve.engine.entity_matching import Decision, EntityMatcher, Merger, Selection
from sieve.engine.passes import Context, Pass
from sieve.engine.state import State, Step, Verdict
from sieve.extension.decorators import Shape
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import Count, EntityMatch, PassSpec


@dataclass(frozen=True)
class Merging:
    """What stands under `merge`."""

    match: EntityMatch
    select: Selection = "largest"
    per_key: Count = 20
    among: Filter = Filter({})
    """Only clusters with such a mention take part."""
    across: bool = False
    """Whether it merges a collection's entities, and leaves single documents alone."""
    confidence: Annotated[float, Shape({"minimum": 0, "maximum": 1})] | None = None
    """Across documents, the share of its merges that are right."""


@dataclass(frozen=True, kw_only=True)
class MergeSpec(PassSpec):
    merge: Merging

    def __post_init__(self) -> None:
        merge = self.merge
        if not merge.across and (merge.select == "closest" or merge.confidence is not None):
            raise SieveError("`select: closest` and `confidence` need `across: true`")
        if merge.across and (merge.among is not Merging.among or self.constraints or self.waive):
            raise SieveError("`among`, `constraints` and `waive` need a text; `across` has none")
        if merge.across and merge.select == "nearest":
            raise SieveError("no document is `nearest` to another; select `closest` or `largest`")


class MergePass(Pass):
    """Joins whole clusters, by matchers over two entities."""

    kind, Spec = "merge", MergeSpec

    def __init__(self, spec: MergeSpec, context: Context) -> None:
        super().__init__(spec, context)
        self.settings, self.match = spec.merge, EntityMatcher(spec.merge.match, context.registry)
        self.across = spec.merge.across
        if not self.match.keys:
            raise SieveError(
                f"pass {self.name!r}: its `match` would compare every two entities; "
                "add an entity matcher with an index, such as shared_name"
            )

    def run(self, state: State) -> None:
        taking_part = {m.cluster for m in self.settings.among.select(state.mentions)}
        if not taking_part:
            return
        clusters = sorted(taking_part, key=lambda cluster: cluster.first.index)
        described = [_described(state, cluster) for cluster in clusters]
        best, profiles = [mention for mention, _ in described], [each for _, each in described]

        def veto(entity: int, other: int) -> str | None:
            return self.veto(state, best[entity].index, best[other].index)

        merger = Merger(profiles, self.match, self.settings.select, self.settings.per_key, veto)
        watched = {
            m: n for n, c in enumerate(clusters) for m in c.mentions if m.index in state.watched
        }
        seen: dict[Mention, dict[Mention, Verdict]] = {mention: {} for mention in watched}
        for decision in merger.run():
            ours, theirs = best[decision.entity], best[decision.other]
            for mention, verdicts in seen.items():
                if mention.cluster is ours.cluster:
                    verdicts[theirs] = _verdict(theirs, decision)
                elif mention.cluster is theirs.cluster and decision.outcome == "chosen":
                    verdicts[ours] = _verdict(ours, decision)
            if decision.outcome == "chosen":
                state.merge(ours, theirs, self.name, decision.causes)
        for mention, verdicts in seen.items():
            for other in watched:
                if other.cluster is not mention.cluster:
                    verdicts[other] = self._apart(merger, watched[mention], watched[other], other)
            idle = None if verdicts else "no other entity is a candidate"
            state.trace.append(Step(self.name, mention, idle, list(verdicts.values())))

    def _apart(self, merger: Merger, own: int, number: int, other: Mention) -> Verdict:
        """Why the entities of two watched mentions have not merged, in the better direction."""
        both = merger.decide(own, number), merger.decide(number, own)
        decision = min(both, key=lambda each: ("chosen", "vetoed", "failed").index(each.outcome))
        if decision.outcome != "chosen":
            return _verdict(other, decision)
        if self.settings.select == "only":
            return Verdict(other, "lost", "it was not the only entity to fit")
        return Verdict(other, "out of reach", "it fits only now, or lies beyond per_key")


def _known(_: Mentions) -> dict[tuple[Cluster, int], tuple[Mention, Profile]]:
    return {}


def _described(state: State, cluster: Cluster) -> tuple[Mention, Profile]:
    """A cluster's representative and profile, which later passes reuse until it grows."""
    known, key = state.mentions.shared(_known), (cluster, len(cluster.mentions))
    if key not in known:
        mentions = sorted(cluster.mentions, key=lambda mention: mention.index)
        entity = entities.entity(mentions, state.links)
        best = mentions[entity.representative]
        known[key] = best, replace(Profile.of(entity), mention=best)
    return known[key]


def _verdict(candidate: Mention, decision: Decision) -> Verdict:
    return Verdict(candidate, decision.outcome, ", ".join(decision.causes))
