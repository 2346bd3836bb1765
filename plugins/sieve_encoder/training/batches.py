"""Turn examples into the tensors of one step. All work that needs no network is done here."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from sieve_encoder import pairs
from sieve_encoder.atoms import Ints, Vocabulary, Window
from sieve_encoder.settings import GENDERS, POSITIONS, TYPES, Settings
from sieve_encoder.spans import CHANNELS, LONGEST
from sieve_encoder.training.examples import Example, Layer
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.network import Grid
from sieve_encoder.training.transformer import Pieces

UNKNOWN = -100
NEAR = 56
ALIKE = 15
"""A mention's candidates are the `NEAR` last ones and `ALIKE` earlier ones that share a head."""
CHOICES = 1 + NEAR + ALIKE
QUESTION_WEIGHT = 3
ATTENTION = 1300
"""The width of a row at which attention costs as much as all the rest."""


class Words(NamedTuple):
    """Labels by atom, `UNKNOWN` where the corpus has none."""

    starts: Tensor
    """Whether it starts a word, and a sentence."""
    tags: Tensor
    heads: Tensor
    deps: Tensor
    channels: Tensor
    """By channel, whether every span that starts here is labelled."""
    spans: Tensor
    """The channel, first atom and length less one of each labelled span."""


class Ranking(NamedTuple):
    """Mentions, each with `CHOICES` candidates of which the first is "new entity"."""

    spans: Tensor
    schemes: Tensor
    types: Tensor
    genders: Tensor
    twins: Tensor
    """The same mention under "he" and under "she"; outside a contrast, itself twice."""
    known: Tensor
    """The candidates that the labels call right or wrong."""
    right: Tensor
    weights: Tensor
    cells: Tensor
    """Each pair's place among all mentions' candidates."""
    later: Tensor
    earlier: Tensor
    flags: Tensor


class Batch(NamedTuple):
    """The atoms of several examples, end to end."""

    pieces: list[Pieces]
    """For the network that learns, and for its teacher if that has no notes."""
    notes: Tensor | None
    grid: Grid
    words: Words
    ranking: Ranking
    size: int
    """Pieces for the first network, padding aside."""


