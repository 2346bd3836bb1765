"""Train one ranked pass of a ruleset."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from random import Random

import numpy as np

from sieve.data.errors import SieveError, unknown
from sieve.engine.ranker.model import Model
from sieve.engine.ranker.scorer import Scorer
from sieve.engine.ranking import RankPass
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench, Evaluation
from sieve.training import instances, learners, stumps


@dataclass
class Epoch:
    """The model after one epoch, and how it did."""

    scorer: Scorer
    errors: int
    dev: Evaluation | None


def ranked_pass(resolver: Resolver, name: str | None = None) -> RankPass:
    """The ranked pass of this name, or the last one."""
    ranked = {each.name: each for each in resolver.passes if isinstance(each, RankPass)}
    if not ranked:
        raise SieveError(f"ruleset {resolver.ruleset.name} has no pass with `rank`")
    if name and name not in ranked:
        raise SieveError(unknown("ranked pass", name, ranked))
    return ranked[name] if name else list(ranked.values())[-1]


def epochs(ranked: RankPass) -> int:
    """How many epochs `train` yields; boosting is done in one."""
    return 1 if ranked.settings.learner == "stumps" else ranked.settings.epochs


def train(
    resolver: Resolver,
    ranked: RankPass,
    bench: Bench,
    dev: Bench | None = None,
    *,
    start: Model | None = None,
    seed: int = 0,
) -> Iterator[Epoch]:
    """Each epoch in turn. The pass is left with the latest weights."""
    settings = ranked.settings
    space, weights, found = instances.collect(resolver, ranked, bench, start)
    if not found or space.size == 1:
        raise SieveError(f"pass {ranked.name!r} has no candidates with features in these documents")
    learner = settings.learner
    if learner == "stumps":
        learned = iter([stumps.boost(found, space, seed)])
    else:
        learned = getattr(learners, learner)(found, weights, settings, Random(seed))
    for weights, errors in islice(learned, epochs(ranked)):
        ranked.scorer = Scorer(space, weights)
        yield Epoch(ranked.scorer, errors, dev.evaluate(resolver) if dev else None)


def classification(resolver: Resolver, ranked: RankPass, bench: Bench) -> dict[str, float]:
    """Precision and recall on links, with each pair judged alone against "new entity"."""
    both = found = wanted = 0
    for pairs, right in instances.labelled_pairs(resolver, ranked, bench):
        totals = ranked.scorer.score(pairs).totals
        linked = totals > np.repeat(totals[pairs.new], np.diff(pairs.edges))
        both, found = both + int((linked & right).sum()), found + int(linked.sum())
        wanted += int((right & ~pairs.new).sum())
    return {"precision": both / (found or 1), "recall": both / (wanted or 1)}


def strongest(scorer: Scorer, count: int) -> list[tuple[str, float]]:
    """The largest weights in size, by name."""
    order = np.argsort(-abs(scorer.weights), kind="stable")[:count].tolist()
    return [(scorer.space.name(n), float(scorer.weights[n])) for n in order if scorer.weights[n]]
