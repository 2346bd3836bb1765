"""One self-contained HTML page."""

from collections.abc import Iterable
from html import escape
from pathlib import Path

from sieve.data.result import Result
from sieve.io.formats import Sample
from sieve.reports import nesting
from sieve.reports.resolution import why
from sieve.reports.terminal import PALETTE, line, safe
from sieve.scoring.metrics import distinct

FOOTER = "</main>\n</body>\n</html>\n"
Mark = tuple[int, int, tuple[int, str]]


def header() -> str:
    """Everything before the first document."""
    folder = Path(__file__).parent
    style, script = ((folder / f"page.{end}").read_text("utf-8") for end in ("css", "js"))
    colours = "".join(f".c{n} {{ --own: {colour}; }}\n" for n, colour in enumerate(PALETTE))
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sieve</title>
<style>
{style}{colours}</style>
<script>
{script}</script>
</head>
<body>
<p id="reason" role="status">Point at a mention, or tab to it, to see why it was linked.</p>
<main>
"""


def section(sample: Sample, result: Result, singletons: bool) -> str:
    """One document, with gold beside predicted if it has gold."""
    marks: list[Mark] = []
    for number, cluster in enumerate(result.clusters):
        for mention in cluster.mentions:
            reason = f"{_quoted(mention.text)} is the first mention of {_quoted(cluster.name)}"
            if mention.antecedent is not None:
                ends = _quoted(mention.text), _quoted(cluster.mentions[mention.antecedent].text)
                reason = f"{' → '.join(ends)}, by {mention.rule}: {why(mention)}"
            if mention.confidence is not None:
                reason += f"; confidence {mention.confidence:.2f}"
            marks.append((mention.start, mention.end, (number, reason)))
    places = {mark[:2]: n for n, mark in enumerate(marks)}
    for number, split in enumerate(result.split_antecedents, len(result.clusters)):
        members = " + ".join(line(member.text, 60) for member in split.members)
        reason, span = (
            f"“{split.mention.text}” stands for {members}, by {split.rule}",
            split.mention[:2],
        )
        if span in places:
            marks[places[span]] = (*span, (marks[places[span]][2][0], reason))
        else:
            marks.append((*span, (number, reason)))
    text = sample.document.text
    panes = _pane("Predicted" if sample.gold else "", text, marks)
    if sample.gold:
        entities = enumerate(distinct(sample.gold, singletons))
        gold = [(a, b, (n, f"gold entity {n + 1}")) for n, spans in entities for a, b in spans]
        panes = _pane("Gold", text, gold) + panes
    title = f"<h1>{escape(line(result.id))}</h1>"
    return f'<section>\n{title}\n<div class="panes">{panes}</div>\n</section>\n'


def _quoted(text: str) -> str:
    return f"“{line(text, 60)}”"


def _pane(title: str, text: str, marks: Iterable[Mark]) -> str:
    parts = [f"<article><h2>{title}</h2>" if title else "<article>", '<p class="text">']
    for item in nesting.walk(text, marks):
        if isinstance(item, str):
            parts.append(escape(safe(item.replace("\r\n", "\n").replace("\r", "\n"))))
        elif item.opens:
            number, reason = item.payload
            data = f'data-cluster="{number + 1}" data-reason="{escape(safe(reason))}"'
            parts.append(f'<span class="mention c{number % len(PALETTE)}" tabindex="0" {data}>')
        else:
            parts.append("</span>")
    return "".join(parts) + "</p></article>"
