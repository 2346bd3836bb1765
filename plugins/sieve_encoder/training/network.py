"""The network: a pretrained transformer with heads for words, spans, mentions and pairs."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

from sieve_encoder import pairs
from sieve_encoder.atoms import SHAPES, Window
from sieve_encoder.spans import CHANNELS, LONGEST
from sieve_encoder.training.examples import GENDERS, TYPES

PAIR = 128
NEVER = -1e4


class PooledDropout(nn.Module):
    """Dropout that cuts its mask from a pool: drawing one afresh is a tenth of a CPU step."""

    pool: Tensor

    def __init__(self, rate: float) -> None:
        super().__init__()
        self.register_buffer("pool", (torch.rand(1 << 23) >= rate) / (1 - rate), persistent=False)

    def forward(self, values: Tensor) -> Tensor:
        if not self.training:
            return values
        start = int(torch.randint(len(self.pool) - values.numel(), ()))
        return values * self.pool[start : start + values.numel()].view(values.shape)


class Pointer(nn.Module):
    """Scores every ordered pair of atoms, with rotary positions and a bias by distance."""

    angles: Tensor

    def __init__(self, size: int, channels: int, rank: int) -> None:
        super().__init__()
        self.channels, self.rank = channels, rank
        self.hidden = nn.Linear(size, 384)
        self.project = nn.Linear(384, 2 * channels * rank)
        self.distance = nn.Parameter(torch.zeros(channels, 2 * LONGEST + 1))
        speeds = 1000.0 ** -torch.linspace(0, 1.3, rank // 2)
        self.register_buffer("angles", torch.arange(512)[:, None] * speeds, persistent=False)

    def products(self, atoms: Tensor) -> Tensor:
        """The part of the scores that depends on the atoms."""
        projected = self.project(self.hidden(atoms).relu()).float() / 2
        x, y = projected.view(-1, 2 * self.channels, self.rank).transpose(0, 1).chunk(2, -1)
        cos, sin = self.angles.cos()[: atoms.shape[0]], self.angles.sin()[: atoms.shape[0]]
        left, right = torch.cat([x * cos - y * sin, x * sin + y * cos], -1).chunk(2)
        return (left @ right.transpose(1, 2)).float()

    def bias(self, size: int) -> Tensor:
        """The part that depends only on their distance."""
        position = torch.arange(size, device=self.distance.device)
        offset = (position[None] - position[:, None]).clamp(-LONGEST, LONGEST) + LONGEST
        return 4 * self.distance[:, offset]

    def forward(self, atoms: Tensor) -> Tensor:
        return self.products(atoms) + self.bias(len(atoms))


class MentionHead(nn.Module):
    """A vector, a type and a gender for each span."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.attend = nn.Linear(size, 1)
        self.hidden = nn.Linear(3 * size, size)
        self.width = nn.Embedding.from_pretrained(torch.zeros(17, size), freeze=False)
        self.scheme = nn.Embedding.from_pretrained(torch.zeros(3, size), freeze=False)
        self.vector = nn.Linear(size, 4 * PAIR)
        self.kind = nn.Linear(size, len(TYPES))
        self.gender = nn.Linear(size, len(GENDERS))

    def forward(self, atoms: Tensor, spans: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        start, end = spans[:, 0], spans[:, 1]
        position = torch.arange(atoms.shape[0], device=atoms.device)
        inside = (position >= start[:, None]) & (position < end[:, None])
        weights = torch.where(inside, self.attend(atoms).float().T, NEVER).softmax(-1)
        hidden = self.hidden(torch.cat([atoms[start], atoms[end - 1], weights @ atoms], -1))
        hidden = hidden + self.width((end - start).clamp(max=16)) + self.scheme(scheme)
        hidden = functional.dropout(functional.gelu(hidden), 0.2, self.training)
        return self.vector(hidden), self.kind(hidden), self.gender(hidden)


class PairHead(nn.Module):
    """The log-odds of an antecedent against a new entity."""

    def __init__(self) -> None:
        super().__init__()
        self.product = nn.Linear(PAIR, PAIR, bias=False)
        self.flags = nn.Linear(pairs.WIDTH, PAIR)
        self.direct = nn.Linear(pairs.WIDTH, 1)
        self.score = nn.Linear(PAIR, 1)

    def forward(self, vectors: Tensor, later: Tensor, earlier: Tensor, flags: Tensor) -> Tensor:
        own, key, other, query = (part.contiguous() for part in vectors.chunk(4, -1))
        product = key.index_select(0, later) * query.index_select(0, earlier)
        flags = flags.to(vectors.dtype)
        hidden = own.index_select(0, later) + other.index_select(0, earlier)
        hidden = (hidden + self.product(product) + self.flags(flags)).relu()
        linear = 3 * self.direct(flags).float() + product.sum(-1, keepdim=True).float() / 4
        return (self.score(hidden).float() + linear)[:, 0]


class Network(nn.Module):
    """Everything that is trained. `base` names a BERT or RoBERTa model."""

    def __init__(self, base: str, tags: list[str], deps: list[str], frozen: int = 0) -> None:
        super().__init__()
        self.settings = {"base": base, "tags": tags, "deps": deps, "frozen": frozen}
        self.tags, self.deps, self.frozen = tags, deps, frozen
        self.base = AutoModel.from_pretrained(base, add_pooling_layer=False, dtype=torch.float32)
        self.base.embeddings.word_embeddings.requires_grad_(False)
        if frozen:
            self.base.embeddings.requires_grad_(False)
            self.base.encoder.layer[:frozen].requires_grad_(False)
        self.dropout = self.base.embeddings.dropout = PooledDropout(0.1)
        for layer in self.base.encoder.layer:
            layer.attention.output.dropout = layer.output.dropout = self.dropout
        size = self.base.config.hidden_size
        self.shape = nn.Embedding.from_pretrained(torch.zeros(SHAPES, size), freeze=False)
        self.norm = nn.LayerNorm(size)
        self.boundary = nn.Linear(size, 2)
        self.tag = nn.Linear(size, len(tags))
        self.arcs = Pointer(size, 1, 128)
        self.dep = nn.Sequential(nn.Linear(2 * size, 192), nn.ReLU(), nn.Linear(192, len(deps)))
        self.spans = Pointer(size, len(CHANNELS), 64)
        self.spans.distance.data.fill_(-1.5)
        self.mention = MentionHead(size)
        self.pair = PairHead()

    def tensor(self, values: object) -> Tensor:
        """`values` on the network's device."""
        return torch.as_tensor(values, device=self.shape.weight.device)

    def encode(self, windows: Sequence[Window]) -> list[Tensor]:
        """A vector for each atom of each window."""
        lengths = [len(window.pieces) for window in windows]
        embedded = [self.base.embeddings(self.tensor(window.pieces)[None])[0] for window in windows]
        shapes = torch.cat([self.tensor(window.shapes) for window in windows])
        # CPU kernels are compiled for each size of matrix, so round the size up to reuse them.
        spare = 1 + (-len(shapes) - 1) % 32
        lengths.append(spare)
        hidden = functional.pad(torch.cat(embedded), (0, 0, 0, spare))
        for depth, layer in enumerate(self.base.encoder.layer):
            if depth == self.frozen:
                hidden = hidden + self.shape(functional.pad(shapes, (0, spare)))
            own = layer.attention.self
            parts = [project(hidden).split(lengths) for project in (own.query, own.key, own.value)]
            context = torch.cat([self.attend(*window) for window in zip(*parts, strict=True)])
            hidden = layer.attention.output(context, hidden)
            hidden = layer.output(layer.intermediate(hidden), hidden)
        return [
            self.pool(part, self.tensor(window.first), self.tensor(window.last))
            for part, window in zip(hidden.split(lengths), windows, strict=False)
        ]

    def pool(self, pieces: Tensor, first: Tensor, last: Tensor) -> Tensor:
        """Atoms' vectors from their first and last pieces."""
        return self.dropout(self.norm(pieces[first] + pieces[last]))

    def attend(self, query: Tensor, key: Tensor, value: Tensor) -> Tensor:
        """Self-attention within one window."""
        config = self.base.config
        size = config.hidden_size // config.num_attention_heads
        query, key, value = (
            x.view(-1, config.num_attention_heads, size) for x in (query, key, value)
        )
        weights = (query.transpose(0, 1) * size**-0.5 @ key.permute(1, 2, 0)).softmax(-1)
        return (weights @ value.transpose(0, 1)).transpose(0, 1).reshape(-1, config.hidden_size)
