"""MMAX2 projects, as WikiCoref has them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

from sieve.plugin import Format, Sample, Source, Span, at
from sieve_formats.joining import join_words


def read(source: Source) -> Iterator[Sample]:
    """The one document of a `.mmax` file, with `Basedata` and `Markables` beside it."""
    folder, name = source.path.parent, source.name.stem
    basedata = Path(_root(source.path).findtext("words") or "").name
    words = [word.text or "" for word in _root(folder / "Basedata" / basedata)]
    starts = {0}
    entities: dict[str, list[Span]] = {}
    prefix = basedata.removesuffix("words.xml")
    for level in sorted((folder / "Markables").glob("*.xml")):
        for markable in _root(level) if level.name.startswith(prefix) else ():
            if markable.get("mmax_level") == "sentence":
                starts.add(_span(markable, len(words), level)[0])
            elif entity := markable.get("coref_class"):
                entity = markable.get("id", "") if entity == "empty" else entity
                entities.setdefault(entity, []).append(_span(markable, len(words), level))
    edges = pairwise([*sorted(starts), len(words)])
    document = join_words(name, [words[start:end] for start, end in edges])
    if len(starts) == 1:
        document.sentence_starts = None
    yield Sample(document, [sorted(map(document.character_span, e)) for e in entities.values()])


def _root(path: Path) -> Element:
    with Source(path).open() as stream:
        try:
            return parse(stream).getroot()
        except (ParseError, LookupError, ValueError) as error:
            raise at(path, None, f"not valid XML: {error}") from None


def _span(markable: Element, size: int, path: Path) -> Span:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", markable.get("span", ""))]
    if not numbers or not 1 <= numbers[0] <= numbers[-1] <= size:
        raise at(path, None, f"{markable.get('id')} has no span within the {size} words")
    return numbers[0] - 1, numbers[-1]


FORMATS = [
    Format("mmax", "An MMAX2 project.", ("*.mmax",), read, annotated=True, companions=(".txt",))
]
