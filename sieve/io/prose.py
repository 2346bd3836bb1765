"""The prose stage: from a document as it is written to the language in it."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

from sieve.data.document import Annotated, Document, Turn
from sieve.data.errors import SieveError, unknown
from sieve.data.prose_builder import ProseBuilder
from sieve.io.formats import Format


def markups(formats: Mapping[str, Format]) -> list[str]:
    """The formats that a string can be in."""
    return [name for name, format in formats.items() if format.prose]


def extracted(document: Document, formats: Mapping[str, Format]) -> Document:
    """The document's prose, with the map back. One with words of its own is all prose."""
    if isinstance(document, Annotated) and not document.markup:
        return document
    markup = document.markup or "text"
    if document.markup and markup not in markups(formats):
        raise SieveError(unknown("markup", markup, markups(formats)))
    if document.tokens is not None and markup != "text":
        raise SieveError("a document with `markup` can't have `tokens`; give its prose instead")
    done = document.tokens is not None or document.origin
    if done or not (markup in formats and (parse := formats[markup].prose)):
        return document
    source, builder = document.text, ProseBuilder(document.text)
    edges = {edge for turn in document.turns for edge in turn[:2]}
    moved = {0: 0}
    # Each turn is parsed alone, so that one's unclosed markup doesn't spoil the next.
    for start, end in pairwise(sorted({0, len(source), *edges})):
        if markup != "text":
            builder.separate()
        builder.base = start
        parse(source[start:end], builder)
        moved[end] = builder.length
    turns = [turn._replace(start=moved[turn.start], end=moved[turn.end]) for turn in document.turns]
    voices = pairwise([*builder.voices, (builder.length, None)])
    turns = turns or [Turn(start, end, speaker) for (start, speaker), (end, _) in voices if speaker]
    prose = builder.build()
    return replace(document, text=prose.text, turns=turns, markup=None, origin=prose)


def with_asides(document: Document) -> Document:
    """An `extracted` document that also holds its source's asides, and is not annotated if so."""
    if not document.prose.asides:
        return document
    prose = document.prose.with_asides()
    return Document(document.id, prose.text, turns=document.turns, origin=prose, path=document.path)
