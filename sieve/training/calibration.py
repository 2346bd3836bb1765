"""Fit a confidence model on a resolver's links in labelled documents."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sieve.data.errors import SieveError
from sieve.engine.confidence import ConfidenceModel, general
from sieve.engine.evidence import GROUPS, PRONOUN
from sieve.engine.ranker.model import Model
from sieve.engine.ranking import RankPass
from sieve.resolver import Resolver
from sieve.ruleset import paths
from sieve.ruleset.loading import Ruleset
from sieve.scoring import alignment
from sieve.scoring.evaluation import Bench
from sieve.scoring.metrics import owners
from sieve.scoring.rewriting import Chains
from sieve.training import fitting

STIFFNESS = 6.0
"""How firmly each weight is held to the general model's, so that a few documents do no harm."""
FEW = 3
"""Mentions of one cluster are right or wrong together, so past this many they count for less."""
STEPS = 12


class Example(NamedTuple):
    """One mention's inputs, and whether it refers to what its representative does."""

    group: str
    inputs: dict[str, float]
    right: bool
    weight: float
    rule: str | None


def own_model(ruleset: Ruleset) -> Path | None:
    """The confidence model that the ruleset's own file has, and doesn't just inherit."""
    own = ruleset.sources[-1]
    named = paths.confidence(own.data, own.path.parent).get("model")
    return Path(str(ruleset.confidence.model)) if named else None


def examples(resolver: Resolver, bench: Bench) -> Iterator[Example]:
    """A third-person pronoun is judged as rewriting is scored, any other mention by its chain."""
    rows = zip(bench.samples, bench.keys, bench.documents(resolver), strict=True)
    for sample, key, document in bench.track(list(rows), "Calibrating"):
        state, entity, last = resolver.run(document), owners(key), bench.setting.last(sample)
        chains, spans = Chains(state, key, resolver), [m.span for m in state.mentions]
        moved = alignment.by_head(document, resolver.head, entity, spans, {}, {})
        judged = None if sample.judged is None else sample.judged.intersection(chains.nameable)
        found = list(resolver.confidence.evidence(state, learning=True))
        sizes = Counter((each.representative, each.group) for each in found)
        for mention, best, group, inputs, _ in found:
            if (last and mention.span > last) or not (judged is None or mention.span in judged):
                continue
            ours, theirs = (entity.get(moved.get(m.span, m.span)) for m in (mention, best))
            together = ours is not None and ours == theirs
            right = chains.fits(mention, best) if group.startswith(PRONOUN) else together
            link, weight = state.links.get(mention.index), min(1, FEW / sizes[best, group]) ** 0.5
            yield Example(group, inputs, right, weight, link.rule if link else None)


def crossed(
    resolver: Resolver, ranked: RankPass, bench: Bench, start: Model | None, seed: int
) -> list[Example]:
    """Examples from each half of the documents, with the ranker trained on the other half.

    On the documents that it has learned from, a ranker is right far too often.
    """
    kept, found = ranked.scorer, list[Example]()
    for half in (0, 1) if len(bench.samples) > 1 else ():
        taught, held = bench.part(slice(half, None, 2)), bench.part(slice(1 - half, None, 2))
        with suppress(SieveError):  # A half may have nothing to learn from.
            deque(fitting.train(resolver, ranked, taught, start=start, seed=seed), 0)
            found += examples(resolver, held)
    ranked.scorer = kept
    return found


def fit(found: Sequence[Example], prior: ConfidenceModel | None = None) -> ConfidenceModel:
    """The likeliest weights near the prior's, which by default is the general model."""
    start, weights = (prior or general()).weights, {}
    for group in GROUPS:
        if own := [example for example in found if example.group == group]:
            weights[group] = _regress(own, start.get(group, {}))
    return ConfidenceModel(weights, sorted({e.rule for e in found if e.rule}) or None)


def _regress(found: Sequence[Example], prior: Mapping[str, float]) -> dict[str, float]:
    """Logistic regression with a Gaussian prior, by Newton's method with bounded steps."""
    names = sorted({*prior, *(name for example in found for name in example.inputs)})
    rows = [[example.inputs.get(name, 0.0) for name in names] for example in found]
    table = np.array(rows).reshape(len(found), len(names))
    right, counts = np.array([e.right for e in found]), np.array([e.weight for e in found])
    start = np.array([prior.get(name, 0.0) for name in names])
    weights = start.copy()
    for _ in range(STEPS):
        chances = (1 + np.tanh(table @ weights / 2)) / 2
        slope = table.T @ (counts * (chances - right)) + STIFFNESS * (weights - start)
        curve = (table.T * (counts * chances * (1 - chances))) @ table
        step = np.linalg.solve(curve + STIFFNESS * np.eye(len(names)), slope)
        weights -= step / max(1, 2 * abs(step).max(initial=0))
    return {name: w for name, w in zip(names, weights.round(3).tolist(), strict=True) if w}
