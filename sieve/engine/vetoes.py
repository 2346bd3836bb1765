"""`forbid`: links and clusters that no pass may make."""

from collections.abc import Sequence

from sieve.data.clusters import Cluster
from sieve.data.errors import at
from sieve.data.mentions import Mention, Mentions
from sieve.engine.logic import Compiler
from sieve.engine.matchers import Index, Matcher, Test
from sieve.engine.pairs import Bools, Pairs
from sieve.engine.state import Constraint
from sieve.engine.windows import reach
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.specs import Together


class Vetoes:
    """A ruleset's vetoes. Those on clusters are constraints."""

    def __init__(self, ruleset: Ruleset, compiler: Compiler) -> None:
        self._on_links: list[Matcher] = []
        self.on_clusters: list[Constraint] = []
        for veto in ruleset.vetoes:
            name = f"forbid {veto.name}"
            if veto.link:
                self._on_links.append(compiler.described(name, veto.link))
            elif spec := veto.cluster:
                match = compiler.matcher(spec.match) if spec.match else None
                if match and not (match.indexed or spec.window.limits):
                    _, path, line = ruleset.knowledge.forbidden[veto.name]
                    advice = "give it a `window`, or a matcher with an index, such as same_head"
                    raise at(path, line, f"{name} would compare every two mentions; {advice}")
                kind = _Matching(name, spec, match) if match else _Holding(name, spec)
                self.on_clusters.append((name, kind.allows))

    def on_link(self, anaphor: Mention, antecedent: Mention) -> str | None:
        """The veto that a link fits, if any."""
        for veto in self._on_links:
            if anaphor.peers.shared(veto.test)(anaphor, antecedent):
                return veto.name
        return None

    def on_merge(self, first: Mention, second: Mention) -> str | None:
        """The same, for the link by which `State.merge` would join their clusters."""
        if not self._on_links:
            return None
        earlier, later = sorted((first, second), key=lambda mention: mention.cluster.first.index)
        root = later.cluster.root
        return self.on_link(root, earlier if earlier.index < root.index else earlier.cluster.first)

    def applied_to(self, match: Matcher) -> Matcher:
        """A pass's matcher, less the forbidden links."""
        return _Unless(match, self._on_links) if self._on_links else match


class _Unless(Matcher):
    def __init__(self, match: Matcher, vetoes: Sequence[Matcher]) -> None:
        self._match, self._vetoes = match, vetoes
        self.name, self.indexed, self.rough = match.name, match.indexed, match.rough

    def test(self, mentions: Mentions) -> Test:
        test, *vetoes = (mentions.shared(each.test) for each in (self._match, *self._vetoes))
        return lambda a, b: test(a, b) and not any(veto(a, b) for veto in vetoes)

    def over(self, pairs: Pairs) -> Bools:
        answers = self._match.over(pairs)
        for veto in self._vetoes:
            answers = answers & ~veto.over(pairs)
        return answers

    def index(self, mentions: Mentions, per_key: int) -> Index:
        return self._match.index(mentions, per_key)

    def reasons(self, anaphor: Mention, antecedent: Mention) -> tuple[str, ...]:
        return self._match.reasons(anaphor, antecedent)

    def failure(self, anaphor: Mention, antecedent: Mention) -> str | None:
        fitting = (veto.name for veto in self._vetoes if not veto.failure(anaphor, antecedent))
        return self._match.failure(anaphor, antecedent) or next(fitting, None)


class _Holding:
    """Mentions are marked once, and a cluster's summary of the marks answers for all of it."""

    def __init__(self, name: str, spec: Together) -> None:
        self._spec, self._marks = spec, (f"_{name} 0", f"_{name} 1")

    def _mark(self, mentions: Mentions) -> None:
        key, holds = self._spec.differing, self._spec.holds
        for mark, wanted in zip(self._marks, (holds[0], holds[-1]), strict=True):
            for mention in mentions:
                setattr(mention, mark, None)
            for mention in wanted.select(mentions):
                values = key(mention) if key else frozenset()
                setattr(mention, mark, frozenset([values]) if values or not key else None)

    def allows(self, first: Cluster, second: Cluster) -> bool:
        first.first.peers.shared(self._mark)
        for a, b in (first, second), (second, first):
            ours, theirs = a.union(self._marks[0]), b.union(self._marks[1])
            if ours and theirs and any(x.isdisjoint(y) for x in ours for y in theirs):
                return False
        return True


class _Matching:
    """The pairs that match are found once, as a link pass would find them."""

    def __init__(self, name: str, spec: Together, match: Matcher) -> None:
        self._spec, self._match, self._barred = spec, match, f"_{name}"

    def _mark(self, mentions: Mentions) -> None:
        spec, key, barred = self._spec, self._spec.differing, dict[int, set[int]]()
        ours, theirs = (set(wanted.select(mentions)) for wanted in (spec.holds[0], spec.holds[-1]))
        near, test = reach(self._match, spec.window, mentions), mentions.shared(self._match.test)
        for a in ours | theirs:
            for b in map(mentions.__getitem__, near(a)):
                fit = (a in ours and b in theirs) or (a in theirs and b in ours)
                if fit and test(a, b) and (not key or _differ(key(a), key(b))):
                    barred.setdefault(a.index, set()).add(b.index)
        for mention in mentions:
            setattr(mention, self._barred, barred.get(mention.index))

    def allows(self, first: Cluster, second: Cluster) -> bool:
        first.first.peers.shared(self._mark)
        both_ways = (first, second), (second, first)
        return all(a.indexes.isdisjoint(b.union(self._barred)) for a, b in both_ways)


def _differ(ours: frozenset[object], theirs: frozenset[object]) -> bool:
    return bool(ours and theirs) and ours.isdisjoint(theirs)
