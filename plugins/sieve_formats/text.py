"""Plain text."""

from collections.abc import Iterator

from sieve.plugin import Document, Format, Sample, Source


def read(source: Source) -> Iterator[Sample]:
    yield Sample(Document(source.name.stem, source.text()))


FORMATS = [Format("text", "One document.", ("*.txt", "*.text", "*.md", "*.markdown"), read)]
