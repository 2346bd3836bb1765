"""Tell the line breaks that end a paragraph from those that only wrap it."""

import re
from collections.abc import Iterator
from itertools import pairwise

_LINE = re.compile(r"[^\r\n\u2028\u2029\f]*(?:\r\n|[\r\n\u2028\u2029\f]|\Z)")
_HEADING = re.compile(r"#{1,6}\s|[-=*_]{3,}$|\|.*\|$")
_ITEM = re.compile(r"(?:[-*+•‣◦]|\d{1,2}[.)])\s")
LABEL = re.compile(r"((?:[^\W\d_a-z][\w.'’-]*)(?: [^\W_a-z][\w.'’-]*){0,3}):[^\S\r\n]+(?=\S)")
"""Up to four capitalised words and a colon, as before a turn in a transcript."""
_FINISHED = re.compile(r"[.!?:…][\"'”’)\]*_]*$")
_UNWRAPPED = 160


def paragraph_offsets(text: str) -> list[int]:
    """The characters at which paragraphs, headings, list items and turns start."""
    offsets = []
    for block in _blocks(text):
        offsets.append(block[0][0])
        width = max(len(line) for _, line in block)
        listed = False
        for (_, before), (start, line) in pairwise(block):
            listed = listed or bool(_ITEM.match(before.lstrip()))
            if _breaks(before, line.lstrip(), width, listed):
                offsets.append(start)
    return offsets


def _blocks(text: str) -> Iterator[list[tuple[int, str]]]:
    block: list[tuple[int, str]] = []
    for match in _LINE.finditer(text):
        if line := match[0].rstrip():
            block.append((match.start(), line))
        elif block:
            yield block
            block = []


def _breaks(before: str, line: str, width: int, listed: bool) -> bool:
    if _HEADING.match(before) or _HEADING.match(line):
        return True
    finished = bool(_FINISHED.search(before[-8:]))
    # Had the line been wrapped, the next word would not have fitted on it.
    short = len(before) + 1 + len(line.split(maxsplit=1)[0]) < 0.75 * width
    if _ITEM.match(line):
        return listed or finished or short
    if LABEL.match(line) and (finished or LABEL.match(before)):
        return True
    if line[0].islower() or before.endswith(","):
        return False
    return short or (finished and len(before) > _UNWRAPPED)
