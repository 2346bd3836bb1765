"""Knowtator 2 projects, as CRAFT has them: XML with character offsets into a text beside it."""

from collections.abc import Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from sieve.plugin import Document, Format, Sample, Source, Span, at
from sieve_formats.mmax import xml_root

_LINK = "coreferring strings"


def read(source: Source) -> Iterator[Sample]:
    """Each document's identity chains. A mention with a gap can't be held, and is left out."""
    for element in _documents(source):
        path = _text_file(source, element)
        text = Source(path).text()
        spans = {each.get("id"): _spans(each, text, source) for each in element.iter("annotation")}
        nodes = {vertex.get("id"): vertex.get("annotation") for vertex in element.iter("vertex")}
        chains: dict[str | None, list[list[Span]]] = {}
        for edge in element.iter("triple"):
            if edge.get("property", "").strip().lower() == _LINK:
                first, other = (nodes.get(edge.get(end)) for end in ("subject", "object"))
                if first not in spans or other not in spans:
                    raise at(source, None, f"the edge {edge.get('id')} leads to no annotation")
                chains.setdefault(first, [spans[first]]).append(spans[other])
        whole = ({parts[0] for parts in chain if len(parts) == 1} for chain in chains.values())
        gold = [sorted(chain) for chain in whole if chain]
        yield Sample(Document(element.get("id") or path.stem, text), gold)


def _documents(source: Source) -> list[Element]:
    root = xml_root(source.path)
    if root.tag != "knowtator-project":
        raise at(source, None, f"its root is <{root.tag}>, not <knowtator-project>")
    return root.findall("document")


def _text_file(source: Source, document: Element) -> Path:
    name = document.get("text-file") or f"{source.name.stem}.txt"
    return source.path.with_name(name.replace("\\", "/").split("/")[-1])


def _spans(annotation: Element, text: str, source: Source) -> list[Span]:
    found = []
    for span in annotation.iter("span"):
        start, end = (int(n) if (n := span.get(k, "")).isdecimal() else 0 for k in ("start", "end"))
        said = span.text or text[start:end]
        if not start < end <= len(text) or said.split() != text[start:end].split():
            cause = "doesn't point at its words; was the text edited, or its line ends changed?"
            raise at(source, None, f"the span {span.get('id')} {cause}")
        found.append((start, end))
    return found


FORMATS = [
    Format(
        "knowtator",
        "Knowtator 2 XML, as in CRAFT.",
        (),
        read,
        annotated=True,
        recognize=lambda line: line.startswith("<") and "<knowtator-project" in line,
        companions=(".txt", ".copyright"),
        opens=lambda source: [_text_file(source, each) for each in _documents(source)],
    )
]
