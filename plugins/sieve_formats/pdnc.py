"""The Project Dialogism Novel Corpus: a folder a novel, with its text, quotations and cast."""

import ast
import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sieve.plugin import Document, Format, Sample, Source, Span, at

IGNORED = frozenset({"the", "s"})
_FIRST = re.compile(r"\b(?:I|[Mm]e|[Mm]y)\b")
_OTHER = re.compile(r"you|yours?|yourself|he|him|his|himself|she|hers?|herself", re.IGNORECASE)
_FAULTS = ValueError, SyntaxError, TypeError, RecursionError, MemoryError


def _beside(source: Source) -> list[Path]:
    return [source.path.with_name(name) for name in ("novel_text.txt", "character_info.csv")]


def _rows(source: Source, *columns: str) -> Iterator[tuple[int, list[str]]]:
    text = source.text()
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    reader = csv.DictReader(io.StringIO(text, newline=""), restval="")
    try:
        if missing := [name for name in columns if name not in (reader.fieldnames or ())]:
            raise at(source, 1, f"no column {missing[0]!r}, which PDNC has")
        for row in reader:
            if any(cells := [row[name].strip() for name in columns]):
                yield reader.line_num, cells
    except csv.Error as error:
        raise at(source, reader.line_num, str(error)) from None


def _listed(cell: str) -> list[Any]:
    """PDNC writes lists and sets as Python does."""
    return [] if cell in ("", "nan", "set()") else list(ast.literal_eval(cell))


def _cast(source: Source) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for line, (name, aliases) in _rows(source, "Main Name", "Aliases"):
        try:
            found[name] = sorted({name, *found.get(name, ()), *map(str, _listed(aliases))})
        except _FAULTS:
            raise at(source, line, "the aliases are not a list") from None
    return {name: aliases for name, aliases in found.items() if not name.startswith("_")}


def _span(text: str, written: Any) -> Span:
    start, end = map(int, written)
    if not 0 <= start <= end <= len(text):
        raise ValueError
    return start, end


def read(source: Source) -> Iterator[Sample]:
    """One novel. Names that start with `_` are groups or unknown, and are not scored."""
    from sieve.plugin import SpeechKey, Spoke

    novel, characters = map(Source, _beside(source))
    text, cast = novel.text().replace("\r\n", "\n"), _cast(characters)
    owner = {alias: name for name in cast for alias in cast[name]} | {name: name for name in cast}
    key = SpeechKey([], cast, ignored=IGNORED)
    gold: dict[str, set[Span]] = {}
    columns = "speaker", "quoteByteSpans", "addressees", "mentionSpansList", "mentionEntitiesList"
    for line, (name, *cells) in _rows(source, *columns):
        try:
            pieces, addressees, spans, entities = map(_listed, cells)
            speaker = None if name.startswith("_") else owner.get(name, name)
            heard = [owner[each] for each in addressees if each in owner]
            key.quotations.append(Spoke([_span(text, piece) for piece in pieces], speaker, heard))
            for piece in key.quotations[-1].pieces if speaker else ():
                key.pronouns |= {m.span(): str(speaker) for m in _FIRST.finditer(text, *piece)}
            for written, names in zip(sum(spans, []), sum(entities, []), strict=False):
                if len(names) == 1 and (who := owner.get(names[0])):
                    gold.setdefault(who, set()).add(span := _span(text, written))
                    if _OTHER.fullmatch(text, *span):
                        key.pronouns[span] = who
        except _FAULTS:
            raise at(source, line, f"a list is malformed, or a span lies outside {novel}") from None
    for span, who in key.pronouns.items():
        gold.setdefault(who, set()).add(span)
    document = Document(source.path.resolve().parent.name, text)
    yield Sample(document, [sorted(spans) for spans in gold.values()], question=key)


FORMATS = [
    Format(
        "pdnc",
        "The Project Dialogism Novel Corpus: speakers and addressees in whole novels.",
        ("quotation_info.csv",),
        read,
        annotated=True,
        opens=_beside,
    )
]
