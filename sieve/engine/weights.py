"""Weights that a ruleset sets by hand, which add to a ranked pass's learned scores."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from sieve.engine.logic import Compiler
from sieve.engine.matchers import Matcher
from sieve.engine.pairs import Bools, Pairs
from sieve.engine.ranker.scorer import Scores
from sieve.ruleset.specs import HandWeight


@dataclass
class _Weighted(Scores):
    added: list[tuple[str, float, Bools]]

    def weights(self, row: int) -> list[tuple[str, float]]:
        own = [(name, amount) for name, amount, fitting in self.added if fitting[row]]
        return sorted(own + super().weights(row), key=lambda item: -abs(item[1]))


def _touched(spec: HandWeight, matcher: Matcher, pairs: Pairs) -> Bools:
    if spec.new_entity:
        return pairs.mentions.shared(spec.anaphor.mask)[pairs.anaphor.index]
    return matcher.over(pairs)


class HandWeights:
    """Training doesn't see them, so it doesn't learn to undo them."""

    def __init__(self, specs: Sequence[HandWeight], compiler: Compiler) -> None:
        self._weights = [(spec, compiler.described(f"weight {spec.name}", spec)) for spec in specs]
        self.raising = [
            (w, m) for w, m in self._weights if (w.add < 0 if w.new_entity else w.add > 0)
        ]
        """Those that speak for a link, or against having none."""

    def raised(self, pairs: Pairs) -> Bools:
        """The pairs that one of them makes likelier."""
        return np.logical_or.reduce([_touched(*weight, pairs) for weight in self.raising])

    def added_to(self, scores: Scores, pairs: Pairs) -> Scores:
        if not self._weights:
            return scores
        totals, added = scores.totals.copy(), []
        for spec, matcher in self._weights:
            fitting = _touched(spec, matcher, pairs)
            fitting = fitting & pairs.new if spec.new_entity else fitting
            totals[fitting] += spec.add
            added.append((matcher.name, spec.add, fitting))
        return _Weighted(**dict[str, Any](vars(scores), totals=totals, added=added))
