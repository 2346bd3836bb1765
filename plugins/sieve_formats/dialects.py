"""Split a row of CSV into cells whose places are known, which the `csv` module can't do."""

import re
from functools import cache
from typing import NamedTuple

DELIMITERS = ",", ";", "\t", "|"
QUOTINGS = '""', '\\"', "''", ""
"""How a quotation mark is written within a quoted cell; nothing if cells are never quoted."""
_LINE_END = re.compile(r"\r\n|\r|\n|\Z")


class Cell(NamedTuple):
    """Its span in the row, with any quotation marks, and its value."""

    start: int
    end: int
    value: str
    quoted: bool


class Unclosed(Exception):
    """The text ends within a quoted cell."""


@cache
def _patterns(delimiter: str, quoting: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The start of a quoted cell, and a whole cell."""
    stop, quote = re.escape(delimiter) + r"\r\n", quoting[-1:]
    bare = rf" *+(?P<cell>[^{stop}]*+)"
    if not quote:
        return re.compile("(?!)"), re.compile(bare)
    inside = r'[^"\\]++|\\.' if quoting == '\\"' else f"[^{quote}]++|{quote}{quote}"
    opened = f" *+(?P<cell>{quote}(?:{inside})*+(?:(?P<closed>{quote})|\\\\?\\Z)) *+"
    return re.compile(opened, re.DOTALL), re.compile(bare)


class Dialect(NamedTuple):
    """A delimiter, which a table of one column lacks, and one of `QUOTINGS`."""

    delimiter: str
    quoting: str

    def split(self, text: str, start: int) -> tuple[list[Cell], int] | None:
        """The cells of the row at `start`, and its end; None if it is not in this dialect."""
        quoted, bare = _patterns(*self)
        cells, at = [], start
        while True:
            if match := quoted.match(text, at):
                if not match["closed"]:
                    raise Unclosed
                value = match["cell"][1:-1].replace(self.quoting, self.quoting[-1])
            else:
                match = bare.match(text, at)
                assert match is not None
                value = match["cell"]
            first, last = match.span("cell")
            cells.append(Cell(first - start, last - start, value, match.re is quoted))
            if end := _LINE_END.match(text, match.end()):
                return cells, end.end()
            if text[match.end()] != self.delimiter:
                return None
            at = match.end() + 1

    def written(self, value: str, like: Cell) -> str:
        """A new value for a cell, quoted if the old one was or if it must be."""
        if value.startswith(tuple("=+-@")) and value[0] != like.value[:1]:
            value = "'" + value  # A spreadsheet would run it.
        quoting = self.quoting or '""'
        quote = quoting[-1]
        special = any(mark in value for mark in self.delimiter + "\r\n")
        if like.quoted or special or (self.quoting and value.startswith(quote)):
            return quote + value.replace(quote, quoting) + quote
        return value
