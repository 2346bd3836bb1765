"""The prose of plain text: all of it, apart from colour codes, and code marked as in Markdown."""

import re
from collections.abc import Iterator

from sieve.plugin import ProseBuilder, Span, Syntax

_FENCE = re.compile(r"^[ \t]*(`{3,})([^`\r\n]*)\r?$", re.MULTILINE)
_INLINE = re.compile(r"(?<![\w`])`([^`\s](?:[^`\r\n]*[^`\s])?)`(?![\w`])")
"""Not the grave accent that opens a quotation in older texts."""
_COLOUR = re.compile(r"\x1b\[[\d;]*[a-zA-Z]")
_PLAIN = Syntax()


def _blocks(text: str) -> Iterator[Span]:
    opened = None
    for fence in _FENCE.finditer(text):
        if not opened:
            opened = fence
        elif len(fence[1]) >= len(opened[1]) and not fence[2].strip():
            yield opened.start(), fence.end()
            opened = None


def _add_words(prose: ProseBuilder, text: str, start: int, end: int) -> None:
    for colour in _COLOUR.finditer(text, start, end):
        prose.add(start, colour.start(), _PLAIN)
        prose.add(*colour.span(), None, " " * len(colour[0]))
        start = colour.end()
    prose.add(start, end, _PLAIN)


def _add(prose: ProseBuilder, text: str, start: int, end: int) -> None:
    for code in _INLINE.finditer(text, start, end):
        _add_words(prose, text, start, code.start())
        padding = " " * (len(code[0]) - len(prose.stand_in(code[1])))
        prose.add(code.start(), code.start(), None, padding)
        prose.code(*code.span(), code[1])
        start = code.end()
    _add_words(prose, text, start, end)


def prose(text: str, builder: ProseBuilder) -> None:
    """Code is padded to its own length, so the offsets of a labelled text hold in its prose."""
    done = 0
    if "`" not in text:
        _add_words(builder, text, 0, len(text))
        return
    for start, end in _blocks(text):
        _add(builder, text, done, start)
        builder.add(start, end, None, re.sub(r"[^\n]", " ", text[start:end]))
        done = end
    _add(builder, text, done, len(text))
