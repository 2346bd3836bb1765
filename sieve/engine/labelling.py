"""Label a mention that a ruleset adds, from its sentence and not from the whole text."""

from bisect import bisect_left
from typing import Any

import numpy as np

from sieve.data.document import Annotated, Document, Span
from sieve.engine.annotator import Annotator

_NEAR = 3
"""Sentences within which another mention is taken along."""


def _known(_: Annotated) -> dict[tuple[str, Span], dict[str, Any]]:
    return {}


def labels(document: Annotated, span: Span, annotator: Annotator) -> dict[str, Any]:
    """The row of each of the document's labels for these tokens."""
    known, key = document.shared(_known), (annotator.label, span)
    if key not in known:
        known[key] = _labelled(document, span, annotator) if document.labels else {}
    return known[key]


def _labelled(document: Annotated, span: Span, annotator: Annotator) -> dict[str, Any]:
    """A table of whole numbers may hold places in the text, so it moves as a neighbour's does."""
    sentence, place = document.sentence_of, bisect_left(document.spans, span)
    around = range(max(place - 1, 0), min(place + 1, len(document.spans)))
    near = [n for n in around if abs(sentence[document.spans[n][0]] - sentence[span[0]]) <= _NEAR]
    near = sorted(near, key=lambda n: abs(document.spans[n][0] - span[0]))[:1]
    spans = sorted([span, *map(document.spans.__getitem__, near)])
    made, own = annotator(_excerpt(document, spans), 1).labels, spans.index(span)
    row = {name: made[name][own] for name in document.labels.keys() & made}
    for name in row if near else ():
        column = document.labels[name]
        if isinstance(column, np.ndarray) and column.ndim > 1 and column.dtype.kind == "i":
            row[name] = row[name] + column[near[0]] - made[name][1 - own]
    return row


def _excerpt(document: Annotated, spans: list[Span]) -> Document:
    """The sentences that hold these mentions."""
    last = max(end for _, end in spans) - 1
    sentences = document.sentences[
        document.sentence_of[spans[0][0]] : document.sentence_of[last] + 1
    ]
    first, after = sentences[0][0], sentences[-1][1]
    start, end = document.character_span((first, after))
    return Document(
        document.id,
        document.text[start:end],
        tokens=[(a - start, b - start) for a, b in map(document.characters, range(first, after))],
        sentence_starts=[token - first for token, _ in sentences],
        spans=[(a - first, b - first) for a, b in spans],
    )
