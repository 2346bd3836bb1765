"""LitBank's `.ann` files, beside their tokenised `.txt`."""

import re
from collections.abc import Iterator

from sieve.plugin import Document, Format, Sample, Source, Span, at
from sieve_formats.joining import join_words
from sieve_formats.pdnc import IGNORED


def read(source: Source) -> Iterator[Sample]:
    """The one document of an `.ann` file. `COP` and `APPOS` are not coreference, and are left."""
    text = source.companion(".txt")
    document = join_words(source.name.stem, [_words(line) for _, line in text.lines()])
    if source.first_line().upper().startswith(("QUOTE", "ATTRIB")):
        yield _quotations(source, document)
        return
    spans: dict[str, Span] = {}
    types: dict[Span, str] = {}
    entity_of: dict[str, str] = {}
    lines: dict[str, int] = {}
    for number, line in source.lines():
        row = [cell.strip() for cell in line.split("\t")]
        kind = row[0].upper()
        try:
            if kind == "MENTION":
                spans[row[1]] = _span(document, *map(int, row[2:6]))
                if not _same(found := document.text[slice(*spans[row[1]])], row[6]):
                    raise at(source, number, f"{text} has {found!r:.40} here, not {row[6]!r:.40}")
                types[spans[row[1]]] = row[7]
            elif kind == "COREF":
                entity_of[row[1]], lines[row[1]] = row[2], number
            elif kind not in ("COP", "APPOS") and any(row):
                cause = "expected LitBank's MENTION, COREF, COP or APPOS, and then a tab"
                raise at(source, number, f"{cause}; brat's standoff format is not read")
        except (ValueError, IndexError, TypeError):
            raise at(
                source, number, f"this {row[0]} is incomplete, or lies outside {text}"
            ) from None
    for mention in lines.keys() - spans.keys():
        raise at(source, lines[mention], f"no MENTION has the id {mention!r:.20}")
    entities: dict[str, list[Span]] = {}
    for mention, span in sorted(spans.items(), key=lambda item: item[1]):
        entities.setdefault(entity_of.get(mention, mention), []).append(span)
    yield Sample(document, list(entities.values()), types)


def _quotations(source: Source, document: Document) -> Sample:
    """A speaker's id spells one of their mentions, which serves as their alias."""
    from sieve.plugin import SpeechKey, Spoke

    spans: dict[str, Span] = {}
    speakers: dict[str, str] = {}
    for number, line in source.lines():
        row = [cell.strip() for cell in line.split("\t")]
        try:
            if row[0].upper() == "QUOTE":
                spans[row[1]] = _span(document, *map(int, row[2:6]))
            elif row[0].upper() == "ATTRIB":
                speakers[row[1]] = row[2]
            elif any(row):
                raise at(source, number, "expected LitBank's QUOTE or ATTRIB, and then a tab")
        except (ValueError, IndexError, TypeError):
            raise at(
                source, number, f"this {row[0]} is incomplete, or lies outside the text"
            ) from None
    aliases = {id: id.rpartition("-")[0] or id for id in speakers.values()}
    cast = {
        id: ["I"] if alias.lower() == "narrator" else [alias, alias.split("___")[0]]
        for id, alias in aliases.items()
    }
    said = [
        Spoke([span], speakers.get(id)) for id, span in sorted(spans.items(), key=lambda q: q[1])
    ]
    key = SpeechKey(said, cast, ignored=IGNORED)
    return Sample(document, [spoke.pieces for spoke in said], question=key)


def _words(line: str) -> list[str]:
    return list(filter(None, line.strip().split(" ")))


def _same(found: str, named: str) -> bool:
    """Whether the text is the mention's, apart from spaces and marks."""
    return re.sub(r"[^a-zA-Z]", "", found) == re.sub(
        r"[^a-zA-Z]", "", join_words("", [named.split()]).text
    )


def _span(document: Document, sentence: int, first: int, last_sentence: int, last: int) -> Span:
    starts = document.sentence_starts or []
    start, end = starts[sentence] + first, starts[last_sentence] + last + 1
    if min(sentence, first, last_sentence, last) < 0 or start >= end:
        raise ValueError
    return document.character_span((start, end))


FORMATS = [
    Format(
        "litbank",
        "LitBank's `.ann`, of coreference or of quotations.",
        ("*.ann",),
        read,
        annotated=True,
        companions=(".txt",),
    )
]
