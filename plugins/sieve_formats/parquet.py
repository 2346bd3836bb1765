"""Parquet: a document a row, read and written in batches."""

import io
import json
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any, NamedTuple

from sieve.plugin import (
    Changed,
    Document,
    Format,
    Item,
    Sample,
    SieveError,
    Source,
    Verbatim,
    applied,
)
from sieve_formats.extras import needed

BATCH_ROWS = 1024
GROUP_BYTES = 64 << 20
"""Rows are written in groups of about this size."""


class _Layout(NamedTuple):
    schema: Any
    column: int
    compression: str


def _layout(file: Any, name: str) -> _Layout:
    from pyarrow import types

    schema, about = file.schema_arrow, file.metadata
    if schema.names.count(name) > 1:
        raise SieveError(f'several columns are called "{name}"; rename all but one')
    held = schema.field(name).type
    held = held.value_type if types.is_dictionary(held) else held
    if str(held) not in ("string", "large_string", "string_view", "null"):
        raise SieveError(f'the column "{name}" holds {held}; name one of text with --text-field')
    packed = "SNAPPY"
    if about.num_row_groups:
        # Damage gives an error here, where asking for the compression would end the process.
        next(file.iter_batches(1, [0], use_threads=False), None)
        packed = about.row_group(0).column(0).compression
    return _Layout(schema, schema.names.index(name), packed.replace("UNCOMPRESSED", "NONE"))


def _rows(source: Source, file: Any) -> Iterator[Item]:
    names, stem, numbers = file.schema_arrow.names, source.name.stem, count(1)
    name, id_name = source.fields.text_among(names), source.fields.id_among(names)
    yield Verbatim(_layout(file, name))
    for group in range(file.num_row_groups):  # Asked for all at once, the library reads ahead.
        for batch in file.iter_batches(BATCH_ROWS, [group], use_threads=False):
            ids = batch[id_name].to_pylist() if id_name else [None] * len(batch)
            for text, id, number in zip(batch[name].to_pylist(), ids, numbers, strict=False):
                given = id if isinstance(id, int | float) else None
                id = f"{stem}:{number}" if id is None else str(id)
                document = Document(id if given is None else json.dumps(given), text or "")
                yield Sample(document, given_id=given)
            yield Verbatim(batch)


def read(source: Source) -> Iterator[Item]:
    """The layout comes first, and each batch after its rows."""
    arrow = needed("pyarrow", "parquet", source)
    parquet = needed("pyarrow.parquet", "parquet", source)
    with source.seekable() as stream, source.blamed():
        try:
            yield from _rows(source, parquet.ParquetFile(stream))
        except (arrow.ArrowException, OSError, UnicodeDecodeError) as error:
            cause = " ".join(str(error).split())
            raise SieveError(f"not a whole Parquet file; export it again ({cause})") from None


class _Sink(io.RawIOBase):
    """Holds what has been written until it is taken."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.parts.append(bytes(data))
        return len(self.parts[-1])

    def take(self) -> bytes:
        parts, self.parts = self.parts, []
        return b"".join(parts)


def _batches(items: Iterator[Changed | Verbatim], layout: _Layout) -> Iterator[Any]:
    import pyarrow

    texts: list[str | None] = []
    for item in items:
        if isinstance(item, Changed):
            text = item.sample.document.text
            texts.append(applied(text, item.changes) if item.changes else None)
            continue
        columns = item.content.columns
        old = columns[layout.column]
        values = [
            was if new is None else new for was, new in zip(old.to_pylist(), texts, strict=True)
        ]
        columns[layout.column], texts = pyarrow.array(values, old.type), []
        yield pyarrow.RecordBatch.from_arrays(columns, schema=layout.schema)


def restore(items: Iterable[Changed | Verbatim]) -> Iterator[bytes]:
    from pyarrow import Table, parquet

    items, sink = iter(items), _Sink()
    first = next(items)
    assert isinstance(first, Verbatim)
    layout: _Layout = first.content
    group, size = [], 0
    with parquet.ParquetWriter(sink, layout.schema, compression=layout.compression) as writer:
        for batch in _batches(items, layout):
            group.append(batch)
            if (size := size + batch.nbytes) >= GROUP_BYTES:
                writer.write_table(Table.from_batches(group))
                group, size = [], 0
                yield sink.take()
        if group:
            writer.write_table(Table.from_batches(group))
    yield sink.take()


FORMATS = [
    Format(
        "parquet",
        "A table; a document a row.",
        ("*.parquet", "*.pq"),
        read,
        rewritable=True,
        restore=restore,
        table=True,
    )
]
