"""Match entities by their profiles, and merge those that fit. It needs no document."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sieve.data.errors import SieveError
from sieve.data.mentions import as_set
from sieve.data.profiles import Profile
from sieve.extension.functions import LOGIC, Call, Rule
from sieve.extension.registry import Registry

Selection = Literal["largest", "nearest", "only"]
Test = Callable[[Profile, Profile], object]
Keys = Callable[[Profile], Iterable[Hashable]]


class EntityMatcher:
    """An entity matcher, or `all`, `any` or `not` over some."""

    def __init__(self, call: Call, registry: Registry) -> None:
        self._call = call
        self._parts = [EntityMatcher(part, registry) for part in call.parts]
        self.keys: Keys | None = None
        """If it has an index: two entities that match share one of these."""
        indexes = [part.keys for part in self._parts if part.keys]
        if call.name not in LOGIC:
            self._test, self.keys = _leaf(registry.rule("entity matcher", call.name), call)
        elif call.name == "any" and len(indexes) == len(self._parts):
            self.keys = lambda one: [
                (n, key) for n, keys in enumerate(indexes) for key in keys(one)
            ]
        elif call.name not in ("any", "not") and indexes:
            self.keys = indexes[0]

    def judge(self, entity: Profile, other: Profile) -> tuple[bool, tuple[str, ...]]:
        """Whether they match, with the names of what holds or of what fails."""
        name, own = self._call.name, (self._call.label,)
        if name not in LOGIC:
            return bool(self._test(entity, other)), own
        verdicts = (part.judge(entity, other) for part in self._parts)
        if name == "not":
            return not next(verdicts)[0], own
        if name == "any":
            return next((verdict for verdict in verdicts if verdict[0]), (False, own))
        reasons: tuple[str, ...] = ()
        for holds, names in verdicts:
            if not holds:
                return False, names
            reasons += names
        return True, reasons


def _leaf(rule: Rule, call: Call) -> tuple[Test, Keys | None]:
    function, style = rule.bind(call), rule.marks.get("style")
    if style == "key":
        return (
            lambda a, b: (key := function(a)) is not None and key == function(b),
            lambda one: () if (key := function(one)) is None else (key,),
        )
    if style == "sets":

        def meet(entity: Profile, other: Profile) -> bool:
            ours, theirs = as_set(function(entity)), as_set(function(other))
            return ours is None or theirs is None or not ours.isdisjoint(theirs)

        return meet, None
    if style == "sharing":
        keys = rule.marks["keys"]
        return lambda a, b: not set(keys(a)).isdisjoint(keys(b)) and function(a, b), keys
    if style == "pointer":
        raise SieveError(f"entity matcher {rule.name!r} can't be declared with `points_to`")
    return function, None


class Decision(NamedTuple):
    """What became of one candidate. Both numbers are places in the list of profiles."""

    entity: int
    other: int
    outcome: Literal["chosen", "lost", "vetoed", "failed"]
    causes: tuple[str, ...]


@dataclass
class Merger:
    """One round over some profiles, which take each other in as they merge."""

    profiles: Sequence[Profile]
    match: EntityMatcher
    select: Selection = "largest"
    per_key: int = 20
    veto: Callable[[int, int], str | None] = lambda entity, other: None

    def __post_init__(self) -> None:
        self._parent = list(range(len(self.profiles)))

    def root(self, number: int) -> int:
        """The place of the profile that now stands for this one."""
        parent = self._parent
        while parent[number] != number:
            parent[number] = number = parent[parent[number]]
        return number

    def decide(self, entity: int, other: int) -> Decision:
        """Whether two entities, as they are now, could merge."""
        holds, names = self.match.judge(*(self.profiles[self.root(n)] for n in (entity, other)))
        if not holds:
            return Decision(entity, other, "failed", names)
        if veto := self.veto(entity, other):
            return Decision(entity, other, "vetoed", (veto,))
        return Decision(entity, other, "chosen", names)

    def run(self) -> Iterator[Decision]:
        """Each entity in turn joins the candidates that fit it, the preferred ones first."""
        for entity, candidates in self._candidates():
            decisions: Iterable[Decision] = (self.decide(entity, other) for other in candidates)
            if self.select == "only":
                decisions = list(decisions)
                if (count := sum(each.outcome == "chosen" for each in decisions)) > 1:
                    decisions = [
                        Decision(entity, d.other, "lost", (f"{count} entities fit",))
                        if d.outcome == "chosen"
                        else d
                        for d in decisions
                    ]
            for decision in decisions:
                if decision.outcome == "chosen":
                    self._join(entity, decision.other)
                yield decision

    def _candidates(self) -> Iterator[tuple[int, list[int]]]:
        """For each entity, the nearest member of each other one that stands near it in a bucket."""
        assert self.match.keys is not None
        buckets: dict[Hashable, list[int]] = {}
        homes = [
            [buckets.setdefault(k, []) for k in set(self.match.keys(p))] for p in self.profiles
        ]
        for entity, own in enumerate(homes):
            for bucket in own:
                bucket.append(entity)
        turns = list(range(len(homes)))
        if self.select == "largest":
            turns.sort(key=lambda entity: -self.profiles[entity].size)
        for entity in turns:
            near: set[int] = set()
            for bucket in homes[entity]:
                place = bisect_left(bucket, entity)
                near.update(bucket[max(place - self.per_key, 0) : place + self.per_key + 1])
            nearest: dict[int, int] = {}
            for other in sorted(near, key=lambda other: (abs(other - entity), other)):
                nearest.setdefault(self.root(other), other)
            nearest.pop(self.root(entity), None)
            roots = list(nearest)
            if self.select == "largest":
                roots.sort(key=lambda root: -self.profiles[root].size)
            yield entity, [nearest[root] for root in roots]

    def _join(self, *both: int) -> None:
        large, small = sorted(map(self.root, both), key=lambda root: -self.profiles[root].size)
        self.profiles[large].absorb(self.profiles[small])
        self._parent[small] = large
