"""Round after round, propose changes from one part of a corpus and confirm them on another."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import count
from math import log2
from typing import TypeVar

import numpy as np

from sieve.data.errors import SieveError
from sieve.engine.logic import Compiler
from sieve.resolver import Resolver
from sieve.ruleset.examples import examples
from sieve.ruleset.extending import Written
from sieve.scoring import metrics
from sieve.workbench.suggesting import plans, trials
from sieve.workbench.suggesting.beam import Reals
from sieve.workbench.suggesting.conditions import Inventory
from sieve.workbench.suggesting.corpus import Corpus
from sieve.workbench.suggesting.plans import Plan
from sieve.workbench.suggesting.proposals import Proposal, Proposer
from sieve.workbench.suggesting.table import Table
from sieve.workbench.suggesting.trials import Part, Run, Variant

Item = TypeVar("Item")
LEAST_GAIN = 0.0005
"""A change that gains less isn't worth reading."""
TRIALS = 8
"""The proposals that the engine tries in a round."""
PATIENCE = 3
"""The search ends after this many rounds in a row that kept nothing."""
STALE = 0.3
"""A proposal waits a round if this share of its mentions has just been changed by another."""
MINOR = 0.15
"""It waits, too, if it promises less than this share of what the round's first success did."""
EARLY_VETO = 4
"""A veto would bind the passes that are still to be found. So until a round has kept nothing,
it must promise this many times what the best new pass does."""


class OutOfTime(Exception):
    pass


@dataclass(frozen=True)
class Standing:
    """A plan, and what the engine makes of it."""

    plan: Plan
    variant: Variant
    searched: list[Run]
    checked: list[Run]


