"""A result's quotations, with names in place of cluster numbers."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from sieve.data.result import Result
from sieve.reports.terminal import PALETTE, line, table

COLUMNS = (
    "document", "chapter", "start", "end", "speaker", "addressee", "rule", "confidence",
    "continues", "nested", "text",
)  # fmt: skip


def records(result: Result, document: Any, floor: float) -> Iterator[dict[str, Any]]:
    """The `COLUMNS`. Under the `floor`, a quotation names nobody. Chapters count from 1."""
    starts = [chapter.start for chapter in result.chapters]
    for each in result.quotations:
        speaker, addressee = (
            None
            if number is None or each.confidence < floor
            else line(result.clusters[number].name)
            for number in (each.speaker, each.addressee)
        )
        chapter = bisect_right(starts, each.start) or None
        about = each.rule, each.confidence, each.continues, each.within is not None, each.text
        values = document, chapter, each.start, each.end, speaker, addressee, *about
        yield dict(zip(COLUMNS, values, strict=True))


def parts(result: Result, floor: float) -> Iterator[RenderableType]:
    """A table, in which each speaker has a colour."""
    colours: dict[str, str] = {}

    def named(name: str | None) -> Text:
        colour = colours.setdefault(name, PALETTE[len(colours) % len(PALETTE)]) if name else ""
        return Text(line(name or "?", 24), colour)

    rows = [
        (
            r["start"],
            named(r["speaker"]),
            named(r["addressee"]),
            f"{r['confidence']:.2f}",
            r["rule"] or "",
            line(r["text"], 120),
        )
        for r in records(result, result.id, floor)
    ]
    if not rows:
        yield Text(line(f"{result.id} has no quotations."))
        return
    yield table([">at", "speaker", "to", ">sure", "rule", "quotation"], rows, str(result.id))
