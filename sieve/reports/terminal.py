"""Building blocks that never read a string as markup or let it steer the terminal."""

import re
import sys
from collections.abc import Iterable, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sieve.data.document import Span

PALETTE = ("#d1495b", "#2a7fd4", "#2e9446", "#b36bd4", "#c27a00", "#00939c", "#d1569f", "#7d8b1f")
"""Middle tones, which read on white and on black."""
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def safe(text: object) -> str:
    """Text with its control characters spelt out."""
    return _CONTROLS.sub(lambda match: ascii(match[0])[1:-1], str(text))


def line(text: object, limit: int | None = None) -> str:
    """`safe` text on one line, shortened to a limit."""
    flat = safe(" ".join(str(text).split()))
    return flat if limit is None or len(flat) <= limit else flat[: limit - 1] + "…"


def console(**options: Any) -> Console:
    """A console on which every string is plain text."""
    return Console(markup=False, emoji=False, highlight=False, **options)


def heading(text: object) -> Text:
    return Text(line(text), style="bold")


def table(
    headers: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None
) -> Table:
    """A table. A header that starts with `>` has its column aligned right."""
    made = Table(
        title=title and heading(title), title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False,
        show_edge=False,
    )  # fmt: skip
    for header in headers:
        right = header.startswith(">")
        name = Text(line(header.lstrip(">")))
        made.add_column(name, justify="right" if right else "left", overflow="fold", no_wrap=right)
    for row in rows:
        made.add_row(*(cell if isinstance(cell, Text) else Text(line(cell)) for cell in row))
    made.min_width = len(title or "")
    return made


def percent(fraction: float) -> str:
    return f"{100 * fraction:.1f}"


def in_context(text: str, span: Span, room: int = 24, style: str = "bold") -> Text:
    """A mention in brackets, with the words around it."""
    start, end = span
    before, after = text[max(start - room, 0) : start], text[end : end + room]
    if start > room:
        before = "…" + re.sub(r"^\S*\s", "", before)
    if end + room < len(text):
        after = re.sub(r"\s\S*$", "", after) + "…"
    before, after = (safe(re.sub(r"\s+", " ", part)) for part in (before, after))
    return Text.assemble(before.lstrip(), (f"[{line(text[start:end], 50)}]", style), after.rstrip())


def complain(message: object) -> None:
    """Say on standard error what went wrong."""
    print(f"sieve: {line(message)}", file=sys.stderr)
