"""What the reading view shows of a document, as plain data. Offsets are code points."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from sieve.data.document import Span
from sieve.data.paragraphs import paragraph_offsets
from sieve.data.result import Entity, Phrase, Result
from sieve.reports.terminal import line, safe

WEB = Path(__file__).with_name("web")
"""The view's modules and styles."""
LONGEST = 4000
"""Characters in a block. The browser lays out and marks one block at a time."""
_WRAPPED = 52
"""The mean length from which lines were broken by a margin, and not by their author."""
_PAUSE = re.compile(r".*[.!?][\"'”’]*\s|.*\s", re.DOTALL)
Data = dict[str, Any]


def visible(text: str) -> str:
    """The text at its own length, with a sign for each control character."""
    text = re.sub("[\r\f]", "\n", text.replace("\r\n", " \n"))
    for control in (each for each in set(text) if safe(each) != each):
        text = text.replace(control, chr(0x2400 + ord(control)) if control < " " else "\ufffd")
    return text


def blocks(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each paragraph's span, and whether its line breaks matter, as they do in verse."""
    for start, end in pairwise([*paragraph_offsets(text), len(text)]):
        paragraph = text[start:end].rstrip()
        end, full = start + len(paragraph), paragraph.splitlines()[:-1]
        verse = sum(len(each.strip()) for each in full) < _WRAPPED * len(full)
        while end - start > LONGEST:
            pause = _PAUSE.match(text, start, start + LONGEST)
            yield start, (start := pause.end() if pause else start + LONGEST), verse
        yield start, end, verse


def _entity(entity: Entity, text: str, cased: bool) -> Data:
    best = entity.mentions[entity.representative]
    return {
        "name": line(entity.name, 80),
        "aliases": [line(alias, 80) for alias in entity.aliases],
        "type": entity.type,
        "named": entity.is_named and not (cased and entity.name.islower()),
        "head": line(text[slice(*best.head)] if best.head else best.text, 20),
        "at": [best.start, best.end],
    }


def marks(result: Result, text: str) -> Data:
    """The result's entities, mentions, quotations and chapters."""
    cased = not all(entity.name.islower() for entity in result.clusters)
    return {
        "entities": [_entity(entity, text, cased) for entity in result.clusters],
        "mentions": [
            (mention.start, mention.end, number, mention.confidence)
            for number, entity in enumerate(result.clusters)
            for mention in entity.mentions
        ],
        "quotations": [
            (q.start, q.end, q.speaker, q.addressee, round(q.confidence, 3), q.continues)
            for q in result.quotations
        ],
        "chapters": [(chapter.start, line(chapter.title, 80)) for chapter in result.chapters],
    }


def unnamed(clusters: Iterable[list[Span]], text: str) -> Result:
    """A result of which only the spans are known, as with gold labels."""

    found = [[Phrase(a, b, text[a:b]) for a, b in sorted(spans)] for spans in clusters]
    return Result(None, list(map(Entity, found)))
