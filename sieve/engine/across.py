"""Merge the entities of many documents, by the merge passes that are marked `across`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import overload

from sieve.data.collection import Apart, Merge, Referent
from sieve.data.errors import SieveError, unknown
from sieve.data.result import Result
from sieve.engine.bans import Bans
from sieve.engine.candidates import Candidates
from sieve.engine.declarations import RULE
from sieve.engine.entity_matching import Decision, Partition
from sieve.engine.merging import MergePass, MergeSpec
from sieve.engine.passes import Context
from sieve.engine.rulings import Rulings
from sieve.engine.sightings import Sightings
from sieve.ruleset import loading
from sieve.ruleset.loading import Ruleset

_CLEAR = 2
"""How many times more keywords the closest candidate must share than the next."""
_DOMINANT = 4
"""Failing that, how many times more mentions one must have than the others together."""
_COMPARED = 5


class Referents(Sequence[Referent]):
    """The entities of some documents, the most mentioned first. Make one with `resolver.across`."""

    def __init__(
        self, results: Iterable[Result], context: Context, min_confidence: float = 0.0
    ) -> None:
        self._passes = _passes(context, min_confidence)
        bans = Bans(context.ruleset)
        sightings = Sightings(context.registry.namings, bans)
        for result in results:
            sightings.add(result)
        seen, profiles, self._sightings = [], [], []
        for each, profile, document in sightings.ordered():
            seen.append(each)
            profiles.append(profile)
            self._sightings.append(each.sighting._replace(number=document))
        self._rulings = Rulings(context.ruleset.knowledge, sightings.forms, bans)
        self._entities = Partition(profiles)
        self._merges: list[tuple[int, Merge]] = []
        for joined, to, phrase in self._rulings.apply(seen):
            self._join(joined, to, RULE, 1.0, (f"declared as {phrase!r}",))
        del seen, profiles
        for this in self._passes:
            self._run(this)
        self._roots, self._referents = self._assembled()

    def __len__(self) -> int:
        return len(self._referents)

    def __iter__(self) -> Iterator[Referent]:
        return iter(self._referents)

    @overload
    def __getitem__(self, index: int) -> Referent: ...

    @overload
    def __getitem__(self, index: slice) -> list[Referent]: ...

    def __getitem__(self, index: int | slice) -> Referent | list[Referent]:
        return self._referents[index]

    def named(self, name: str) -> list[Referent]:
        """The entities that have this name or alias, in any letter case."""
        wanted = " ".join(name.casefold().split())
        return [e for e in self if wanted in map(str.casefold, (e.name, *e.aliases))]

    def apart(self, first: Referent, second: Referent) -> Apart:
        """What keeps each pass from merging two of these entities, as they are now."""
        roots = {id(each): root for root, each in zip(self._roots, self, strict=True)}
        if id(first) not in roots or id(second) not in roots or first is second:
            raise SieveError("give two different entities of this collection")
        a, b = roots[id(first)], roots[id(second)]
        if veto := self._rulings.veto(a, b):
            return Apart(first, second, [(veto, "the ruleset declares them apart")])
        causes, profiles = [], self._entities.profiles
        for this in self._passes:
            ways = [w for w in ((a, b), (b, a)) if this.match.meets(profiles[w[0]], profiles[w[1]])]
            decisions = [self._decide(this, *way) for way in ways]
            if any(decision.outcome == "chosen" for decision in decisions):
                causes.append((this.name, "they fit, but so did another, or they didn't yet"))
            elif decisions:
                causes.append((this.name, f"fails {', '.join(decisions[0].causes)}"))
        return Apart(first, second, causes)

    def explain(self, *names: str) -> tuple[list[Referent], list[Apart]]:
        """The entities whose names hold these, and why the first few of them are apart."""
        found: dict[int, Referent] = {}
        compared: dict[int, Referent] = {}
        for name in names:
            if not (own := self._holding(name)):
                raise SieveError(unknown("entity", name, [each.name for each in self[:2000]]))
            found |= {id(each): each for each in own}
            compared |= {id(each): each for each in own[: max(_COMPARED // len(names), 1)]}
        pairs = combinations(compared.values(), 2)
        return list(found.values()), [self.apart(*pair) for pair in pairs]

    def _holding(self, name: str) -> list[Referent]:
        """Those of just this name, and then those with a name that has all its words."""
        exact, words = self.named(name), set(name.casefold().split())
        others = (
            each
            for each in self
            if any(words <= set(own.casefold().split()) for own in (each.name, *each.aliases))
        )
        return list({id(each): each for each in (*exact, *others)}.values()) if words else []

    def _decide(self, this: MergePass, entity: int, other: int) -> Decision:
        return self._entities.decide(entity, other, this.match, self._rulings.veto)

    def _run(self, this: MergePass) -> None:
        root, profiles, settings = self._entities.root, self._entities.profiles, this.settings
        live = [number for number in range(len(profiles)) if root(number) == number]
        for number, others in Candidates(profiles, root, settings.per_key)(live, this.match):
            if settings.select == "largest":
                others.sort(key=lambda other: -profiles[other].size)
            # Lazily, so that with `largest` each is judged against what has merged so far.
            decisions = (self._better(this, root(number), other) for other in others)
            fitting: Iterable[Decision] = (each for each in decisions if each.outcome == "chosen")
            if settings.select != "largest":
                fitting = fits = list(fitting)
                if len(fits) > 1:
                    fitting = () if settings.select == "only" else self._closest(root(number), fits)
            for each in fitting:
                joined, to = each.entity, each.other
                if to == root(number):
                    joined, to = to, joined
                self._join(joined, to, this.name, settings.confidence, each.causes)

    def _better(self, this: MergePass, entity: int, other: int) -> Decision:
        """Without a `lookup`, a pair meets only once, and so is tried both ways."""
        decision = self._decide(this, entity, other)
        if decision.outcome == "failed" and not this.match.lookup:
            return self._decide(this, other, entity)
        return decision

    def _closest(self, entity: int, fitting: list[Decision]) -> list[Decision]:
        """The one whose documents are clearly most like its own, or of those close the largest."""
        profiles, topic = self._entities.profiles, self._entities.profiles[entity].topic
        others = [profiles[each.entity + each.other - entity] for each in fitting]
        scores = [topic.overlap(o.topic).strength if topic and o.topic else 0.0 for o in others]
        close = [n for n, score in enumerate(scores) if _CLEAR * score + 0.5 >= max(scores)]
        best = max(close, key=lambda n: others[n].size)
        if others[best].size < _DOMINANT * sum(others[n].size for n in close if n != best):
            return []
        how = "closest" if len(close) == 1 else "by far the largest"
        return [fitting[best]._replace(causes=(*fitting[best].causes, f"{how} of {len(fitting)}"))]

    def _join(
        self, joined: int, to: int, rule: str, confidence: float | None, reasons: tuple[str, ...]
    ) -> None:
        self._entities.join(joined, to)
        self._rulings.join(joined, to)
        if self._merges and self._merges[-1][1].reasons == reasons:
            reasons = self._merges[-1][1].reasons  # One copy serves a run of like merges.
        merge = Merge(self._sightings[joined], self._sightings[to], rule, confidence, reasons)
        self._merges.append((to, merge))

    def _assembled(self) -> tuple[list[int], list[Referent]]:
        root = self._entities.root
        members: dict[int, list[int]] = {}
        merges: dict[int, list[Merge]] = {}
        for number in range(len(self._sightings)):
            members.setdefault(root(number), []).append(number)
        for number, merge in self._merges:
            merges.setdefault(root(number), []).append(merge)
        self._merges, made = [], {}
        while members:
            number, own = members.popitem()
            sightings = [self._sightings[n] for n in own]
            sightings.sort(key=lambda each: (str(each.document), each.number, each.offsets))
            made[number] = Referent.of(sightings, merges.pop(number, []))
            self._rulings.amend(number, made[number])
        profiles = self._entities.profiles
        roots = sorted(made, key=lambda number: (-profiles[number].size, made[number].name, number))
        return roots, [made[number] for number in roots]


def _passes(context: Context, min_confidence: float) -> list[MergePass]:
    """A ruleset that has never had such a pass goes by those of `default`."""
    specs = _specs(context.ruleset)
    written = (each for file in context.ruleset.sources for each in file.data.get("passes", ()))
    if not (specs or any(each.get("merge", {}).get("across") for each in written)):
        specs = _specs(loading.read("default", context.registry))
    if not 0 <= min_confidence <= 1:
        raise SieveError(f"min_confidence must lie between 0 and 1, not {min_confidence}")
    sure = (s for s in specs if s.merge.confidence is None or s.merge.confidence >= min_confidence)
    return [MergePass(spec, context) for spec in sure]


def _specs(ruleset: Ruleset) -> list[MergeSpec]:
    return [spec for _, spec in ruleset.passes if isinstance(spec, MergeSpec) and spec.merge.across]
