"""Compare two rulesets on one corpus."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from sieve.scoring import metrics
from sieve.scoring.evaluation import Evaluation, Judged, Outcome

RESAMPLES = 1000
CHANGES = ("won", "lost", "wrong link added", "wrong link removed")


class Change(NamedTuple):
    """A mention whose link is better or worse under the second ruleset."""

    outcome: Outcome
    kind: str
    link: Judged


def changes(first: Evaluation, second: Evaluation) -> Iterator[Change]:
    """Right links won and lost, and wrong links that came or went without such a change."""
    for before, after in zip(first.outcomes, second.outcomes, strict=True):
        old, new = ({link.anaphor: link for link in outcome.links} for outcome in (before, after))
        for span in sorted(old.keys() | new.keys()):
            was, now = old.get(span), new.get(span)
            if now and now.right and not (was and was.right):
                yield Change(after, CHANGES[0], now)
            elif was and was.right and not (now and now.right):
                yield Change(after, CHANGES[1], was)
            elif now and not was:
                yield Change(after, CHANGES[2], now)
            elif was and not now:
                yield Change(after, CHANGES[3], was)


def interval(
    first: Evaluation, second: Evaluation, metric: str, seed: int = 0
) -> tuple[float, float]:
    """The 95% paired bootstrap interval, over documents, of the second's gain."""
    size = len(first.outcomes)
    draws = np.random.default_rng(seed).integers(size, size=(RESAMPLES, size))
    if metric in (*metrics.METRICS, "conll"):
        tables = [np.array([o.counts for o in each.outcomes]) for each in (first, second)]
        found = [
            [metrics.headline(metrics.scores(t[draw].sum(0)), metric) for t in tables]
            for draw in draws
        ]
    else:
        found = [
            [
                Evaluation([each.outcomes[n] for n in draw], {}, each.resolver).headline(metric)
                for each in (first, second)
            ]
            for draw in draws
        ]
    low, high = np.percentile(np.diff(found), [2.5, 97.5])
    return float(low), float(high)
