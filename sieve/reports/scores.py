"""Tables of scores."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from sieve.reports.terminal import percent, table
from sieve.scoring.evaluation import Evaluation
from sieve.scoring.metrics import CONLL, METRICS

NAMES = {
    "muc": "MUC", "bcub": "B³", "ceafm": "CEAF-m", "ceafe": "CEAF-e", "blanc": "BLANC",
    "lea": "LEA", "conll": "CoNLL",
}  # fmt: skip


def metrics(scores: dict[str, Any]) -> Iterator[RenderableType]:
    """The metrics, then any scores that a test set has of its own."""
    if "conll" in scores:
        rows = [(NAMES.get(name, name), *map(percent, scores[name].values())) for name in METRICS]
        rows.append((NAMES["conll"], "", "", percent(scores["conll"])))
        yield table(["metric", ">precision", ">recall", ">F1"], rows)
    for name, own in scores.items():
        if name not in (*METRICS, "conll"):
            yield table(["", *(f">{part}" for part in own)], [(name, *map(percent, own.values()))])


def _pronouns(rewriting: dict[str, Any], calibration: dict[str, Any]) -> Iterator[RenderableType]:
    rates = (percent(rewriting[name]) for name in ("precision", "recall"))
    row = "rewriting", rewriting["floor"], rewriting["replaced"], *rates
    yield table(["", ">floor", ">replaced", ">precision", ">recall"], [row])
    rows = [
        (f"{b['from']:.1f} and up", b["pronouns"], percent(b["confidence"]), percent(b["right"]))
        for b in calibration["bins"]
    ]
    if rows:
        title = f"Calibration error {calibration['error']:.3f}"
        yield table(["confidence", ">pronouns", ">expected", ">right"], rows, title)


def evaluation(found: Evaluation, by_document: bool) -> Iterator[RenderableType]:
    """The metrics, rewriting, each pass's links, and each document's scores."""
    yield from metrics(found.scores)
    if found.pronoun_scores:
        yield from _pronouns(**found.pronoun_scores)
    if passes := found.by_pass():
        rows = [
            (n, p["kind"], p["links"], p["correct"], percent(p["precision"]))
            for n, p in passes.items()
        ]
        yield table(["pass", "kind", ">links", ">right", ">precision"], rows)
    if (reasons := found.reasons())["links"]:
        shares = {f"decided by a {name}": x for name, x in reasons["decided_by"].items()}
        shares["with no reason but the score"] = reasons["score_only"]
        shares["set apart from the rival only by the score"] = reasons["score_decisive"]
        yield table(["links", ">share"], [(name, percent(x)) for name, x in shares.items()])
    if by_document and found.complete:
        documents = [
            (
                scores["id"],
                *(percent(scores[name]["f1"]) for name in CONLL),
                percent(scores["conll"]),
            )
            for scores in found.by_document()
        ]
        yield table(["document", *(f">{NAMES[name]}" for name in (*CONLL, "conll"))], documents)
