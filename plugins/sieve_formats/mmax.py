"""MMAX2 projects, as WikiCoref has them."""

import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, parse

from sieve.document import Sample, Span
from sieve_formats.joining import join_words


def read(path: Path) -> Iterator[Sample]:
    """The one document of a `.mmax` project file."""
    basedata = path.parent / "Basedata" / (parse(path).findtext("words") or "")
    words = [word.text or "" for word in parse(basedata).getroot()]
    starts = {0}
    entities: dict[str, list[Span]] = {}
    for level in sorted((path.parent / "Markables").glob("*.xml")):
        for markable in parse(level).getroot():
            if markable.get("mmax_level") == "sentence":
                starts.add(_span(markable)[0])
            elif entity := markable.get("coref_class"):
                entities.setdefault(entity, []).append(_span(markable))
    edges = pairwise([*sorted(starts), len(words)])
    document = join_words(path.stem, [words[start:end] for start, end in edges])
    yield Sample(document, [sorted(map(document.character_span, e)) for e in entities.values()])


def _span(markable: Element) -> Span:
    numbers = re.findall(r"\d+", markable.get("span", ""))
    return int(numbers[0]) - 1, int(numbers[-1])
