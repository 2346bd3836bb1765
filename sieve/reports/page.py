"""One self-contained HTML page."""

import json
import re
from html import escape

from sieve.data.document import Span
from sieve.data.result import Entity, Phrase, Result
from sieve.io.formats import Sample
from sieve.reports import reading
from sieve.reports.resolution import why
from sieve.reports.terminal import line
from sieve.scoring.metrics import distinct

FOOTER = "</main>\n</body>\n</html>\n"
_MODULES = "dom", "model", "text", "entities", "follower", "reader", "page"
"""Each after those that it imports."""


def header() -> str:
    """Everything before the first document. The view's modules become one script."""
    style = "".join((reading.WEB / f"{n}.css").read_text("utf-8") for n in ("reading", "page"))
    modules = "".join((reading.WEB / f"{name}.js").read_text("utf-8") for name in _MODULES)
    script = re.sub(r"^(import .*\n|export )", "", modules, flags=re.MULTILINE)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Sieve</title>
<style>
{style}</style>
<script>
"use strict";
{script}</script>
</head>
<body>
<p id="reason" role="status">Point at a mention, or tab to it, to see why it was linked.</p>
<main>
"""


def section(sample: Sample, result: Result, singletons: bool) -> str:
    """One document, with gold beside predicted if it has gold."""
    text = sample.document.text
    reasons = {m[:2]: _reason(m, each, text) for each in result.clusters for m in each.mentions}
    plurals = []
    for split in result.split_antecedents:
        if split.mention[:2] not in reasons:
            plurals.append(Entity([Phrase(*split.mention)]))
        members = " + ".join(line(member.text, 60) for member in split.members)
        reason = f"{_quoted(split.mention.text)} stands for {members}, by {line(split.rule)}"
        reasons[split.mention[:2]] = reason
    shown = Result(None, result.clusters + plurals, [], result.quotations, result.chapters)
    panes = _pane("Predicted" if sample.gold else "", text, shown, reasons)
    if sample.gold:
        gold = reading.unnamed(distinct(sample.gold, singletons), text)
        labels = {s: f"gold entity {n}" for n, spans in enumerate(gold.spans(), 1) for s in spans}
        panes = _pane("Gold", text, gold, labels) + panes
    title = f"<h1>{escape(line(result.id))}</h1>"
    return f'<section>\n{title}\n<div class="panes">{panes}</div>\n</section>\n'


def _reason(mention: Phrase, cluster: Entity, text: str) -> str:
    reason = f"{_quoted(mention.text)} is the first mention of {_quoted(cluster.name)}"
    if mention.antecedent is not None:
        ends = _quoted(mention.text), _quoted(cluster.mentions[mention.antecedent].text)
        reason = line(f"{' → '.join(ends)}, by {mention.rule}: {why(mention, text)}")
    if mention.confidence is not None:
        reason += f"; confidence {mention.confidence:.2f}"
    return reason


def _quoted(text: str) -> str:
    return f"“{line(text, 60)}”"


def _pane(title: str, text: str, result: Result, reasons: dict[Span, str]) -> str:
    """The text is in the page itself, so that it can be read without the script."""
    data = reading.marks(result, text) | {"blocks": list(reading.blocks(text))}
    data["reasons"] = [reasons[mention[:2]] for mention in data["mentions"]]
    stored = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return (
        f"<article>{title and f'<h2>{title}</h2>'}"
        f'<div class="text plain">{escape(reading.visible(text))}</div>'
        f'<script type="application/json">{stored}</script></article>'
    )
