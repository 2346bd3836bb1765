"""The training losses, each summed over what an example has labels for."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from sieve_encoder.spans import CHANNELS, LONGEST
from sieve_encoder.training.examples import GENDERS, TYPES, Layer
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.network import NEVER
from sieve_encoder.training.reading import Reading

WEIGHTS = {
    "boundary": 1.0, "tag": 0.5, "arc": 0.6, "dep": 0.4,
    "span": 1.0, "type": 0.4, "gender": 0.5, "pair": 2.0,
}  # fmt: skip
Losses = Iterator[tuple[str, Tensor]]


def losses(reading: Reading, genders: Genders) -> Losses:
    """Named losses, not yet weighted."""
    yield from _syntax(reading)
    for layer in reading.example.layers:
        if layer.coverage in ("all", "linked"):
            yield from _spans(reading, layer)
        yield from _mentions(reading, layer, genders)


def _classify(scores: Tensor, labels: Sequence[str | None], names: Sequence[str]) -> Tensor:
    numbers = {name: number for number, name in enumerate(names)}
    target = torch.tensor([numbers.get(label or "", -100) for label in labels])
    return functional.cross_entropy(scores.float(), target.to(scores.device), reduction="sum")


def _binary(scores: Tensor, target: Tensor) -> Tensor:
    return functional.binary_cross_entropy_with_logits(
        scores.float(), target.to(scores.device).float(), reduction="sum"
    )


def _syntax(reading: Reading) -> Losses:
    example, network = reading.example, reading.network
    if not example.words:
        return
    for window, vectors in zip(reading.windows, reading.vectors, strict=True):
        atoms = np.arange(window.start, window.end)
        starts = np.stack(
            [np.isin(atoms, at) for at in (list(example.words), example.sentences or [])]
        )
        yield "boundary", _binary(network.boundary(vectors), torch.tensor(starts.T))
        firsts = [
            atom
            for atom in atoms[starts[0]].tolist()
            if window.start <= example.words[atom].head < window.end
        ]
        if not firsts:
            continue
        words = [example.words[atom] for atom in firsts]
        own = network.tensor(firsts) - window.start
        heads = network.tensor([word.head for word in words]) - window.start
        yield "tag", _classify(network.tag(vectors[own]), [w.tag for w in words], network.tags)
        sentence = network.tensor(starts[1].cumsum())
        allowed = (sentence[own, None] == sentence) & network.tensor(starts[0])
        arcs = torch.where(allowed, network.arcs(vectors)[0][own], NEVER)
        yield "arc", functional.cross_entropy(arcs, heads, reduction="sum")
        deps = network.dep(torch.cat([vectors[own], vectors[heads]], -1))
        yield "dep", _classify(deps, [word.dep for word in words], network.deps)


def _spans(reading: Reading, layer: Layer) -> Losses:
    targets = {layer.scheme: layer.mentions} if layer.coverage == "all" else {}
    if layer.scheme == "ontonotes":
        sizes = Counter(mention.chain for mention in layer.mentions)
        targets["linked"] = [mention for mention in layer.mentions if sizes[mention.chain] > 1]
    for window, scores in zip(reading.windows, reading.span_scores, strict=True):
        for channel, mentions in targets.items():
            target = np.zeros(scores.shape[1:], np.float32)
            for start, end, *_ in mentions:
                if window.start <= start and end <= min(window.end, start + LONGEST):
                    target[start - window.start, end - 1 - window.start] = 1
            yield "span", _binary(scores[CHANNELS.index(channel)], torch.tensor(target))


def _mentions(reading: Reading, layer: Layer, genders: Genders) -> Losses:
    gold = {(mention.start, mention.end): mention for mention in layer.mentions}
    complete = layer.coverage in ("all", "linked")
    spans = sorted({*gold, *(reading.mentions(layer.scheme, -1.5) if complete else ())})
    if not spans:
        return
    vectors, types, sexes = reading.describe(spans, layer.scheme)
    known = [gold.get(span) for span in spans]
    yield "type", _classify(types, [mention and mention.type for mention in known], TYPES)
    labels = dict(zip(gold, genders.label(reading.example, layer), strict=True))
    yield "gender", _classify(sexes, [labels.get(span) for span in spans], GENDERS)
    if layer.scheme == "gum":
        return
    candidates, scores = reading.rank(spans, vectors, layer.coverage == "question")
    chains = np.array([mention.chain if mention else -1 - n for n, mention in enumerate(known)])
    right = (candidates >= 0) & (chains[candidates] == chains[:, None])
    first = np.zeros(len(spans), np.bool_)
    first[np.unique(chains, return_index=True)[1]] = True
    right[:, 0] = first & ~right.any(1)
    judged = np.array([mention is None or mention.judged for mention in known]) & right.any(1)
    tensor = reading.network.tensor
    loss = scores.logsumexp(1) - torch.where(tensor(right), scores, NEVER).logsumexp(1)
    yield "pair", loss[tensor(judged)].sum() * (2 if layer.coverage == "question" else 1)