@dataclass
class Batcher:
    """Makes batches for a network, the first of `readers`, and perhaps a teacher."""

    readers: list[tuple[Vocabulary, Settings]]
    genders: Genders | None = None

    def __call__(self, groups: Sequence[Sequence[Example]], random: Random | None = None) -> Batch:
        """A group is one example or a set of contrasts. With `random`, windows vary in size."""
        examples = [example for group in groups for example in group]
        offsets = list(accumulate((len(e.atoms.forms) for e in examples), initial=0))
        packed: list[tuple[Pieces, Grid, int]] = []
        for vocabulary, settings in self.readers:
            size = settings.window
            if random and not packed:
                size = min(random.randint(size * 3 // 4, size * 5 // 4), POSITIONS - 2)
            windows = [w for e in examples for w in vocabulary.windows(e.atoms, size, e.sentences)]
            packed.append(_pack(windows))
        _, grid, size = packed[0]
        words = _words(examples, offsets, self.readers[0][1])
        noted = [example.notes for example in examples if example.notes is not None]
        notes = torch.from_numpy(np.concatenate(noted)) if noted else None
        ranking = self._ranking(groups, offsets)
        return Batch([p[0] for p in packed], notes, grid, words, ranking, size)

    def _ranking(self, groups: Sequence[Sequence[Example]], offsets: list[int]) -> Ranking:
        parts: list[dict[str, Any]] = []
        rows, starts = 0, iter(offsets)
        for group in groups:
            first = rows
            for example, offset in zip(group, starts, strict=False):
                for layer in example.layers:
                    part = _mentions(example, layer, self.genders)
                    own = rows + np.arange(len(part["spans"]))
                    part["twins"] = np.stack([own, own], 1)
                    part["spans"] += offset
                    part["cells"] += rows * CHOICES
                    part["later"] += rows
                    part["earlier"] += rows
                    parts.append(part)
                    rows += len(own)
            if len(group) > 1 and (each := (rows - first) // len(group)):
                for part in parts[-len(group) * len(group[0].layers) :]:
                    part["twins"] = first + (part["twins"] - first) % each + [0, each]
        columns = (np.concatenate([part[name] for part in parts]) for name in Ranking._fields)
        return Ranking(*map(torch.from_numpy, columns))


def _rows(lengths: list[int], width: int) -> tuple[int, int, list[int]]:
    """The rows' count and width, and each window's place: longest first, in the first with room."""
    filled: list[int] = []
    places = [0] * len(lengths)
    for number in sorted(range(len(lengths)), key=lengths.__getitem__, reverse=True):
        row = next((n for n, used in enumerate(filled) if used + lengths[number] <= width), None)
        if row is None:
            row = len(filled)
            filled.append(0)
        places[number] = row * width + filled[row]
        filled[row] += lengths[number]
    return len(filled), width, places


def _pack(windows: list[Window]) -> tuple[Pieces, Grid, int]:
    """In rows of the width that wastes least on padding and on attention across windows."""
    lengths = [len(window.pieces) for window in windows]
    # CPU kernels are compiled for each size of matrix, so round the size up to reuse them.
    least = -(-max(lengths) // 16) * 16
    tried = (_rows(lengths, width) for width in range(least, POSITIONS + 1, 16))
    rows, width, places = min(tried, key=lambda t: t[0] * t[1] * (t[1] + ATTENTION))
    ids, shapes, positions, owners = np.zeros((4, rows * width), np.int64)
    for number, (window, place) in enumerate(zip(windows, places, strict=True)):
        at = slice(place, place + lengths[number])
        ids[at], shapes[at], owners[at] = window.pieces, window.shapes, number + 1
        positions[at] = np.arange(lengths[number])
    counts = [window.end - window.start for window in windows]
    shift = np.repeat(places, counts)
    first = shift + np.concatenate([window.first for window in windows])
    last = shift + np.concatenate([window.last for window in windows])
    cells = shift + np.concatenate([np.arange(count) for count in counts])
    atoms = np.full(len(ids), len(cells))
    atoms[cells] = np.arange(len(cells))
    columns = ids, shapes, positions, first, last, owners.reshape(-1, width)
    grid = atoms.reshape(-1, width), cells // width, cells % width, np.append(owners[cells], -1)
    return Pieces(*map(torch.tensor, columns)), Grid(*map(torch.tensor, grid)), sum(lengths)


def _numbers(labels: Sequence[str | None], names: Sequence[str]) -> Ints:
    numbers = {name: number for number, name in enumerate(names)}
    return np.array([numbers.get(label or "", UNKNOWN) for label in labels], np.int64)


def _words(examples: list[Example], offsets: list[int], settings: Settings) -> Words:
    starts = np.full((offsets[-1], 2), UNKNOWN)
    tags, heads, deps = np.full((3, offsets[-1]), UNKNOWN)
    channels = np.zeros((len(CHANNELS), offsets[-1]), np.bool_)
    spans = []
    for example, offset, end in zip(examples, offsets, offsets[1:], strict=False):
        if example.words:
            firsts, words = offset + np.array(list(example.words)), example.words.values()
            starts[offset:end] = 0
            starts[firsts, 0] = 1
            starts[offset + np.array(example.sentences or [0]), 1] = 1
            tags[firsts] = _numbers([word.tag for word in words], settings.tags)
            deps[firsts] = _numbers([word.dep for word in words], settings.deps)
            heads[firsts] = [offset + w.head if w.head in example.words else UNKNOWN for w in words]
        for layer in example.layers:
            targets = {layer.scheme: layer.mentions} if layer.coverage == "all" else {}
            if layer.complete and layer.scheme == "ontonotes":
                sizes = Counter(mention.chain for mention in layer.mentions)
                targets["linked"] = [m for m in layer.mentions if sizes[m.chain] > 1]
            for name, mentions in targets.items():
                channels[channel := CHANNELS.index(name), offset:end] = True
                spans += [(channel, offset + m.start, m.end - m.start - 1) for m in mentions]
    short = np.array([span for span in spans if span[2] < LONGEST], np.int64).reshape(-1, 3)
    return Words(*map(torch.tensor, (starts, tags, heads, deps, channels, short)))


def _mentions(example: Example, layer: Layer, genders: Genders | None) -> dict[str, Any]:
    """A layer's part of a `Ranking`, counted from its own first atom and mention."""
    gold = {(mention.start, mention.end): mention for mention in layer.mentions}
    spans = sorted({*gold, *layer.proposed})
    labels = [gold.get(span) for span in spans]
    named = genders.label(example, layer) if genders else [m.gender for m in layer.mentions]
    sexes = dict(zip(gold, named, strict=True))
    chains = np.array([m.chain if m else -1 - n for n, m in enumerate(labels)], np.int64)
    labelled = (chains >= 0) | layer.complete
    judged = np.array([m.judged if m else layer.complete for m in labels], np.bool_)
    table = pairs.describe(example.atoms, spans)
    candidates = _candidates(table)
    if layer.coverage == "question":
        for row in np.flatnonzero(judged):
            rest = np.setdiff1d(np.flatnonzero(labelled), [row, *candidates[row, :-ALIKE]])[:ALIKE]
            candidates[row, -ALIKE:] = np.pad(rest, (0, ALIKE - len(rest)), constant_values=-1)
    if gold and layer.complete and not any(mention.judged for mention in layer.mentions):
        candidates[:], judged[:] = -1, False
    known = (candidates >= 0) & labelled[candidates]
    right = known & (chains[candidates] == chains[:, None])
    first = np.zeros(len(spans), np.bool_)
    first[np.unique(chains, return_index=True)[1]] = True
    known[:, 0], right[:, 0] = True, first & ~right.any(1)
    weight = QUESTION_WEIGHT if layer.coverage == "question" else 1
    rows, columns = np.nonzero(candidates >= 0)
    others = candidates[rows, columns]
    later, earlier = np.maximum(rows, others), np.minimum(rows, others)
    return {
        "spans": table[:, :2].copy(),
        "schemes": np.full(len(spans), pairs.SCHEMES.index(layer.scheme)),
        "types": _numbers([mention and mention.type for mention in labels], TYPES),
        "genders": _numbers([sexes.get(span) for span in spans], GENDERS),
        "known": known,
        "right": right,
        "weights": (judged & right.any(1)).astype(np.float32) * weight,
        "cells": rows * CHOICES + columns,
        "later": later,
        "earlier": earlier,
        "flags": pairs.compare(table, later, earlier),
    }


def _candidates(table: Ints) -> Ints:
    """For each mention, its candidates' rows; -1 for none, as in the first column."""
    index = np.arange(len(table))
    candidates = np.full((len(table), CHOICES), -1)
    candidates[:, 1 : NEAR + 1] = np.maximum(index[:, None] - np.arange(1, NEAR + 1), -1)
    if len(table) > NEAR:
        head, words = table[:, -2], table[:, -1]
        alike = np.tril(head[:, None] & words == head[:, None], -NEAR - 1)
        candidates[:, -ALIKE:] = -np.sort(-np.where(alike, index, -1), axis=1)[:, :ALIKE]
    return candidates
