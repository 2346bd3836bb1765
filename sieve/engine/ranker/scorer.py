"""Score pairs with a weight for each feature, and name the weights behind a score."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Pairs
from sieve.engine.ranker.atoms import Reals
from sieve.engine.ranker.space import Space


@dataclass
class Scores:
    """For each template and pair, the feature and what it adds to the pair's total."""

    space: Space
    features: NDArray[np.int32]
    shares: Reals
    totals: Reals

    def weights(self, row: int) -> list[tuple[str, float]]:
        """Every feature of one pair with its share, largest in size first."""
        found = zip(self.features[:, row].tolist(), self.shares[:, row].tolist(), strict=True)
        named = [(self.space.name(feature), share) for feature, share in found if share]
        return sorted(named, key=lambda item: -abs(item[1]))


@dataclass
class Scorer:
    """A linear model."""

    space: Space
    weights: Reals

    def score(self, pairs: Pairs) -> Scores:
        encoded = self.space.alphabet.encode(pairs)
        features = self.space.features(encoded)
        shares = self.space.scale(self.weights.take(features, mode="wrap"), encoded)
        return Scores(self.space, features, shares, shares.sum(0))
