"""The sentences, paragraphs, turns and sections of a document, by which distance is measured."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import cache
from itertools import pairwise

from sieve.data.document import Annotated
from sieve.data.mentions import Mentions
from sieve.data.paragraphs import LABEL

_TITLE_WORDS = 12
_CLOSED = re.compile(r"[.!?:;,…—\"'”’][)\]*_]*$")
_NUMBERED = re.compile(
    r"(?:#+ |§|\d{1,3}\.\s+[^\Wa-z]|(?:[^\W\d]+ )?(?:\d+|[IVXLC]+)(?:[.:]\s|\.?$))"
)


def _turn_starts(document: Annotated) -> list[int]:
    """Those that the file gives, or else the paragraphs that open with "Name:"."""
    if document.turns:
        return sorted(document.token_span(turn[:2])[0] for turn in document.turns)
    starts = document.paragraph_starts
    return [n for n in starts if LABEL.match(document.text, document.characters(n)[0])]


def _section_starts(document: Annotated) -> list[int]:
    """Each run of headings opens one."""
    paragraphs = list(pairwise([*document.paragraph_starts, len(document.words)]))
    headings = [False, *(_is_heading(document, *each) for each in paragraphs)]
    both = zip(paragraphs, pairwise(headings), strict=True)
    return [start for (start, _), (before, own) in both if own and not before]


def _is_heading(document: Annotated, start: int, end: int) -> bool:
    """A short paragraph that is numbered, in capitals, or without a closing mark."""
    if end - start > _TITLE_WORDS:
        return False
    line = document.text[slice(*document.character_span((start, end)))]
    if _NUMBERED.match(line):
        return True
    if not line[0].isalnum() or line[0].islower() or LABEL.match(line):
        return False
    return line.isupper() or not _CLOSED.search(line)


_STARTS: dict[str, Callable[[Annotated], list[int]]] = {
    "paragraphs": lambda document: document.paragraph_starts,
    "turns": _turn_starts,
    "sections": _section_starts,
}


@cache
def numbering(unit: str) -> Callable[[Mentions], list[int]]:
    """For `Mentions.shared`: the number of each mention's sentence, turn or the like."""

    def numbers(mentions: Mentions) -> list[int]:
        if unit in ("mentions", "sentences"):
            return [m.index if unit == "mentions" else m.sentence for m in mentions]
        starts = _STARTS[unit](mentions.document)
        return [bisect_right(starts, mention.start) for mention in mentions]

    return numbers
