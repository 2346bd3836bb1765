"""The network: a transformer with heads for words, spans, mentions and pairs."""

from collections.abc import Mapping
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from sieve_encoder import pairs
from sieve_encoder.settings import GENDERS, POSITIONS, TYPES, Settings
from sieve_encoder.spans import CHANNELS, LONGEST
from sieve_encoder.training.transformer import Pieces, Transformer, is_pretrained

PAIR = 128
NEVER = -1e4


class Grid(NamedTuple):
    """Atoms set out in rows, a window never split, so that each is scored against its row."""

    atoms: Tensor
    """The atom in each cell."""
    row: Tensor
    """Each atom's row."""
    column: Tensor
    window: Tensor
    """Each atom's window; one more item, -1, stands for an empty cell's."""

    @property
    def neighbours(self) -> Tensor:
        """For each atom, the atoms of its row."""
        return self.atoms[self.row]

    @property
    def together(self) -> Tensor:
        """Which of the `neighbours` are in the atom's own window."""
        return self.window[self.neighbours] == self.window[:-1, None]


class Pointer(nn.Module):
    """Scores ordered pairs of atoms, with rotary positions and a bias by distance."""

    turns: Tensor

    def __init__(self, size: int, channels: int, rank: int) -> None:
        super().__init__()
        self.channels, self.rank = channels, rank
        self.hidden = nn.Linear(size, 384)
        self.project = nn.Linear(384, 2 * channels * rank)
        self.distance = nn.Parameter(torch.zeros(channels, 2 * LONGEST + 1))
        angles = torch.arange(POSITIONS)[:, None] * 1000.0 ** -torch.linspace(0, 1.3, rank // 2)
        self.register_buffer("turns", torch.stack([angles.cos(), angles.sin()]), persistent=False)

    def forward(self, atoms: Tensor, grid: Grid | None) -> Tensor:
        """Scores by channel, atom and column, less the bias. With no grid, one row holds all."""
        projected = self.project(self.hidden(atoms).relu()).float() / 2
        x, y = projected.view(-1, 2 * self.channels, self.rank).transpose(0, 1).chunk(2, -1)
        cos, sin = self.turns[:, grid.column if grid else slice(atoms.shape[0])].unbind()
        turned = torch.cat([x * cos - y * sin, x * sin + y * cos], -1)
        if grid:
            turned = turned.index_select(1, grid.atoms.flatten().clamp(max=len(atoms) - 1))
            turned = turned.unflatten(1, grid.atoms.shape)
        left, right = turned.chunk(2)
        scores = (left @ right.transpose(-1, -2)).float()
        if not grid:
            return scores
        return scores.flatten(1, 2).index_select(1, grid.row * grid.atoms.shape[1] + grid.column)


class MentionHead(nn.Module):
    """A vector, a type and a gender for each span."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.attend = nn.Linear(size, 1)
        self.hidden = nn.Linear(3 * size, size)
        self.width = nn.Embedding.from_pretrained(torch.zeros(17, size), freeze=False)
        self.scheme = nn.Embedding.from_pretrained(torch.zeros(3, size), freeze=False)
        self.dropout = nn.Dropout(0)
        self.vector = nn.Linear(size, 4 * PAIR)
        self.kind = nn.Linear(size, len(TYPES))
        self.gender = nn.Linear(size, len(GENDERS))

    def forward(self, atoms: Tensor, spans: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        start, end = spans[:, 0], spans[:, 1]
        position = torch.arange(atoms.shape[0], device=atoms.device)
        inside = (position >= start[:, None]) & (position < end[:, None])
        weights = torch.where(inside, self.attend(atoms).float().T, NEVER).softmax(-1)
        edges = atoms.index_select(0, start), atoms.index_select(0, end - 1)
        hidden = self.hidden(torch.cat([*edges, weights @ atoms], -1))
        hidden = hidden + self.width((end - start).clamp(max=16)) + self.scheme(scheme)
        hidden = self.dropout(functional.gelu(hidden))
        return self.vector(hidden).float(), self.kind(hidden).float(), self.gender(hidden).float()


class PairHead(nn.Module):
    """The log-odds of an antecedent against a new entity."""

    def __init__(self) -> None:
        super().__init__()
        self.product = nn.Linear(PAIR, PAIR, bias=False)
        self.flags = nn.Linear(pairs.WIDTH, PAIR)
        self.direct = nn.Linear(pairs.WIDTH, 1)
        self.score = nn.Linear(PAIR, 1)

    def forward(self, vectors: Tensor, later: Tensor, earlier: Tensor, flags: Tensor) -> Tensor:
        own, key, other, query = (part.contiguous() for part in vectors.float().chunk(4, -1))
        product = key.index_select(0, later) * query.index_select(0, earlier)
        flags = flags.float()
        hidden = own.index_select(0, later) + other.index_select(0, earlier)
        hidden = (hidden + self.product(product) + self.flags(flags)).relu()
        linear = 3 * self.direct(flags).float() + product.sum(-1, keepdim=True) / 4
        return (self.score(hidden).float() + linear)[:, 0]


class Network(nn.Module):
    """Everything that is trained."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self.settings, size = settings, settings.base.size
        self.base = Transformer(settings)
        self.norm = nn.LayerNorm(size)
        self.dropout = nn.Dropout(0)
        self.boundary = nn.Linear(size, 2)
        self.tag = nn.Linear(size, len(settings.tags))
        self.arcs = Pointer(size, 1, 128)
        self.dep = nn.Sequential(
            nn.Linear(2 * size, 192), nn.ReLU(), nn.Linear(192, len(settings.deps))
        )
        self.spans = Pointer(size, len(CHANNELS), 64)
        self.spans.distance.data.fill_(-1.5)
        self.mention = MentionHead(size)
        self.pair = PairHead()

    def encode(self, pieces: Pieces) -> Tensor:
        """A vector for each atom, from its first and last pieces."""
        hidden = self.base(pieces)
        both = hidden.index_select(0, pieces.first) + hidden.index_select(0, pieces.last)
        return self.dropout(self.norm(both))

    def head_scores(self, atoms: Tensor, starts: Tensor, grid: Grid | None = None) -> Tensor:
        """For each atom, the score of each column as its head: a word of its own sentence."""
        word, sentence = starts[:, 0], starts[:, 1].long().cumsum(0)
        scores = self.arcs(atoms, grid)[0]
        columns = torch.arange(scores.shape[1], device=scores.device)
        if grid:
            others = grid.neighbours.clamp(max=len(atoms) - 1)
            allowed = grid.together & word[others] & (sentence[others] == sentence[:, None])
        else:
            allowed = word & (sentence == sentence[:, None])
        own = grid.column if grid else columns
        offsets = (columns - columns[:, None]).clamp(-LONGEST, LONGEST) + LONGEST
        bias = (4 * self.arcs.distance[0]).index_select(0, offsets.flatten()).view_as(offsets)
        return torch.where(allowed, scores + (bias.index_select(0, own) if grid else bias), NEVER)

    def dep_scores(self, atoms: Tensor, heads: Tensor) -> Tensor:
        """Scores for the label of each atom's arc to the given head."""
        return self.dep(torch.cat([atoms, atoms.index_select(0, heads)], -1)).float()

    def span_scores(self, atoms: Tensor, grid: Grid | None = None) -> Tensor:
        """Log-odds by channel, first atom, and length less one. No span leaves its window."""
        scores = self.spans(atoms, grid)
        width = scores.shape[2]
        own = grid.column if grid else torch.arange(width, device=scores.device)
        last = own[:, None] + torch.arange(LONGEST, device=scores.device)
        inside = last < width
        last = torch.where(inside, last, 0)
        if grid:
            inside = inside & grid.together.gather(1, last)
        band = scores.gather(2, last.expand(len(CHANNELS), -1, -1))
        return torch.where(inside, band + 4 * self.spans.distance[:, None, LONGEST:-1], NEVER)

    def set_dropout(self, rate: float) -> None:
        """The mention head, which has the fewest examples for its size, drops twice as much."""
        for module in self.modules():
            if isinstance(module, nn.Dropout):
                module.p = rate
        self.mention.dropout.p = 2 * rate

    def stretch(self, origin: Mapping[str, Tensor], factor: float) -> None:
        """Multiply how far each trained weight lies from its `origin`."""
        for name, weight in self.named_parameters():
            if weight.requires_grad:
                weight.data.lerp_(origin[name], 1 - factor)

    def own_weights(self) -> dict[str, Tensor]:
        """The weights that a file must hold: all but those that stay as the base has them."""
        return {
            name: value
            for name, value in self.state_dict().items()
            if not (self.settings.rank and name.startswith("base.") and is_pretrained(name[5:]))
        }
