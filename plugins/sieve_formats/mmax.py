"""MMAX2 projects, as WikiCoref has them."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError, parse

from sieve.plugin import Format, Sample, Source, Span, at
from sieve_formats.joining import join_words


def read(source: Source) -> Iterator[Sample]:
    """The one document of a `.mmax` file, with `Basedata` and `Markables` beside it."""
    basedata, *levels = _parts(source)
    elements = list(xml_root(basedata))
    words = [(word.text or "").strip() for word in elements]
    places = {word.get("id", f"word_{n + 1}"): n for n, word in enumerate(elements)}
    starts = {0}
    entities: dict[str, list[Span]] = {}
    for level in levels:
        for markable in xml_root(level):
            if markable.get("mmax_level") == "sentence":
                starts.add(_span(markable, places, level)[0])
            elif entity := markable.get("coref_class", "").strip():
                entity = markable.get("id", "") if entity == "empty" else entity
                entities.setdefault(entity, []).append(_span(markable, places, level))
    edges = pairwise([*sorted(starts), len(words)])
    document = join_words(source.name.stem, [words[start:end] for start, end in edges])
    if len(starts) == 1:
        document.sentence_starts = None
    gold = [sorted(map(document.character_span, spans)) for spans in entities.values()]
    yield Sample(document, gold if levels else None)


def _parts(source: Source) -> list[Path]:
    """The file of words, then the files of markables."""
    basedata, markables = (source.path.parent / name for name in ("Basedata", "Markables"))
    name = (xml_root(source.path).findtext("words") or "").strip().replace("\\", "/").split("/")[-1]
    if not name:
        raise at(source, None, "no <words> element names the file of words")
    own = name.removesuffix("words.xml")
    # The levels of a project `a_b` start like those of `a`.
    others = tuple(n.removesuffix("words.xml") for n in _names(basedata, own) if n != name)
    levels = [markables / n for n in _names(markables, own) if not n.startswith(others)]
    return [basedata / name, *levels]


def _files(source: Source) -> list[Path]:
    parts = _parts(source)
    return [*parts, *(dtd for folder in {p.parent for p in parts} for dtd in folder.glob("*.dtd"))]


def _names(folder: Path, prefix: str) -> list[str]:
    names = os.listdir(folder) if folder.is_dir() else []
    return sorted(name for name in names if name.startswith(prefix) and name.endswith(".xml"))


def xml_root(path: Path) -> Element:
    with Source(path).open() as stream:
        try:
            return parse(stream).getroot()
        except (ParseError, LookupError, ValueError) as error:
            raise at(path, None, f"not valid XML: {error}") from None


def _span(markable: Element, places: dict[str, int], path: Path) -> Span:
    """From its first word to its last, whatever gaps it has."""
    found = [
        places.get(id, -1) for id in re.findall(r"[^\s.,]+(?:\.\d+)?", markable.get("span", ""))
    ]
    if not found or not 0 <= found[0] <= found[-1]:
        raise at(path, None, f"{markable.get('id')} has no span within the {len(places)} words")
    return found[0], found[-1] + 1


FORMATS = [
    Format(
        "mmax",
        "An MMAX2 project.",
        ("*.mmax",),
        read,
        annotated=True,
        companions=(".txt",),
        opens=_files,
    )
]
