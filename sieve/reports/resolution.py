"""The report of `sieve resolve`: the marked text, then each cluster's links."""

import re
from collections import Counter
from collections.abc import Iterator
from io import StringIO
from typing import Any

from rich.console import RenderableType
from rich.text import Text

from sieve.data.result import Phrase, Result
from sieve.reports import nesting
from sieve.reports.terminal import PALETTE, console, heading, line, safe, table

LONG = 12_000
"""Characters past which a document gets a summary."""
OPENING = 1200
LARGEST = 20
_RULE = re.compile(r"\w+(\(.*\))?")
"""A reason that is a rule's name, and no phrase."""


def render(text: str, result: Result, full: bool = False, **screen: Any) -> str:
    """The report as a string; `screen` has the options of a rich console."""
    out = StringIO()
    shown = console(file=out, **screen)
    for part in parts(text, result, full):
        shown.print(part)
        shown.print()
    return out.getvalue()


def summarized(text: str, full: bool = False) -> bool:
    """Whether the report leaves out the links, and so needs no reasons."""
    return len(text) > LONG and not full


def parts(text: str, result: Result, full: bool = False) -> Iterator[RenderableType]:
    """The report's paragraphs and tables."""
    count = sum(len(cluster.mentions) for cluster in result.clusters)
    clusters = f"{len(result.clusters):,} cluster{'s' * (len(result.clusters) != 1)}"
    yield heading(f"{result.id}: {clusters}, {count:,} mentions")
    if summarized(text, full):
        yield _marked(text[: text.rfind(" ", 0, OPENING) % (OPENING + 1)], result) + Text(" …")
        yield _summary(result)
        yield Text("A summary. For every link, use --full or --format html.", style="italic")
        return
    if text.strip():
        yield _marked(text, result)
    if result.clusters:
        yield table([">#", "mention", ">confidence", "refers to, and why"], _links(text, result))
    if splits := result.split_antecedents:
        rows = [(s.mention.text, " + ".join(m.text for m in s.members), s.rule) for s in splits]
        yield table(["plural", "stands for", "rule"], rows)


def _colour(number: int) -> str:
    return PALETTE[number % len(PALETTE)]


def _marked(text: str, result: Result) -> Text:
    marks = [(start, end, n) for n, spans in enumerate(result.spans()) for start, end in spans]
    shown, styles = Text(), [""]
    for item in nesting.walk(text.rstrip(), marks):
        if isinstance(item, str):
            shown.append(safe(re.sub(r"\r\n?", "\n", item)), styles[-1])
        elif item.opens:
            styles.append(_colour(item.payload))
            shown.append("[", styles[-1])
        else:
            shown.append(f"]{item.payload + 1}", styles.pop())
    return shown


def why(mention: Phrase, text: str = "") -> str:
    """A link's reasons in words, and whether a model chose; given the `text`, its rival too."""
    words = mention.why or ", ".join(mention.reasons)
    rival = text[slice(*mention.rival)] if mention.rival else ""
    return sentence(words, mention.decided_by, rival and f"“{line(rival, 30)}”")


def sentence(words: str, decided_by: str | None, rival: str | None) -> str:
    """What decided is kept apart from what agrees."""
    chose = "the model chose: " if decided_by == "model" else ""
    return chose + words + (f" (rival: {rival})" if rival else "")


def _links(text: str, result: Result) -> Iterator[list[object]]:
    for number, cluster in enumerate(result.clusters):
        for mention in cluster.mentions:
            own = Text(line(mention.text, 30), _colour(number))
            sure = "" if mention.confidence is None else f"{mention.confidence:.2f}"
            if mention.antecedent is None:
                yield [Text(str(number + 1), _colour(number)), own, sure, ""]
            else:
                antecedent = line(cluster.mentions[mention.antecedent].text, 30)
                named = ", ".join(name for name in mention.reasons if _RULE.fullmatch(name))
                link = Text(line(f"{antecedent}, by {mention.rule}" + f" ({named})" * bool(named)))
                yield ["", own, sure, link.append(f"\n{line(why(mention, text))}", "italic")]


def _summary(result: Result) -> RenderableType:
    rows = []
    largest = sorted(enumerate(result.clusters), key=lambda item: -len(item[1].mentions))
    for number, cluster in largest[:LARGEST]:
        forms = Counter(line(m.text, 24) for m in cluster.mentions if m.kind != "pronoun")
        common = ", ".join(f"{form} ({count:,})" for form, count in forms.most_common(3))
        name = Text(line(cluster.name, 30), _colour(number))
        rows.append((number + 1, name, f"{len(cluster.mentions):,}", common))
    return table([">#", "entity", ">mentions", "most often called"], rows, "The largest clusters")
