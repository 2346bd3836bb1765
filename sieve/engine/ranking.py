"""Ranked passes: a linear model scores each candidate against "new entity"."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np

from sieve.engine.logic import Compiler
from sieve.engine.pairs import Pairs
from sieve.engine.passes import Pass
from sieve.engine.state import Constraint, Link, State, Step, Verdict
from sieve.errors import SieveError
from sieve.learning.features import Features
from sieve.learning.model import Model
from sieve.learning.scorer import Scorer, Scores
from sieve.mentions import Mention

BLOCK = 200
"""Anaphors scored together: enough to hide NumPy's overhead, few enough to stay in cache."""
REASONS = 3


class RankPass(Pass):
    """Links to the best-scoring candidate that the constraints allow."""

    def __init__(
        self,
        spec: dict[str, Any],
        compiler: Compiler,
        shared: list[Constraint],
        rules: Sequence[dict[str, Any]],
    ) -> None:
        super().__init__(spec, compiler, shared)
        self.settings: dict[str, Any] = spec["rank"]
        self.threshold: float = self.settings.get("threshold", 0.0)
        self.features = Features(self.settings["features"], compiler, rules)
        self.reach = [compiler.matcher(spec) for spec in self.settings.get("reach", ())]
        if "reach" not in self.settings:
            self.reach = [matcher for matcher in self.features.matchers if matcher.indexed]
        for matcher in self.reach:
            if not matcher.indexed:
                raise SieveError(f"pass {self.name!r}: {matcher.name} has no index to `reach` by")

    @cached_property
    def scorer(self) -> Scorer:
        """The model's weights; a ruleset that is still to be trained has none."""
        if not self.settings.get("model"):
            raise SieveError(f"pass {self.name!r} has no `model`; make one with `sieve train`")
        return Model.read(Path(self.settings["model"])).scorer(self.features)

    def candidates(self, state: State) -> Iterator[Pairs]:
        """The pairs to score, a block of anaphors at a time."""
        mentions, anaphors = state.mentions, self.anaphors(state)
        size = len(mentions)
        cluster = np.array([cluster.mentions[0].index for cluster in state.cluster])
        indexes = [matcher.index(mentions, self.window.per_key) for matcher in self.reach]
        for first in range(0, len(anaphors), BLOCK):
            block = anaphors[first : first + BLOCK]
            own = np.array([anaphor.index for anaphor in block])
            start, end = np.array([self.window.bounds(anaphor) for anaphor in block]).T
            counts = np.maximum(end, own + 1) - start
            offsets = own * size + start - counts.cumsum() + counts
            codes = [np.repeat(offsets, counts) + np.arange(counts.sum())]
            for index in indexes:
                found = list(map(index, block))
                others = np.fromiter(chain.from_iterable(found), np.int64)
                codes.append(np.repeat(own * size, list(map(len, found))) + others)
            merged = np.sort(np.concatenate(codes), kind="stable")
            merged = merged[np.diff(merged, prepend=-1) != 0]
            pairs = Pairs(mentions, *np.divmod(merged, size), cluster)
            wanted = self.match.over(pairs)
            if self.antecedent:
                wanted = wanted & mentions.shared(self.antecedent.mask)[pairs.antecedent.index]
            wanted = wanted | pairs.new
            yield pairs if wanted.all() else pairs.subset(wanted)

    def run(self, state: State) -> None:
        constraints = state.constraints + self.constraints
        for pairs in self.candidates(state):
            scores = self.scorer.score(pairs)
            totals = scores.totals + self.threshold * pairs.new
            order = np.lexsort((-pairs.antecedent.index, -totals, pairs.anaphor.index))
            ranked, ranked_totals = pairs.antecedent.index[order], totals[order]
            reasons = scores.strongest(order[pairs.edges[:-1]], REASONS)
            anaphors = pairs.anaphor.index[pairs.edges[:-1]].tolist()
            rows = zip(anaphors, pairwise(pairs.edges.tolist()), reasons, strict=True)
            for anaphor, (start, end), why in rows:
                best = start
                while (other := ranked.item(best)) != anaphor:
                    if not state.veto(anaphor, other, constraints):
                        break
                    best += 1
                if anaphor in state.watched:
                    rows_ranked = order[start:end].tolist()
                    state.trace.append(self._account(state, pairs, scores, rows_ranked, other))
                if other == anaphor:
                    continue
                if best != start:
                    (why,) = scores.strongest(order[best : best + 1], REASONS)
                rival = best + 1
                while (third := ranked.item(rival)) != anaphor and (
                    state.cluster[third] is state.cluster[other]
                    or state.veto(anaphor, third, constraints)
                ):
                    rival += 1
                margin = round(ranked_totals.item(best) - ranked_totals.item(rival), 3)
                state.link(anaphor, Link(state.mentions[other], self.name, why, margin))

    def _account(
        self, state: State, pairs: Pairs, scores: Scores, rows: list[int], chosen: int
    ) -> Step:
        mentions = state.mentions
        anaphor: Mention = mentions[pairs.anaphor.index[rows[0]]]
        step = Step(self.name, anaphor)
        rival = "new entity" if chosen == anaphor.index else f"“{mentions[chosen].text}”"
        scored = pairs.antecedent.index[rows].tolist()
        for row, index in zip(rows, scored, strict=True):
            new = index == anaphor.index
            outcome, cause = ("chosen", "") if index == chosen else ("lost", f"to {rival}")
            veto = state.veto(anaphor.index, index, state.constraints + self.constraints)
            if veto and not new:
                outcome, cause = "vetoed", veto
            weights = scores.weights(row) + [("threshold", self.threshold)] * (new and self.threshold != 0)
            total = scores.totals.item(row) + self.threshold * new
            candidate = None if new else mentions[index]
            step.verdicts.append(Verdict(candidate, outcome, cause, total, weights))
        for index in sorted(set(range(anaphor.index)) - set(scored), reverse=True):
            beyond = Verdict(mentions[index], "out of reach", "the window")
            step.verdicts.append(self.rejection(anaphor, mentions[index]) or beyond)
        return step
