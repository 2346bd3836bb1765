"""One example passed through the network: what losses and predictions both start from."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import torch
from torch import Tensor

from sieve.plugin import Span
from sieve_encoder import pairs, spans
from sieve_encoder.atoms import Ints, Window
from sieve_encoder.training.examples import Example
from sieve_encoder.training.network import NEVER, Network

NEAR = 56
ALIKE = 12
"""A mention's candidates are the `NEAR` last ones and `ALIKE` earlier ones that share a head."""


class Reading:
    """An example with its windows and their atoms' vectors."""

    def __init__(
        self, network: Network, example: Example, windows: list[Window], vectors: list[Tensor]
    ) -> None:
        self.network, self.example, self.windows, self.vectors = network, example, windows, vectors

    @cached_property
    def span_scores(self) -> list[Tensor]:
        """For each window, scores by channel, first atom and last atom."""
        found = []
        for vectors in self.vectors:
            square = vectors.new_ones(len(vectors), len(vectors), dtype=torch.bool)
            band = square.triu().tril(spans.LONGEST - 1)
            found.append(torch.where(band, self.network.spans(vectors), NEVER))
        return found

    def mentions(self, scheme: str, threshold: float) -> dict[Span, float]:
        """The predicted mentions with their log-odds."""
        found = {}
        for window, scores in zip(self.windows, self.span_scores, strict=True):
            own = spans.scheme_scores(scores.detach().cpu().numpy(), scheme)
            for start, end in spans.choose(own, threshold):
                found[window.start + start, window.start + end] = float(own[start, end - 1])
        return found

    def describe(self, mentions: Sequence[Span], scheme: str) -> tuple[Tensor, ...]:
        """The mentions' vectors, type scores and gender scores."""
        tensor = self.network.tensor
        inputs = torch.cat(self.vectors), tensor(mentions), tensor([pairs.SCHEMES.index(scheme)])
        return tuple(self.network.mention(*inputs))

    def rank(
        self, mentions: Sequence[Span], vectors: Tensor, both_ways: bool = False
    ) -> tuple[Ints, Tensor]:
        """Each mention's candidates (-1 for none) and their scores; column 0 is "new entity"."""
        table = pairs.describe(self.example.atoms, mentions)
        index = np.arange(len(mentions))
        if both_ways:
            candidates = np.where(index == index[:, None], -1, index)
        else:
            head, words = table[:, -2], table[:, -1]
            alike = np.tril(head[:, None] & words == head[:, None], -NEAR - 1)
            far = -np.sort(-np.where(alike, index, -1), axis=1)[:, :ALIKE]
            candidates = np.hstack([np.maximum(index[:, None] - np.arange(1, NEAR + 1), -1), far])
        candidates = np.hstack([np.full((len(index), 1), -1), candidates])
        rows, columns = np.nonzero(candidates >= 0)
        others = candidates[rows, columns]
        later, earlier = np.maximum(rows, others), np.minimum(rows, others)
        inputs = map(self.network.tensor, (later, earlier, pairs.compare(table, later, earlier)))
        scores = torch.full(candidates.shape, NEVER, device=vectors.device)
        scores[:, 0] = 0
        scores[rows, columns] = self.network.pair(vectors, *inputs)
        return candidates, scores
