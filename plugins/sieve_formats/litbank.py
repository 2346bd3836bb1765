"""LitBank's `.ann` files, beside their tokenised `.txt`."""

from collections.abc import Iterator

from sieve.plugin import Document, Format, Sample, Source, Span, at
from sieve_formats.joining import join_words


def read(source: Source) -> Iterator[Sample]:
    """The one document of an `.ann` file. `COP` and `APPOS` are not coreference, and are left."""
    text = Source(source.path.with_suffix(".TXT" if source.path.suffix.isupper() else ".txt"))
    document = join_words(source.name.stem, [line.split(" ") for _, line in text.lines()])
    spans: dict[str, Span] = {}
    types: dict[Span, str] = {}
    entity_of: dict[str, str] = {}
    for number, line in source.lines():
        row = line.split("\t")
        try:
            if row[0] == "MENTION":
                spans[row[1]] = _span(document, *map(int, row[2:6]))
                types[spans[row[1]]] = row[7]
            elif row[0] == "COREF":
                entity_of[row[1]] = row[2]
            elif row[0].strip() not in ("", "COP", "APPOS"):
                raise at(source, number, "expected MENTION, COREF, COP or APPOS")
        except (ValueError, IndexError, TypeError):
            raise at(
                source, number, f"this {row[0]} is incomplete, or lies outside {text}"
            ) from None
    entities: dict[str, list[Span]] = {}
    for mention, span in sorted(spans.items(), key=lambda item: item[1]):
        entities.setdefault(entity_of.get(mention, mention), []).append(span)
    yield Sample(document, list(entities.values()), types)


def _span(document: Document, sentence: int, first: int, last_sentence: int, last: int) -> Span:
    starts = document.sentence_starts or []
    start, end = starts[sentence] + first, starts[last_sentence] + last + 1
    if not 0 <= start < end:
        raise ValueError
    return document.character_span((start, end))


FORMATS = [
    Format("litbank", "LitBank's `.ann`.", ("*.ann",), read, annotated=True, companions=(".txt",))
]
