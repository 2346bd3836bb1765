"""What a network says of a batch, and how far that is from the labels and from a teacher."""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn import functional

from sieve_encoder.training.batches import CHOICES, UNKNOWN, Batch
from sieve_encoder.training.network import NEVER, Network

WEIGHTS = {
    "boundary": 1.0, "tag": 0.5, "arc": 0.6, "dep": 0.4,
    "span": 1.0, "type": 0.4, "gender": 0.5, "pair": 2.0, "contrast": 1.0,
}  # fmt: skip
TEMPERATURE = 2
"""Softens a teacher's choice of antecedent, so that the order of the runners-up is learned too."""
Losses = Iterator[tuple[str, Tensor]]


class Reading(NamedTuple):
    """A network's scores, and the boundaries and heads that its arcs and labels rest on."""

    atoms: Tensor
    boundary: Tensor
    starts: Tensor
    tag: Tensor
    arc: Tensor
    heads: Tensor
    dep: Tensor
    span: Tensor
    type: Tensor
    gender: Tensor
    pair: Tensor


def read(network: Network, atoms: Tensor, batch: Batch, like: Reading | None = None) -> Reading:
    """Boundaries and heads are the corpus's, or else those of `like`, or else the network's."""
    words, grid, ranking = batch.words, batch.grid, batch.ranking
    boundary = network.boundary(atoms).float()
    starts = like.starts if like else torch.where(words.starts < 0, boundary, words.starts) > 0
    arc = network.head_scores(atoms, starts, grid)
    if like:
        heads = like.heads
    else:
        own = grid.atoms[grid.row, arc.argmax(1)].clamp(max=len(atoms) - 1)
        heads = torch.where(words.heads < 0, own, words.heads)
    vectors, types, genders = network.mention(atoms, ranking.spans, ranking.schemes)
    pair = atoms.new_full((len(vectors), CHOICES), NEVER, dtype=torch.float32)
    pair[:, 0] = 0
    scores = network.pair(vectors, ranking.later, ranking.earlier, ranking.flags)
    pair = pair.flatten().scatter(0, ranking.cells, scores).view_as(pair)
    return Reading(
        atoms, boundary, starts, network.tag(atoms).float(), arc, heads,
        network.dep_scores(atoms, heads), network.span_scores(atoms, grid), types, genders, pair,
    )  # fmt: skip


def teacher_atoms(teacher: Network, batch: Batch) -> Tensor:
    """From its notes, or else read now."""
    return teacher.encode(batch.pieces[-1]) if batch.notes is None else batch.notes.float()


def _binary(scores: Tensor, target: Tensor, wanted: Tensor) -> Tensor:
    each = functional.binary_cross_entropy_with_logits(scores, target.float(), reduction="none")
    return (each * (wanted & (scores > NEVER))).sum()


def _classify(scores: Tensor, target: Tensor) -> Tensor:
    return functional.cross_entropy(scores, target, reduction="sum", ignore_index=UNKNOWN)


def _diverge(scores: Tensor, chances: Tensor) -> Tensor:
    """Each row's Kullback-Leibler divergence."""
    return functional.kl_div(scores.log_softmax(1), chances, reduction="none").sum(1)


def span_targets(own: Reading, batch: Batch) -> Tensor:
    """The labelled spans, in the shape of their scores."""
    target = torch.zeros_like(own.span, dtype=torch.bool)
    return target.index_put_(tuple(batch.words.spans.T), target.new_ones(()))


def from_labels(own: Reading, batch: Batch) -> Losses:
    """Named losses, each summed over what the batch has labels for."""
    words, ranking = batch.words, batch.ranking
    yield "boundary", _binary(own.boundary, words.starts > 0, words.starts >= 0)
    yield "tag", _classify(own.tag, words.tags)
    column, window = batch.grid.column[own.heads], batch.grid.window
    reachable = own.arc.gather(1, column[:, None])[:, 0] > NEVER
    reachable &= (words.heads >= 0) & (window[own.heads] == window[:-1])
    yield "arc", _classify(own.arc, torch.where(reachable, column, UNKNOWN))
    yield "dep", _classify(own.dep, torch.where(reachable, words.deps, UNKNOWN))
    yield "span", _binary(own.span, span_targets(own, batch), words.channels[:, :, None])
    yield "type", _classify(own.type, ranking.types)
    yield "gender", _classify(own.gender, ranking.genders)
    known, right = (torch.where(m, own.pair, NEVER) for m in (ranking.known, ranking.right))
    yield "pair", ((known.logsumexp(1) - right.logsumexp(1)) * ranking.weights).sum()


def from_teacher(own: Reading, teacher: Reading, batch: Batch) -> Losses:
    """Named losses against a teacher's probabilities, over the whole batch."""
    words, everywhere = own.starts[:, 0], own.starts.new_ones(())
    yield "boundary", _binary(own.boundary, teacher.boundary.sigmoid(), everywhere)
    for name in "tag", "arc", "dep":
        yield name, (_diverge(getattr(own, name), getattr(teacher, name).softmax(1)) * words).sum()
    yield "span", _binary(own.span, teacher.span.sigmoid(), everywhere)
    for name in "type", "gender":
        yield name, _diverge(getattr(own, name), getattr(teacher, name).softmax(1)).sum()
    chances = (teacher.pair / TEMPERATURE).softmax(1)[batch.ranking.twins].mean(1)
    yield "pair", _diverge(own.pair / TEMPERATURE, chances).sum() * TEMPERATURE


def from_contrasts(own: Reading, batch: Batch) -> Losses:
    """How far each mention's choice is from the mean of its choices under "he" and "she"."""
    twins = batch.ranking.twins
    chances = own.pair.detach().softmax(1)[twins].mean(1)
    yield "contrast", (_diverge(own.pair, chances) * (twins[:, 0] != twins[:, 1])).sum()
