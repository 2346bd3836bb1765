"""The reports of `sieve errors` and `sieve compare`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from rich.console import RenderableType
from rich.text import Text

from sieve.data.document import Span
from sieve.reports.terminal import heading, in_context, line, percent, table
from sieve.scoring.evaluation import Outcome
from sieve.workbench.comparison import CHANGES, Change
from sieve.workbench.mistakes import CLASSES, KINDS, Decision, Merge

Item = TypeVar("Item")
WORST = 5


def _spread(items: Sequence[Item], count: int) -> Sequence[Item]:
    """Some items from all through the list, so that they come from different documents."""
    return items[:: max(len(items) // count, 1)][:count] if count else []


def _text(outcome: Outcome, span: Span) -> str:
    return line(outcome.sample.document.text[span[0] : span[1]], 40)


def _example(outcome: Outcome, span: Span, note: str) -> Text:
    context = in_context(outcome.sample.document.text, span, 28)
    return Text.assemble(
        "\n  ", context, f"\n    {line(note)} ({line(outcome.result.id)} @{span[0]})"
    )


def _mistake(decision: Decision) -> Text:
    notes = (
        [f"linked to “{_text(decision.outcome, decision.chosen)}” by {decision.rule}"]
        if decision.chosen
        else []
    )
    notes += [f"should be “{_text(decision.outcome, decision.wanted)}”"] if decision.wanted else []
    return _example(decision.outcome, decision.span, "; ".join(notes))


def data(decisions: Sequence[Decision], merges: Sequence[Merge]) -> dict[str, Any]:
    """The counts, and every mistake."""
    by_class = {name: Counter(d.kind for d in decisions if d.category == name) for name in CLASSES}
    rules = dict.fromkeys(d.rule for d in decisions if d.rule)
    return {
        "classes": {
            name: {kind: counts[kind] for kind in KINDS} for name, counts in by_class.items()
        },
        "passes": {rule: Counter(d.kind for d in decisions if d.rule == rule) for rule in rules},
        "mistakes": [
            {
                "id": d.outcome.result.id,
                "text": _text(d.outcome, d.span),
                **dict(list(d._asdict().items())[1:]),
            }
            for d in decisions
            if d.kind != "right"
        ],
        "merges": [{"id": merge.outcome.result.id, "parts": merge.parts} for merge in merges],
    }


def parts(
    decisions: Sequence[Decision], merges: Sequence[Merge], examples: int
) -> Iterator[RenderableType]:
    """The counts by class and by pass, examples of each, and the worst merges."""
    counted = data(decisions, ())
    rows = []
    for name, counts in counted["classes"].items():
        anaphoric = sum(counts.values()) - counts["false anaphor"]
        rows.append((name, *counts.values(), percent(counts["right"] / (anaphoric or 1))))
    headers = [">" + kind.split()[0] if kind == "missed mention" else f">{kind}" for kind in KINDS]
    yield table(["class", *headers, ">found"], rows, "Mentions by class")
    made = "right", "false anaphor", "wrong link"
    passes = [
        (rule, *(counts[kind] for kind in made)) for rule, counts in counted["passes"].items()
    ]
    yield table(["pass", *(f">{kind}" for kind in made)], passes, "Links by pass")
    groups: dict[str, list[Decision]] = {f"{c}: {k}": [] for c in CLASSES for k in KINDS[1:]}
    for decision in (d for d in decisions if d.kind != "right"):
        groups[f"{decision.category}: {decision.kind}"].append(decision)
        if decision.rule:
            groups.setdefault(f"pass {decision.rule}", []).append(decision)
    for title, group in groups.items():
        if chosen := _spread(group[title.startswith("pass") and len(group) > examples :], examples):
            yield Text.assemble(heading(f"{title} ({len(group)})"), *map(_mistake, chosen))
    for merge in merges[:WORST]:
        named = heading(f"{len(merge.parts)} entities wrongly merged in {merge.outcome.result.id}")
        shown = (
            _example(merge.outcome, part[0], f"mentions: {len(part)}") for part in merge.parts[:4]
        )
        yield Text.assemble(named, *shown)


def changes(found: Sequence[Change], examples: int) -> Iterator[RenderableType]:
    """How many links changed in each way, with examples."""
    groups = {kind: [change for change in found if change.kind == kind] for kind in CHANGES}
    yield table(["links", ">count"], [(kind, len(group)) for kind, group in groups.items()])
    for kind, group in groups.items():
        shown = [
            _example(
                outcome, link.anaphor, f"to “{_text(outcome, link.antecedent)}” by {link.rule}"
            )
            for outcome, _, link in _spread(group, examples)
        ]
        if shown:
            yield Text.assemble(heading(kind.capitalize()), *shown)