class Search:
    """`plan` is the best so far at any moment, so the search can be broken off."""

    def __init__(
        self,
        resolver: Resolver,
        corpus: Corpus,
        *,
        metric: str | None,
        most: int,
        without: Collection[str],
        seed: int,
        deadline: float,
        say: Callable[[str], None],
    ) -> None:
        """`deadline` is a time by `time.monotonic`."""
        self._resolver, self._most, self._without = resolver, most, without
        self._deadline, self._say, self._track = deadline, say, corpus.searched.track
        self._random, self._compiler = np.random.default_rng(seed), Compiler(resolver.registry)
        self._searched = Part(resolver, corpus.searched)
        self._checked = Part(resolver, corpus.checked)
        self.full = False
        """Whether the search ended for want of room."""
        variant = Variant(resolver, {}, self._compiler)
        runs = (list(part.runs(variant)) for part in (self._searched, self._checked))
        self._now = Standing((), variant, *runs)
        own = (
            (each, resolver.annotate(each.text)) for each in examples(resolver.ruleset.sources[-1])
        )
        self._examples = [(each, text) for each, text in own if not each.faults(resolver(text))]
        offered = trials.scores(self._now.checked)
        self.metric = metric or ("conll" if "conll" in offered else next(iter(offered)))
        self._score(self._now.checked)

    @property
    def plan(self) -> Plan:
        return self._now.plan

    def _score(self, *runs: list[Run]) -> float:
        return metrics.headline(trials.scores(run for part in runs for run in part), self.metric)

    def _in_time(self, items: Iterable[Item]) -> Iterator[Item]:
        for item in items:
            if time.monotonic() > self._deadline:
                raise OutOfTime
            yield item

    def run(self) -> None:
        """Search until nothing more is found. Raises `OutOfTime` at the deadline."""
        texts, base = self._searched.texts, self._resolver
        mentions = [mention for text in texts for mention in text.mentions]
        if not mentions:
            raise SieveError("the annotator finds no mention in these documents")
        inventory = Inventory(self._resolver.registry, mentions, self._without)
        table = Table(
            texts,
            self._now.searched,
            self._now.variant.context,
            inventory,
            lambda items, label: self._in_time(self._track(items, label)),
        )
        for name, cause in table.unusable.items():
            self._say(f"Leaving out {name}: {cause}")
        size = len(table.of_pairs) + len(table.of_anaphors)
        start = self._score(self._now.searched, self._now.checked)
        self._say(f"Searching {size} conditions over {len(mentions):,} mentions, from {start:.2%}.")
        hope, tried, idle = np.ones(len(mentions), np.float32), set[object](), 0
        stalled = False
        for round in count():
            now = self._now
            proposer = Proposer(
                table, inventory, base, now.plan, now.variant, now.searched, self._random
            )
            found = self._in_time(proposer.all(round, hope))
            useful = [p for p in found if p.gain > 0 and len(p.plan) <= self._most]
            best = max((p.gain for p in useful if p.changed.kind == "pass"), default=0)
            floor = 0 if stalled else EARLY_VETO * best
            useful = [p for p in useful if p.changed.kind != "forbid" or p.gain > floor]
            self._round(sorted(useful, key=lambda proposal: -proposal.gain), hope, tried)
            idle = idle + 1 if self._now is now else 0
            stalled |= idle > 0
            if idle == PATIENCE:
                break
        self.full = len(self.plan) == self._most
        self._prune()

    def _round(self, proposals: list[Proposal], hope: Reals, tried: set[object]) -> None:
        """Try the best. All were made for the round's first plan, so each is carried over."""
        first, changed, left = self.plan, np.zeros(len(hope), np.bool_), TRIALS
        names, floor = set[str](), 0.0
        for proposal in proposals:
            new, rows = proposal.changed, proposal.rows
            # What failed gets another trial once it promises twice as much.
            what = frozenset(new.conditions), new.kind, new.kind == "pass" or new.name
            key = *what, int(log2(proposal.gain + 1))
            plan = plans.carried(proposal.plan, first, self.plan)
            if key in tried or new.name in names or changed[rows].sum() > STALE * len(rows):
                continue
            if not left or proposal.gain < floor or len(plan) > self._most:
                continue
            left -= 1
            if self._adopt(plan, LEAST_GAIN):
                changed[rows], floor = True, floor or MINOR * proposal.gain
                names.add(new.name)
                verb = "Amended" if len(proposal.plan) == len(first) else "Found"
                self._report(f"{verb} {new.kind} {new.name}")
            else:
                tried.add(key)
                hope[rows] *= 0.8

    def _prune(self) -> None:
        """Take back the suggestions that later ones have made needless."""
        for each in self.plan[::-1]:
            rest = tuple(other for other in self.plan if other is not each)
            if rest and self._adopt(rest, -LEAST_GAIN / 2):
                self._report(f"Took back {each.kind} {each.name}")

    def _report(self, event: str) -> None:
        self._say(f"{event}: {self._score(self._now.searched, self._now.checked):.2%}")

    def _adopt(self, plan: Plan, least: float) -> bool:
        """Take a plan that gains `least` in all. If that is above 0, the checked part must gain."""
        now, resolver = self._now, self._resolver
        changes = plans.changes(plan, resolver)
        variant = Variant(resolver, changes, self._compiler)
        shared = variant.shared(now.variant)
        checked = list(self._in_time(self._checked.runs(variant, now.checked, shared)))
        gain = self._score(checked) - self._score(now.checked)
        if gain <= (0 if least > 0 else 4 * least):
            return False
        searched = list(self._in_time(self._searched.runs(variant, now.searched, shared)))
        if self._score(searched, checked) - self._score(now.searched, now.checked) < least:
            return False
        if self._breaks_an_example(changes):
            return False
        self._now = Standing(plan, variant, searched, checked)
        return True

    def _breaks_an_example(self, changes: Written) -> bool:
        changed = self._resolver.changed(changes)
        for example, document in self._examples:
            if example.faults(changed(document)):
                self._say(f"Passing over a gain that would break the example “{example.text}”")
                return True
        return False
