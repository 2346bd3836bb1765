"""The ranking learners. Each yields, for every epoch, its weights and its count of errors."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from sieve.engine.ranker.atoms import Reals
from sieve.ruleset.specs import Ranking
from sieve.training.instances import Instance

Epochs = Iterator[tuple[Reals, int]]


def _losses(settings: Ranking, **defaults: float) -> dict[str, float]:
    return defaults | {
        name: loss for name, loss in vars(settings.losses).items() if loss is not None
    }


def _costs(instance: Instance, losses: dict[str, float]) -> Reals:
    if instance.right[instance.new]:
        costs = np.full(len(instance.right), losses["false_anaphor"], np.float32)
    else:
        costs = np.full(len(instance.right), losses["wrong_link"], np.float32)
        costs[instance.new] = losses["false_new"]
    costs[instance.right] = 0
    return costs


def perceptron(
    instances: Sequence[Instance], weights: Reals, settings: Ranking, random: Random
) -> Epochs:
    """The averaged perceptron, which updates until a right choice wins by the wrong one's loss."""
    losses = _losses(settings, false_anaphor=1.0, false_new=2.0, wrong_link=1.0)
    rate, latent = 0.02 if settings.rate is None else settings.rate, settings.latent
    work = [(instance, _costs(instance, losses)) for instance in instances]
    # The average over all steps is the weights less each update's share of the time before it.
    weights, late, step = weights.copy(), np.zeros(len(weights)), 0
    while True:
        random.shuffle(work)
        errors = 0
        for instance, costs in work:
            scores = instance.scores(weights)
            wrong = int((scores + costs).argmax())
            if not instance.right[wrong]:
                errors += not instance.right[scores.argmax()]
                merit = scores if latent else np.arange(len(scores))  # The last is the nearest.
                right = int(np.where(instance.right, merit, -np.inf).argmax())
                for row, size in (right, rate), (wrong, -rate):
                    features, values = instance.row(row)
                    weights[features] += size * values
                    late[features] += size * step * values
                weights[0] = late[0] = 0
            step += 1
        yield (weights - late / step).astype(np.float32), errors


def loglinear(
    instances: Sequence[Instance], weights: Reals, settings: Ranking, random: Random
) -> Epochs:
    """Softmax with the losses as margins, summed over right antecedents, trained by AdaGrad."""
    losses = _losses(settings, false_anaphor=0.1, false_new=3.0, wrong_link=1.0)
    rate = 0.1 if settings.rate is None else settings.rate
    work = [(instance, _costs(instance, losses)) for instance in instances]
    weights, squares, gradient = weights.copy(), np.ones_like(weights), np.zeros_like(weights)
    while True:
        random.shuffle(work)
        errors = 0
        for instance, costs in work:
            scores = instance.scores(weights)
            errors += not instance.right[scores.argmax()]
            pull = _softmax(np.where(instance.right, scores, -np.inf)) - _softmax(scores + costs)
            shares = np.repeat(pull, np.diff(instance.starts))
            felt = abs(shares) > 1e-3
            features = instance.features[felt].astype(np.intp)
            np.add.at(
                gradient,
                features,
                (shares if instance.values is None else shares * instance.values)[felt],
            )
            moved = gradient[features]
            squares[features] += moved * moved
            weights[features] += rate * moved / np.sqrt(squares[features])
            gradient[features] = weights[0] = 0
        yield weights.copy(), errors


def _softmax(scores: Reals) -> Reals:
    powers = np.exp(scores - scores.max())
    return powers / powers.sum()
