"""Mask the attention heads and feed-forward units that the loss depends on least."""

from dataclasses import dataclass

import torch
from torch import Tensor

from sieve_encoder.training.network import Network

KINDS = "kept_heads", "kept_units"
LEAST = 0.125
"""The share of each layer's heads and units that always stays."""


@dataclass(frozen=True)
class Pruning:
    """The `share` to remove from the layers with adapters, and the part of the run that does it.

    The first third of that part only watches. Then a few more go at each step.
    """

    share: float = 0.0
    start: float = 0.0
    end: float = 0.0


class Pruner:
    """Weighs each by the size of its mask's gradient, summed over the steps."""

    def __init__(self, network: Network, plan: Pruning) -> None:
        self.plan = plan
        named = network.named_buffers() if plan.share else ()
        self.masks = {name: mask for name, mask in named if name.endswith(KINDS)}
        self.worth = {f"{name} worth": torch.zeros_like(mask) for name, mask in self.masks.items()}

    def step(self, done: float) -> None:
        """To be called after each backward pass, with the part of the run that is `done`."""
        plan, started = self.plan, False
        for mask, worth in zip(self.masks.values(), self.worth.values(), strict=True):
            if started := mask.grad is not None:
                worth += mask.grad.abs()
            mask.grad = None
            mask.requires_grad_(plan.start <= done < plan.end)
        if started and (due := 1.5 * (done - plan.start) / (plan.end - plan.start) - 0.5) > 0:
            for kind in KINDS:
                names = [name for name in self.masks if name.endswith(kind)]
                worths = torch.stack([self.worth[f"{name} worth"] for name in names])
                _cut([self.masks[name].data for name in names], worths, plan.share * min(due, 1))


def _cut(masks: list[Tensor], worths: Tensor, share: float) -> None:
    """What has gone stays so."""
    worths[torch.stack(masks) == 0] = -1
    worths.scatter_(1, worths.topk(max(int(LEAST * worths.shape[1]), 1)).indices, torch.inf)
    kept = worths.flatten().argsort().argsort().view_as(worths) >= round(share * worths.numel())
    for mask, own in zip(masks, kept, strict=True):
        mask *= own
