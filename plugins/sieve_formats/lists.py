"""Antecedent lists: a document's id, a tab, and for each mention its antecedent's index."""

from collections.abc import Iterator

from sieve.plugin import Document, Format, Result, Sample, Source, at


def read(source: Source) -> Iterator[Sample]:
    """Mentions count from 0 in text order; one that starts an entity has its own index."""
    for number, line in source.lines():
        if line.strip():
            id, tab, cells = line.partition("\t")
            indexes = [
                int(cell) if cell.isdecimal() and len(cell) < 10 else -1 for cell in cells.split()
            ]
            if not tab or not all(0 <= index <= own for own, index in enumerate(indexes)):
                cause = "expected an id, a tab, and for each mention an index up to its own"
                raise at(source, number, cause)
            yield Sample(Document(id.strip(), ""), antecedents=indexes, has_text=False)


def write(sample: Sample, result: Result) -> str:
    document = sample.annotated
    index = {document.character_span(span): n for n, span in enumerate(document.spans)}
    antecedents = list(range(len(index)))
    for mention, antecedent in result.links():
        antecedents[index[mention.start, mention.end]] = index[antecedent.start, antecedent.end]
    return f"{' '.join(document.id.split())}\t{' '.join(map(str, antecedents))}\n"


FORMATS = [
    Format("antecedents", "Antecedent lists.", ("*.antecedents",), read, write, annotated=True)
]
