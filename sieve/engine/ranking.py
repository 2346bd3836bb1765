"""Ranked passes: a linear model scores each candidate against "new entity"."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby, pairwise
from math import exp, log
from operator import itemgetter
from pathlib import Path
from typing import Any

import numpy as np

from sieve.data.clusters import Cluster
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.engine.linking import AntecedentPass
from sieve.engine.matchers import Matcher
from sieve.engine.pairs import Pairs
from sieve.engine.passes import Context
from sieve.engine.ranker.features import Features
from sieve.engine.ranker.model import Model
from sieve.engine.ranker.scorer import Scorer, Scores
from sieve.engine.state import Link, Scored, State, Step, Verdict
from sieve.engine.weights import HandWeights
from sieve.engine.windows import in_reach
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import RankSpec

BLOCK = 200
"""Anaphors scored together: enough to hide NumPy's overhead, few enough to stay in cache."""
SCORES = "pair_score", "score"
"""The last reason of a ranked link that no condition sets apart, with that feature or without."""
FAINT = 3
"""A candidate this many times `pooling` below "new entity" is too faint to count."""
Option = tuple[int, int, int, float]
"""A pair's row, anaphor, antecedent and score."""
Choice = tuple[float, int, int]
"""An entity's score, the row of its best pair, and that pair's antecedent."""


