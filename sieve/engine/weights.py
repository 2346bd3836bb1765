"""Weights that a ruleset sets by hand, which add to a ranked pass's learned scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sieve.engine.logic import Compiler
from sieve.engine.pairs import Bools, Pairs
from sieve.engine.ranker.scorer import Scores
from sieve.ruleset.specs import HandWeight


@dataclass
class _Weighted(Scores):
    added: list[tuple[str, float, Bools]]

    def weights(self, row: int) -> list[tuple[str, float]]:
        own = [(name, amount) for name, amount, fitting in self.added if fitting[row]]
        return sorted(own + super().weights(row), key=lambda item: -abs(item[1]))


class HandWeights:
    """Training doesn't see them, so it doesn't learn to undo them."""

    def __init__(self, specs: Sequence[HandWeight], compiler: Compiler) -> None:
        self._weights = [(spec, compiler.described(f"weight {spec.name}", spec)) for spec in specs]

    def added_to(self, scores: Scores, pairs: Pairs) -> Scores:
        if not self._weights:
            return scores
        totals, added = scores.totals.copy(), []
        for spec, matcher in self._weights:
            if spec.new_entity:
                fitting = pairs.new & pairs.mentions.shared(spec.anaphor.mask)[pairs.anaphor.index]
            else:
                fitting = matcher.over(pairs)
            totals[fitting] += spec.add
            added.append((matcher.name, spec.add, fitting))
        return _Weighted(**dict[str, Any](vars(scores), totals=totals, added=added))
