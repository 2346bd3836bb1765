"""Who speaks to whom and who appears together, as GraphML."""

import re
from bisect import bisect_right
from collections import Counter
from itertools import permutations
from xml.etree.ElementTree import Element, SubElement, tostring

from sieve.data.paragraphs import paragraph_offsets
from sieve.data.result import Result
from sieve.reports.cast import Member, words_in

_NODES = dict.fromkeys(("label", "document", "type", "aliases", "pronouns"), "string")
_NODES |= dict.fromkeys(("mentions", "quotations", "words"), "int")
_EDGES = dict.fromkeys(("quotations", "words", "together", "weight"), "int")
FOOTER = "</graph>\n</graphml>\n"
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
CROWD = 30
"""A paragraph with more entities than this is a list, in which none keep company."""


def header(nodes: dict[str, str], edges: dict[str, str], direction: str) -> str:
    """The start of a file whose nodes and edges have attributes of these names and types."""
    keys = "".join(
        f'<key id="{kind}-{name}" for="{kind}" attr.name="{name}" attr.type="{type}"/>\n'
        for kind, own in (("node", nodes), ("edge", edges))
        for name, type in own.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<graphml xmlns="http://graphml.graphdrawing.org/xmlns">
{keys}<graph edgedefault="{direction}">
"""


HEADER = header(_NODES, _EDGES, "directed")


def element(kind: str, values: dict[str, object], **attributes: str) -> str:
    """A node or an edge."""
    made = Element(kind, attributes)
    for name, value in values.items():
        SubElement(made, "data", key=f"{kind}-{name}").text = str(value)
    return _NOT_XML.sub("\ufffd", tostring(made, "unicode")) + "\n"


def _together(result: Result, cast: list[Member], text: str) -> Counter[tuple[int, int]]:
    """Paragraphs in whose narration both are mentioned; in a transcript, any paragraphs."""
    paragraphs = paragraph_offsets(text)
    speech = [q for q in result.quotations if q.within is None and not q.text[0].isalnum()]
    starts = [quotation.start for quotation in speech]
    present: dict[int, set[int]] = {}
    for member in cast:
        for mention in member.entity.mentions:
            place = bisect_right(starts, mention.start)
            if not place or speech[place - 1].end <= mention.start:
                present.setdefault(bisect_right(paragraphs, mention.start), set()).add(
                    member.number
                )
    groups = (sorted(group) for group in present.values() if len(group) <= CROWD)
    return Counter((a, b) for group in groups for a, b in permutations(group, 2))


def graph(result: Result, cast: list[Member], text: str, id: str) -> str:
    """One document's nodes and edges, to stand between `HEADER` and `FOOTER`."""
    nodes = {member.number: f"{id}:{member.number}" for member in cast}
    said, words = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for quotation in result.quotations:
        speaker, addressee = quotation.speaker, quotation.addressee
        if speaker in nodes and addressee in nodes:
            said[speaker, addressee] += not quotation.continues
            words[speaker, addressee] += words_in(quotation.text)
    found = []
    for member in cast:
        name, type, aliases, mentions, _, pronouns, *speech = member.row()
        values = name, id, type or "", aliases, pronouns, mentions, *speech
        found.append(
            element("node", dict(zip(_NODES, values, strict=True)), id=nodes[member.number])
        )
    together = _together(result, cast, text)
    for pair in sorted(said.keys() | together.keys()):
        counts = said[pair], words[pair], together[pair], said[pair] + together[pair]
        ends = {"source": nodes[pair[0]], "target": nodes[pair[1]]}
        found.append(element("edge", dict(zip(_EDGES, counts, strict=True)), **ends))
    return "".join(found)