class RankPass(AntecedentPass):
    """Links each mention to the candidate that a trained model scores best."""

    kind, Spec = "rank", RankSpec

    def __init__(self, spec: RankSpec, context: Context) -> None:
        super().__init__(spec, context)
        self.settings = spec.rank
        self.threshold, self.pooling = spec.rank.threshold, spec.rank.pooling
        self.weights = HandWeights(spec.rank.weights, context.compiler)
        self.favoured = [matcher for each, matcher in self.weights.raising if not each.new_entity]
        """The hand-set weights that speak for a link."""
        self.skip = spec.rank.skip if self.threshold >= 0 else None
        self.features = Features(spec.rank.features, context.compiler, context.ruleset.rules)
        if spec.rank.reach is None:
            self.reach = [matcher for matcher in self.features.matchers if matcher.indexed]
        else:
            self.reach = list(map(context.compiler.matcher, spec.rank.reach))
        for matcher in self.reach:
            if not matcher.indexed:
                raise SieveError(f"pass {self.name!r}: {matcher.name} has no index to `reach` by")

    @cached_property
    def scorer(self) -> Scorer:
        """The model's weights; a ruleset that is still to be trained has none."""
        if not (path := self.settings.model):
            raise SieveError(f"pass {self.name!r} has no `model`; make one with `sieve train`")
        model = Model.read(Path(path))
        if model.origin and path not in self.context.ruleset.shipped:
            model.check_origin(self.context.annotator.origin)
        return model.scorer(self.features)

    def check(self) -> None:
        _ = self.scorer

    def save(self, path: Path) -> None:
        """Write the present weights as a model file."""
        Model.of(self.scorer, self.context.annotator.origin).write(path)

    def rewarded(self) -> list[Matcher]:
        """The matchers among its features whose weights add up to more than nothing."""
        space, totals = self.scorer.space, defaultdict[str, float](float)
        for template, (start, end) in zip(space.templates, pairwise(space.starts), strict=True):
            for atom in template:
                totals[atom] += float(self.scorer.weights[start:end].sum())
        return [matcher for matcher in self.features.matchers if totals[matcher.name] > 0]

    def candidates(self, state: State, skip: Filter | None = None) -> Iterator[Pairs]:
        """The pairs to score, a block of anaphors at a time. Training has no mentions to `skip`."""
        mentions, anaphors = state.mentions, self.anaphors(state)
        if skip and not self.weights.raising:
            skipped = mentions.shared(skip.mask).tolist()
            anaphors = [m for m in anaphors if not skipped[m.index] or m.index in state.watched]
        cluster = np.array([cluster.first.index for cluster in state.cluster])
        indexes = [matcher.index(mentions, self.window.per_key) for matcher in self.reach]
        for first in range(0, len(anaphors), BLOCK):
            block = anaphors[first : first + BLOCK]
            pairs = Pairs(mentions, *in_reach(self.window, indexes, block), cluster)
            yield self._wanted(pairs, skip)

    def _wanted(self, pairs: Pairs, skip: Filter | None) -> Pairs:
        shared = pairs.mentions.shared
        if skip:
            skipped = shared(skip.mask)
            wanted = ~(skipped[pairs.anaphor.index] | skipped[pairs.antecedent.index])
            if self.weights.raising:
                wanted |= self.weights.raised(pairs)
            pairs = pairs.subset(wanted | pairs.new)
        wanted = self.match.over(pairs)
        if self.antecedent:
            wanted = wanted & shared(self.antecedent.mask)[pairs.antecedent.index]
        wanted = wanted | pairs.new
        return pairs if wanted.all() else pairs.subset(wanted)

    def rejection(self, anaphor: Mention, candidate: Mention) -> Verdict | None:
        verdict = super().rejection(anaphor, candidate)
        if not verdict and self.skip and any(map(self.skip.accepts, (anaphor, candidate))):
            return Verdict(candidate, "filtered", "the pass's skip")
        return verdict

    def run(self, state: State) -> None:
        constraints = state.constraints + self.constraints
        reasons = (SCORES["pair_score" not in self.features.atoms],)
        counts = np.zeros(len(state.mentions) + 1, np.int64)
        antecedents, scored = bytearray(), bytearray()  # Joining arrays would hold them twice.
        for pairs in self.candidates(state, self.skip):
            scores = self.weights.added_to(self.scorer.score(pairs), pairs)
            totals = scores.totals + np.float32(self.threshold) * pairs.new
            counts[pairs.anaphor.index[pairs.new] + 1] = np.diff(pairs.edges)
            antecedents += pairs.antecedent.index.astype(np.int32).tobytes()
            scored += totals.astype(np.float32).tobytes()
            floors = np.repeat(totals[pairs.new], np.diff(pairs.edges)) - FAINT * self.pooling
            heard = totals >= floors
            if not state.watched:  # One that has only "new entity" left needs no decision.
                contested = np.add.reduceat(heard, pairs.edges[:-1], dtype=np.int64) > 1
                heard &= np.repeat(contested, np.diff(pairs.edges))
            rows = np.flatnonzero(heard)
            rows = rows[np.lexsort((-rows, -totals[rows], pairs.anaphor.index[rows]))]
            columns = pairs.anaphor.index, pairs.antecedent.index, totals
            table = zip(rows.tolist(), *(column[rows].tolist() for column in columns), strict=True)
            for anaphor, options in groupby(table, itemgetter(1)):
                entities = self._entities(state, options)
                allowed = (
                    entity
                    for entity in entities
                    if entity[2] == anaphor or not state.veto(anaphor, entity[2], constraints)
                )
                score, _, other = next(allowed)
                if anaphor in state.watched:
                    step = self._account(state, pairs, scores, entities, anaphor, other)
                    state.trace.append(step)
                if other != anaphor:
                    second, _, index = next(allowed)
                    rival = None if index == anaphor else state.mentions[index]
                    margin = round(score - second, 3)
                    link = Link(state.mentions[other], self.name, reasons, margin, rival, "model")
                    state.link(anaphor, link)
        if scored:
            kept = np.frombuffer(antecedents, np.int32), np.frombuffer(scored, np.float32)
            state.scored[self.name] = Scored(counts.cumsum(), *kept)

    def _entities(self, state: State, options: Iterable[Option]) -> list[Choice]:
        """The entities of one anaphor's candidates, the best first.

        With `pooling`, an entity scores the soft maximum of its mentions, not just their best.
        """
        found: dict[Cluster | None, list[Any]] = {}
        for row, anaphor, other, total in options:
            cluster = None if other == anaphor else state.cluster[other]
            if entry := found.get(cluster):
                entry[1] += exp((total - entry[0]) / self.pooling) if self.pooling else 0
            else:
                found[cluster] = [total, 1.0, row, other]
        scored = [(top + self.pooling * log(mass), row, n) for top, mass, row, n in found.values()]
        return sorted(scored, key=itemgetter(0), reverse=True)

    def _account(
        self,
        state: State,
        pairs: Pairs,
        scores: Scores,
        entities: list[Choice],
        own: int,
        chosen: int,
    ) -> Step:
        """An entity's best candidate bears the entity's score, so the scores show why it won."""
        mentions, anaphor = state.mentions, state.mentions[own]
        pooled = {row: score for score, row, index in entities if index != own}
        step = Step(self.name, anaphor)
        rival = "new entity" if chosen == own else f"“{mentions[chosen].text}”"
        rows = np.flatnonzero(pairs.anaphor.index == own)[::-1].tolist()
        scored = pairs.antecedent.index[rows].tolist()
        for row, index in zip(rows, scored, strict=True):
            outcome, cause = ("chosen", "") if index == chosen else ("lost", f"{rival} won")
            weights, total = scores.weights(row), scores.totals.item(row)
            if pooled.get(row, total) > total:
                weights, total = [("pooling", pooled[row] - total), *weights], pooled[row]
            if index == own:
                weights += [("threshold", self.threshold)] if self.threshold else []
                total += self.threshold
            elif veto := self.veto(state, own, index):
                outcome, cause = "vetoed", veto
            elif index != chosen and state.cluster[index] is state.cluster[chosen]:
                outcome, cause = "same entity", ""
            candidate = None if index == own else mentions[index]
            step.verdicts.append(Verdict(candidate, outcome, cause, total, weights))
        step.verdicts.sort(key=lambda verdict: -(verdict.score or 0))
        for index in sorted(set(range(own)) - set(scored), reverse=True):
            beyond = Verdict(mentions[index], "out of reach", "the window")
            step.verdicts.append(self.rejection(anaphor, mentions[index]) or beyond)
        return step
