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

Selection = Literal["largest", "nearest", "closest", "only"]
Test = Callable[[Profile, Profile], object]
Keys = Callable[[Profile], Iterable[Hashable]]
Veto = Callable[[int, int], str | None]


class EntityMatcher:
    """An entity matcher, or `all`, `any` or `not` over some."""

    def __init__(self, call: Call, registry: Registry) -> None:
        self._call = call
        self._parts = [EntityMatcher(part, registry) for part in call.parts]
        self.keys: Keys | None = None
        """If it has an index: two entities that match share one of these."""
        self.lookup: tuple[Keys, Keys] | None = None
        """A sharper index: of two that match, the first seeks a key that the other offers."""
        indexed = [part for part in self._parts if part.keys]
        if call.name not in LOGIC:
            rule = registry.rule("entity matcher", call.name)
            self._test, self.keys = _leaf(rule, call)
            self.lookup = rule.marks.get("lookup")
        elif call.name == "any" and len(indexed) == len(self._parts):
            self.keys = _either([part.keys for part in indexed if part.keys])
            if len(lookups := [part.lookup for part in indexed if part.lookup]) == len(indexed):
                seeks, offers = zip(*lookups, strict=True)
                self.lookup = _either(seeks), _either(offers)
        elif call.name not in ("any", "not") and indexed:
            self.keys, self.lookup = indexed[0].keys, indexed[0].lookup

    def meets(self, entity: Profile, other: Profile) -> bool:
        """Whether the index of a collection makes the other a candidate."""
        seeks, offers = self.lookup or (self.keys, self.keys)
        return bool(seeks and offers and not set(seeks(entity)).isdisjoint(offers(other)))

    def judge(self, entity: Profile, other: Profile) -> tuple[bool, tuple[str, ...]]:
        """Whether they match, with the names of what holds or of what fails.

        A matcher that holds may return its evidence as a string, which then follows its name.
        """
        name, own = self._call.name, (self._call.label,)
        if name not in LOGIC:
            found = self._test(entity, other)
            return bool(found), (f"{name}: {found}",) if found and type(found) is str else own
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


def _either(indexes: Sequence[Keys]) -> Keys:
    return lambda one: [(n, key) for n, keys in enumerate(indexes) for key in keys(one)]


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


class Partition:
    """Profiles that take each other in as they merge."""

    def __init__(self, profiles: Sequence[Profile]) -> None:
        self.profiles, self._parent = list(profiles), list(range(len(profiles)))

    def root(self, number: int) -> int:
        """The place of the profile that now stands for this one."""
        parent = self._parent
        while parent[number] != number:
            parent[number] = parent[parent[number]]
            number = parent[number]
        return number

    def decide(self, entity: int, other: int, match: EntityMatcher, veto: Veto) -> Decision:
        """Whether two entities, as they are now, could merge."""
        holds, names = match.judge(
            self.profiles[self.root(entity)], self.profiles[self.root(other)]
        )
        if not holds:
            return Decision(entity, other, "failed", names)
        if cause := veto(entity, other):
            return Decision(entity, other, "vetoed", (cause,))
        return Decision(entity, other, "chosen", names)

    def join(self, joined: int, to: int) -> None:
        """Both must be roots."""
        self.profiles[to].absorb(self.profiles[joined])
        self._parent[joined], self.profiles[joined] = to, self.profiles[to]


@dataclass
class Merger:
    """One round over the profiles of a document, in text order."""

    profiles: Sequence[Profile]
    match: EntityMatcher
    select: Selection = "largest"
    per_key: int = 20
    veto: Veto = lambda entity, other: None

    def __post_init__(self) -> None:
        self._entities = Partition(self.profiles)
        self.root = self._entities.root

    def decide(self, entity: int, other: int) -> Decision:
        return self._entities.decide(entity, other, self.match, self.veto)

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
        self._entities.join(small, large)
