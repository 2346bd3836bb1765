"""A BERT or RoBERTa transformer, with optional low-rank adapters. Training and export share it."""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sieve_encoder.atoms import SHAPES
from sieve_encoder.pretrained import ADAPTER_SCALE
from sieve_encoder.settings import POSITIONS, Settings


class Pieces(NamedTuple):
    """Windows of word pieces, packed into rows of equal length."""

    ids: Tensor
    shapes: Tensor
    positions: Tensor
    first: Tensor
    """Each atom's first piece, counted through all rows."""
    last: Tensor
    windows: Tensor | None = None
    """Each piece's window, where a row may hold several."""


class Adapted(nn.Linear):
    """A linear layer whose weight is `weight + ADAPTER_SCALE * b @ a` if it has a rank."""

    def __init__(self, inputs: int, outputs: int, rank: int) -> None:
        super().__init__(inputs, outputs)
        self.rank = rank
        if rank:
            self.a = nn.Parameter(torch.randn(rank, inputs) / (3 * inputs) ** 0.5)
            self.b = nn.Parameter(torch.zeros(outputs, rank))

    def reset_parameters(self) -> None:
        """Leave the weights unset, since they always come from a file."""

    def forward(self, values: Tensor) -> Tensor:
        plain = super().forward(values)
        if not self.rank:
            return plain
        return torch.addmm(plain, functional.linear(values, self.a), self.b.T, alpha=ADAPTER_SCALE)


class Layer(nn.Module):
    """Self-attention and a feed-forward step, each normalised after its residual sum."""

    def __init__(self, size: int, heads: int, rank: int) -> None:
        super().__init__()
        self.heads, self.width = heads, size // heads
        self.query, self.key, self.value, self.mix = (Adapted(size, size, rank) for _ in range(4))
        self.widen, self.narrow = Adapted(size, 4 * size, rank), Adapted(4 * size, size, rank)
        self.mixed, self.narrowed = nn.LayerNorm(size), nn.LayerNorm(size)
        self.dropout = nn.Dropout(0)

    def forward(self, hidden: Tensor, rows: int, mask: Tensor | None) -> Tensor:
        read = hidden if mask is None else hidden.to(mask.dtype)  # Once, not for each product.
        query, key, value = (
            project(read).view(rows, -1, self.heads, self.width).transpose(1, 2)
            for project in (self.query, self.key, self.value)
        )
        scale = self.width**-0.5
        if mask is not None and mask.is_cpu:  # There, torch's fused kernel takes twice as long.
            context = ((query * scale) @ key.transpose(2, 3)).add_(mask).softmax(3) @ value
        else:
            context = functional.scaled_dot_product_attention(query, key, value, mask, scale=scale)
        context = context.transpose(1, 2).reshape(-1, self.heads * self.width)
        hidden = self.mixed(hidden + self.dropout(self.mix(context)))
        wide = functional.gelu(self.widen(hidden))
        return self.narrowed(hidden + self.dropout(self.narrow(wide)))


class Transformer(nn.Module):
    """The pretrained part of the network."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        base, self.frozen = settings.base, settings.frozen
        self.words = nn.Embedding.from_pretrained(torch.empty(base.vocabulary, base.size), False)
        self.positions = nn.Embedding(POSITIONS, base.size)
        self.norm = nn.LayerNorm(base.size)
        self.layers = nn.ModuleList(
            Layer(base.size, base.heads, settings.rank * (depth >= settings.frozen))
            for depth in range(settings.layers)
        )
        self.shapes = nn.Embedding.from_pretrained(torch.zeros(SHAPES, base.size), False)
        for name, parameter in self.named_parameters():
            parameter.requires_grad_(not (settings.rank and is_pretrained(name)))

    def forward(self, pieces: Pieces) -> Tensor:
        """A vector for each piece, rows end to end."""
        rows, mask = 1, None
        if pieces.windows is not None:
            rows = len(pieces.windows)
            apart = pieces.windows[:, None, :, None] != pieces.windows[:, None, None, :]
            device = apart.device.type
            half = torch.is_autocast_enabled(device)
            mask = apart.to(torch.get_autocast_dtype(device) if half else torch.float32) * -1e4
        hidden = self.norm(self.words(pieces.ids) + self.positions(pieces.positions))
        for depth, layer in enumerate(self.layers):
            if depth == self.frozen:
                hidden = hidden + self.shapes(pieces.shapes)
            hidden = layer(hidden, rows, mask)
        return hidden


def is_pretrained(name: str) -> bool:
    """Whether the base model has this weight of a `Transformer`."""
    return name != "shapes.weight" and not name.endswith((".a", ".b"))
