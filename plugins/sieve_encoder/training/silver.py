"""Label raw text with a teacher, so that the small encoder can learn from its answers."""

import argparse
import json
import lzma
from collections.abc import Iterator
from pathlib import Path

import torch

from sieve.plugin import Document
from sieve_encoder.atoms import Atoms, Vocabulary
from sieve_encoder.training import checkpoint
from sieve_encoder.training.corpora import NON_COMMERCIAL, READERS
from sieve_encoder.training.examples import TYPES, Builder, Example, Labelled, Layer
from sieve_encoder.training.network import Network
from sieve_encoder.training.reading import Reading

STRETCH = 1500
"""Atoms labelled as one document."""


@torch.no_grad()
def read(network: Network, vocabulary: Vocabulary, example: Example) -> Reading:
    """Pass an example's text, and none of its labels, through the network."""
    windows = list(vocabulary.windows(example.atoms))
    return Reading(network, Example(example.id, example.atoms), windows, network.encode(windows))


@torch.no_grad()
def predict(reading: Reading, scheme: str) -> Layer:
    """The network's own mentions and chains, with no rules."""
    found = reading.mentions(scheme, -1.0)
    spans = sorted(found)
    if not spans:
        return Layer(scheme, [], "all")
    vectors, types, _ = reading.describe(spans, scheme)
    candidates, scores = reading.rank(spans, vectors)
    chains: list[int] = []
    for index, (row, chances) in enumerate(
        zip(candidates, scores.softmax(1).tolist(), strict=True)
    ):
        mass = {index: chances[0]}
        for candidate, chance in zip(row.tolist(), chances, strict=True):
            if candidate >= 0:
                mass[chains[candidate]] = mass.get(chains[candidate], 0.0) + chance
        chains.append(max(mass, key=mass.__getitem__))
    linked = {chain for index, chain in enumerate(chains) if chain != index}
    mentions = [
        Labelled(*span, chain, TYPES[type])
        for span, chain, type in zip(spans, chains, types.argmax(1).tolist(), strict=True)
        if chain in linked or found[span] > 0
    ]
    return Layer(scheme, mentions, "all")


def read_silver(path: Path) -> list[Example]:
    """The examples that `main` wrote."""
    examples = []
    for line in path.read_text("utf-8").splitlines():
        id, forms, gaps, layers = json.loads(line)
        labelled = [Layer(name, [Labelled(*m) for m in rows], "all") for name, rows in layers]
        examples.append(Example(id, Atoms(forms, gaps), layers=labelled))
    return examples


def _texts(corpora: Path, source: str) -> Iterator[Example]:
    if source in READERS:
        yield from READERS[source](corpora, "train")
        return
    with lzma.open(corpora / "raw-text" / f"{source}.jsonl.xz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if not NON_COMMERCIAL.search(record.get("copyright", "")):
                yield Builder(Document(str(record["id"]), record["text"])).example


def _stretches(example: Example) -> Iterator[Example]:
    start = 0
    for cut in [*example.atoms.likely_sentences, len(example.atoms.forms)]:
        if cut - start >= STRETCH or start < cut == len(example.atoms.forms):
            yield example.crop(start, min(cut, start + 2 * STRETCH))
            start = cut


def main() -> None:
    """Write a line for each stretch of each source."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("teacher", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("sources", nargs="+", help="NAME=N labels every N-th stretch of a source")
    arguments = parser.parse_args()
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network = checkpoint.read(arguments.teacher).to(device).eval()
    vocabulary = Vocabulary(checkpoint.tokenizer(network))
    with (
        arguments.output.open("w", encoding="utf-8") as out,
        torch.autocast(device, torch.bfloat16),
    ):
        for source, _, every in (item.partition("=") for item in arguments.sources):
            stretches = [s for text in _texts(arguments.corpora, source) for s in _stretches(text)]
            for example in stretches[:: int(every or 1)]:
                reading = read(network, vocabulary, example)
                schemes = ["ontonotes", "litbank"] if source == "fiction" else ["ontonotes"]
                layers = [(scheme, predict(reading, scheme).mentions) for scheme in schemes]
                row = example.id, example.atoms.forms, example.atoms.gaps, layers
                print(json.dumps(row), file=out, flush=True)


if __name__ == "__main__":
    main()
