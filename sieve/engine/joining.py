"""`merge_with`: clusters that are joined after the last pass, so that each stays whole."""

from collections.abc import Iterable

from sieve.data.clusters import Cluster
from sieve.data.mentions import Mention, Mentions
from sieve.engine.state import State


class Joins:
    """One run's. `mentions.shared(Joins)` gives them."""

    def __init__(self, mentions: Mentions) -> None:
        self._mentions = mentions
        self._planned: list[tuple[Mention, Mention, str, str]] = []
        self._parts: dict[Mention, frozenset[Mention]] = {}
        self.linked: set[Mention] = set()
        """The mentions whose link shows a join."""

    def plan(self, joins: Iterable[tuple[Mention, Mention, str, str]]) -> None:
        """Each is two mentions, with the rule and the reason for the link."""
        self._planned = list(joins)
        partners: dict[Mention, set[int]] = {}
        for first, second, *_ in self._planned:
            partners.setdefault(first, set()).add(second.index)
            partners.setdefault(second, set()).add(first.index)
        for mention in self._mentions if partners else ():
            mention._joins = partners.get(mention)

    def with_partners(self, cluster: Cluster) -> list[Cluster]:
        """A cluster, and all that it is going to be joined with."""
        found, seen = [cluster], {cluster}
        for each in found if self._planned else ():
            further = {self._mentions[index].cluster for index in each.union("_joins")} - seen
            found += further
            seen |= further
        return found

    def make(self, state: State) -> None:
        for cluster in {mention.cluster for join in self._planned for mention in join[:2]}:
            self._parts |= dict.fromkeys(cluster.mentions, frozenset(cluster.mentions))
        for first, second, rule, reason in self._planned:
            roots = {first.cluster.root, second.cluster.root}
            state.merge(first, second, rule, (reason,))
            self.linked |= roots - {first.cluster.root}

    def part(self, mention: Mention) -> frozenset[Mention]:
        """Its cluster as the passes left it."""
        return self._parts.get(mention) or frozenset(mention.cluster.mentions)


def finish(state: State) -> None:
    """Call this after the last pass."""
    state.mentions.shared(Joins).make(state)
