"""Export a checkpoint as the int8 ONNX graphs that the annotator runs."""

import argparse
import json
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import onnx
import torch
from onnxruntime.quantization import QuantType, quantize_dynamic
from sklearn.cluster import MiniBatchKMeans
from torch import Tensor, nn

from sieve_encoder import pairs
from sieve_encoder.atoms import WINDOW
from sieve_encoder.spans import LONGEST
from sieve_encoder.training import checkpoint
from sieve_encoder.training.examples import GENDERS, TYPES
from sieve_encoder.training.network import NEVER, PAIR, Network

WORD_CLUSTERS = 200


class _FastGelu(torch.autograd.Function):
    """Traces as onnxruntime's quick approximation of GELU."""

    @staticmethod
    def forward(context: Any, values: Tensor) -> Tensor:
        return nn.functional.gelu(values, approximate="tanh")

    @staticmethod
    def symbolic(graph: Any, values: Any) -> Any:
        return graph.op("com.microsoft::FastGelu", values).setType(values.type())


class Words(nn.Module):
    """Pieces to atoms' vectors, boundaries, tags, heads, labels and span scores."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network
        band = torch.ones(WINDOW, WINDOW, dtype=torch.bool).triu().tril(LONGEST - 1)
        self.arc_bias = network.arcs.bias(WINDOW).detach()
        self.span_bias = torch.where(band, network.spans.bias(WINDOW).detach(), NEVER)

    def encode(self, pieces: Tensor, shapes: Tensor) -> Tensor:
        base = self.network.base
        own = base.embeddings
        hidden = own.word_embeddings(pieces) + own.position_embeddings.weight[: pieces.shape[0]]
        hidden = own.LayerNorm(hidden + own.token_type_embeddings.weight[0])
        hidden = hidden + self.network.shape(shapes)
        # Measured: onnxruntime's fused attention and SkipLayerNormalization are slower than this.
        for layer in base.encoder.layer:
            own = layer.attention.self
            context = self.network.attend(own.query(hidden), own.key(hidden), own.value(hidden))
            hidden = layer.attention.output(context, hidden)
            hidden = layer.output(_FastGelu.apply(layer.intermediate.dense(hidden)), hidden)
        return hidden

    def forward(
        self, pieces: Tensor, shapes: Tensor, first: Tensor, last: Tensor, given: Tensor
    ) -> tuple[Tensor, ...]:
        network = self.network
        atoms = network.pool(self.encode(pieces, shapes), first, last)
        size = atoms.shape[0]
        starts = (given > 0) | ((given < 0) & (network.boundary(atoms) > 0))
        word = starts[:, 0]
        sentence = starts[:, 1] & (word | (given[:, 1] > 0))
        number = sentence.long().cumsum(0)
        arcs = (network.arcs.products(atoms) + self.arc_bias[:, :size, :size])[0]
        heads = torch.where((number[:, None] == number) & word, arcs, NEVER).argmax(1)
        deps = network.dep(torch.cat([atoms, atoms[heads]], -1)).argmax(1)
        scores = network.spans.products(atoms) + self.span_bias[:, :size, :size]
        tags = network.tag(atoms).argmax(1)
        return atoms, torch.stack([word, sentence], 1), tags, heads, deps, scores


class Mentions(nn.Module):
    """Spans to vectors, and to the probabilities of types and genders."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.head = network.mention

    def forward(self, atoms: Tensor, spans: Tensor, scheme: Tensor) -> tuple[Tensor, ...]:
        vectors, types, genders = self.head(atoms, spans, scheme)
        return vectors.half(), types.softmax(1), genders.softmax(1)


class Pairs(nn.Module):
    """Mentions' vectors and pairs' flags to scores."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.head = network.pair

    def forward(self, vectors: Tensor, later: Tensor, earlier: Tensor, flags: Tensor) -> Tensor:
        return self.head(vectors.float(), later, earlier, flags)


def _write(module: nn.Module, inputs: dict[str, Tensor], path: Path, quantize: bool) -> None:
    axes = {name: {0: f"{name}_count"} for name in inputs}
    with TemporaryDirectory() as folder:
        exact = Path(folder) / "exact.onnx" if quantize else path
        arguments = module.eval(), tuple(inputs.values()), exact
        torch.onnx.export(
            *arguments, input_names=list(inputs), dynamic_axes=axes, opset_version=17, dynamo=False
        )
        if quantize:
            graph = onnx.load(exact).graph
            small = {
                t.name
                for t in graph.initializer
                if len(t.dims) == 2 and t.dims[0] * t.dims[1] < 18_000
            }
            quantize_dynamic(
                exact,
                path,
                op_types_to_quantize=["MatMul", "Gather"],
                nodes_to_exclude=[n.name for n in graph.node if small.intersection(n.input)],
                weight_type=QuantType.QInt8,
                per_channel=True,
                # Seven-bit weights can't overflow on processors without VNNI.
                reduce_range=True,
                extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
            )


def main() -> None:
    """Write the three graphs, the tokenizer and the settings."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    network, folder = checkpoint.read(arguments.checkpoint).eval(), arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    some, size = torch.arange(1, 6), network.base.config.hidden_size
    words = {"pieces": torch.arange(7), "shapes": torch.arange(7), "first": some, "last": some + 0}
    _write(Words(network), words | {"given": torch.ones(5, 2).long()}, folder / "words.onnx", True)
    spans = {"atoms": torch.ones(5, size), "spans": torch.tensor([[0, 1], [1, 3]])}
    _write(Mentions(network), spans | {"scheme": some[:1]}, folder / "mentions.onnx", True)
    scored = {"vectors": torch.ones(7, 4 * PAIR).half(), "later": some, "earlier": some - 1}
    scored["flags"] = torch.ones(5, pairs.WIDTH).bool()
    _write(Pairs(network), scored, folder / "pairs.onnx", False)
    checkpoint.tokenizer(network).save(str(folder / "tokenizer.json"), pretty=False)
    vectors = nn.functional.normalize(network.base.embeddings.word_embeddings.weight).numpy()
    digest = sha256(b"".join(path.read_bytes() for path in sorted(folder.glob("*.onnx"))))
    settings = {
        "version": digest.hexdigest()[:16],
        "tags": network.tags,
        "deps": network.deps,
        "types": TYPES,
        "genders": GENDERS,
        "clusters": MiniBatchKMeans(WORD_CLUSTERS, random_state=0).fit_predict(vectors).tolist(),
    }
    (folder / "settings.json").write_text(json.dumps(settings, separators=(",", ":")), "utf-8")


if __name__ == "__main__":
    main()
