"""LitBank's `.ann` files, beside their tokenised `.txt`."""

from collections.abc import Iterator
from pathlib import Path

from sieve.document import Sample, Span
from sieve.files import read_text
from sieve_formats.joining import join_words


def read(path: Path) -> Iterator[Sample]:
    """The one document of an `.ann` file."""
    lines = read_text(path.with_suffix(".txt")).splitlines()
    document = join_words(path.stem, [line.split(" ") for line in lines])
    starts = document.sentence_starts or []
    spans: dict[str, Span] = {}
    types: dict[Span, str] = {}
    entity_of: dict[str, str] = {}
    for line in read_text(path).splitlines():
        row = line.split("\t")
        if row[0] == "MENTION":
            first, last = starts[int(row[2])] + int(row[3]), starts[int(row[4])] + int(row[5])
            spans[row[1]] = document.character_span((first, last + 1))
            types[spans[row[1]]] = row[7]
        elif row[0] == "COREF":
            entity_of[row[1]] = row[2]
    entities: dict[str, list[Span]] = {}
    for mention, span in sorted(spans.items(), key=lambda item: item[1]):
        entities.setdefault(entity_of.get(mention, mention), []).append(span)
    yield Sample(document, list(entities.values()), types)
