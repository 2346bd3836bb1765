"""Write a checkpoint as an encoder's folder, and recover one from such a folder."""

import warnings
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from sieve_encoder import graphs, pairs
from sieve_encoder.runtime import Encoder
from sieve_encoder.settings import ADAPTERS, GRAPHS, SETTINGS, TOKENIZER
from sieve_encoder.training import feed
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.examples import Example
from sieve_encoder.training.loop import fixed_batches
from sieve_encoder.training.network import PAIR, Network
from sieve_encoder.training.sampling import Corpora
from sieve_encoder.training.transformer import Adapted, Pieces


class _Part(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network


class Words(_Part):
    """One window's pieces to atoms' vectors, boundaries, tags, heads, labels and span scores."""

    def forward(
        self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor, given: Tensor
    ) -> tuple[Tensor, ...]:
        network = self.network
        atoms = network.encode(Pieces(pieces, shapes, torch.arange(pieces.shape[0]), first, last))
        starts = (given > 0) | ((given < 0) & (network.boundary(atoms) > 0))
        word = starts[:, 0]
        starts = torch.stack([word, starts[:, 1] & (word | (given[:, 1] > 0))], 1)
        heads = network.head_scores(atoms, starts).argmax(1)
        tags, deps = network.tag(atoms).argmax(1), network.dep_scores(atoms, heads).argmax(1)
        return atoms, starts, tags, heads, deps, network.span_scores(atoms)


class Mentions(_Part):
    """Spans to vectors, and to the probabilities of types and genders."""

    def forward(self, atoms: Tensor, spans: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        vectors, types, genders = self.network.mention(atoms, spans, scheme)
        return vectors.half(), types.softmax(1), genders.softmax(1)


class Pairs(_Part):
    """Mentions' vectors and pairs' flags to scores."""

    def forward(self, vectors: Tensor, later: Tensor, earlier: Tensor, flags: Tensor) -> Tensor:
        return self.network.pair(vectors, later, earlier, flags)


def _trace(network: Network, folder: Path) -> None:
    """Write the graphs with an input in the place of each weight."""
    some, size = torch.arange(1, 6), network.settings.base.size
    words = {"pieces": torch.arange(7), "shapes": torch.arange(7), "first": some, "last": some + 0}
    spans = {"atoms": torch.ones(5, size), "spans": torch.tensor([[0, 1], [1, 3]])}
    scored = {"vectors": torch.ones(7, 4 * PAIR).half(), "later": some, "earlier": some - 1}
    parts = (
        (Words, words | {"given": torch.ones(5, 2).long()}),
        (Mentions, spans | {"scheme": some[:1]}),
        (Pairs, scored | {"flags": torch.ones(5, pairs.WIDTH).bool()}),
    )
    for graph, (part, inputs) in zip(GRAPHS, parts, strict=True):
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            torch.onnx.export(
                part(network).eval(),
                tuple(inputs.values()),
                folder / f"{graph}.onnx",
                input_names=list(inputs),
                dynamic_axes={name: {0: f"{name}_count"} for name in inputs},
                opset_version=20,
                export_params=False,
                keep_initializers_as_inputs=True,
                do_constant_folding=False,
                dynamo=False,
            )


@torch.no_grad()
def _spreads(own: Checkpoint, sample: Sequence[Example]) -> dict[str, Tensor]:
    """For each of the transformer's matrices, how far each input stands out on a sample.

    All inputs of a product share one int8 scale, and a transformer has a few that dwarf the rest.
    Moving part of their size into the weights halves the rounding error.
    """
    peaks: dict[str, Tensor] = {}

    def note(name: str, module: nn.Module, inputs: tuple[Tensor]) -> None:
        peak = inputs[0].abs().amax(0).float()
        peaks[name] = peak.maximum(peaks.get(name, peak))

    with ExitStack() as hooks:
        for name, module in own.network.named_modules():
            if isinstance(module, Adapted) and not name.endswith("mix"):
                hooks.enter_context(module.register_forward_pre_hook(partial(note, name)))
        for batch in fixed_batches(own, sample, 1000):
            with feed.precision():
                own.network.eval().encode(batch.pieces[0])
    return {
        f"{name}.weight{graphs.SPREAD}": ((peak / peak.quantile(0.98)).clamp(min=1) ** 0.7).half()
        for name, peak in peaks.items()
    }


def write(own: Checkpoint, corpora: Corpora, folder: Path) -> None:
    """With adapters, the graphs stay without weights; without, the folder is ready to run.

    The `corpora` are like the text that the encoder will read.
    """
    firsts = (e for corpus in corpora.values() for e in corpus[: 1 + 16 // len(corpora)])
    sample = [example.crop(0, min(len(example.atoms.forms), 150)) for example in firsts]
    settings, spreads = own.network.settings, _spreads(own, sample)
    folder.mkdir(parents=True, exist_ok=True)
    _trace(Network(replace(settings, rank=0)), folder)
    if settings.rank:
        own.write(folder / ADAPTERS, spreads)
    else:
        state = {
            k: v.float().cpu().numpy() for k, v in (own.network.state_dict() | spreads).items()
        }
        for path in (folder / f"{graph}.onnx" for graph in GRAPHS):
            graphs.fill(path, state.__getitem__, state, path)
        own.tokenizer.save(str(folder / TOKENIZER), pretty=False)
    (folder / SETTINGS).write_text(settings.dump(), "utf-8")


def recover(encoder: Encoder, base: Path | None = None) -> Checkpoint:
    """The network to go on from. Weights that a graph holds as int8 come back rounded."""
    folder = encoder.folder
    if encoder.settings.rank:
        return Checkpoint.of(encoder.settings, load_file(folder / ADAPTERS), folder=base)
    found = (item for graph in GRAPHS for item in graphs.weights(folder / f"{graph}.onnx"))
    weights = {name: torch.tensor(values) for name, values in found}
    return Checkpoint.of(encoder.settings, weights, encoder.tokenizer)
