"""CSV and TSV: a document a row. All but the text's cell comes back as it was written."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice, product
from typing import NamedTuple

from sieve.plugin import (
    Buffer,
    Change,
    Document,
    Fields,
    Format,
    Item,
    MissingField,
    Sample,
    SieveError,
    Source,
    Verbatim,
    applied,
    at,
)
from sieve_formats.dialects import DELIMITERS, QUOTINGS, Cell, Dialect, Unclosed

TITLE_LINES = 50
"""How far down the header is looked for."""
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n|\Z)")
Split = tuple[Dialect, list[Cell], int]


class _Row(NamedTuple):
    raw: str
    dialect: Dialect
    names: list[str]
    cells: list[Cell]
    column: int

    def written(self, changes: Sequence[Change]) -> str:
        if not changes:
            return self.raw
        cell = self.cells[self.column]
        new = self.dialect.written(applied(cell.value, changes), cell)
        return self.raw[: cell.start] + new + self.raw[cell.end :]

    def fields(self, changes: Sequence[Change]) -> dict[str, str]:
        found: dict[str, str] = {}
        for number, (name, cell) in enumerate(zip(self.names, self.cells, strict=False)):
            value = applied(cell.value, changes) if number == self.column else cell.value
            found[f"{name}#{number + 1}" if name in found else name] = json.dumps(value)
        return found

    def hiding(self, asides: Mapping[str, str]) -> "_Row":
        return self


def _headers(text: str, delimiters: Sequence[str]) -> Iterator[Split]:
    """Each way to read each of the first lines, unless it lies in a table that began above it."""
    begun: set[tuple[Dialect, int]] = set()
    for line in islice(_LINE.finditer(text), TITLE_LINES):
        if not line[0].strip():
            begun.clear()
        for dialect in map(Dialect._make, product(delimiters, QUOTINGS)):
            with suppress(Unclosed):
                cells, end = dialect.split(text, line.start()) or ([], 0)
                if cells and (dialect, len(cells)) not in begun:
                    yield dialect, cells, end
                if len(cells) > 1 and all(cell.value for cell in cells):
                    begun.add((dialect, len(cells)))


def _header(text: str, fields: Fields, delimiters: Sequence[str]) -> Split:
    """The first line that names the text's column beside others, or else alone."""
    alone = None
    likeliest: list[str] = []
    for dialect, cells, end in _headers(text, delimiters):
        names = [cell.value for cell in cells if cell.value]
        likeliest = max(likeliest, names, key=lambda names: min(len(names), 2))
        with suppress(MissingField):
            fields.text_among(names)
            if len(names) > 1:
                return dialect, cells, end
            alone = alone or (dialect if cells[1:] else dialect._replace(delimiter=""), cells, end)
    if not alone:
        fields.text_among(likeliest)
    assert alone is not None
    return alone


def _split(buffer: Buffer, usual: Dialect, width: int) -> Split | None:
    """The next row. Programs differ on quotation marks, which the header seldom has."""
    short = None
    for quoting in dict.fromkeys([usual.quoting, *QUOTINGS]):
        dialect = usual._replace(quoting=quoting)
        if not (split := _whole(buffer, dialect)):
            continue
        cells, end = split
        broken = not quoting and any(cell.value.count('"') % 2 for cell in cells)
        if (broken or quoting == "''" != usual.quoting) and not _fits(usual, dialect, cells):
            continue
        if len(cells) >= width and not any(cell.value for cell in cells[width:]):
            return dialect, cells, end - buffer.at
        if len(cells) < width:
            short = short or (dialect, cells, end - buffer.at)
    return short


def _fits(usual: Dialect, dialect: Dialect, cells: list[Cell]) -> bool:
    """Whether a doubtful reading may stand: TSV needs no quoting, and `'` must quote something."""
    if not dialect.quoting:
        return usual.delimiter in ("\t", "|")
    return any(cell.quoted for cell in cells) and not any(c.value.startswith('"') for c in cells)


def _whole(buffer: Buffer, dialect: Dialect) -> tuple[list[Cell], int] | None:
    while True:
        try:
            return dialect.split(buffer.text, buffer.at)
        except Unclosed:
            if not buffer.more():
                return None


def _rows(source: Source, buffer: Buffer, delimiters: Sequence[str]) -> Iterator[Item]:
    while buffer.text.count("\n", 0, 1 << 16) < TITLE_LINES and len(buffer.text) < 1 << 16:
        if not buffer.more():
            break
    if not buffer.text.strip():
        yield Verbatim(buffer.text, buffer.encoding)
        return
    usual, header, end = _header(buffer.text[: 1 << 20], source.fields, delimiters)
    names = [cell.value for cell in header]
    name, id_name = source.fields.text_among(names), source.fields.id_among(names)
    if names.count(name) > 1:
        raise SieveError(f'{names.count(name)} columns are called "{name}"; rename all but one')
    column, ids = names.index(name), names.index(id_name) if id_name else None
    stem = source.name.stem
    yield Verbatim(buffer.take(end), buffer.encoding)
    while buffer.left():
        line = buffer.line
        if not (split := _split(buffer, usual, len(names))):
            cause = f"the row doesn't fit the header's {len(names)} columns"
            yield at(source, line, f"{cause}; quote cells that hold {usual.delimiter!r} or '\"'")
            raw = buffer.take(_LINE.match(buffer.text, buffer.at).end())  # type: ignore[union-attr]
            yield Verbatim(raw, buffer.encoding, blank="")
            continue
        dialect, cells, length = split
        raw = buffer.take(buffer.at + length)
        if column >= len(cells) or not any(cell.value.strip() for cell in cells):
            yield Verbatim(raw, buffer.encoding)
            continue
        id = cells[ids].value if ids is not None and ids < len(cells) else ""
        row = _Row(raw, dialect, names, cells, column)
        document = Document(id or f"{stem}:{line}", cells[column].value)
        yield Sample(document, row=row, encoding=buffer.encoding)


def read(source: Source, delimiter: str) -> Iterator[Item]:
    buffer = source.buffer()
    with source.blamed():
        yield from _rows(source, buffer, list(dict.fromkeys([delimiter, *DELIMITERS])))


FORMATS = [
    Format(
        name,
        f"A table, by default with {called}; a document a row.",
        patterns,
        partial(read, delimiter=delimiter),
        rewritable=True,
        table=True,
    )
    for name, called, delimiter, patterns in [
        ("csv", "commas", ",", ("*.csv", "*.psv")),
        ("tsv", "tabs", "\t", ("*.tsv", "*.tab")),
    ]
]
