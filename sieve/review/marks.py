"""All that the page shows of a run, as plain data."""

from collections.abc import Iterable, Sequence
from typing import Any

from sieve.reports import reading
from sieve.reports.reading import Data
from sieve.review import differences, doubts
from sieve.review.runs import Run
from sieve.review.store import Cause

LISTED = 300
"""Entries of a list that are sent. The queue is filled again after each correction."""


def marks(run: Run, before: Run | None, causes: Sequence[Cause], document: int) -> Data:
    """The reading view's data, the queue, and the changes since the run `before`."""
    pronouns = run.resolver.registry.rules["attribute"].get("pronouns")
    data = reading.marks(run.result, run.state.mentions.document.prose.source)
    queues = {"mention": doubts.links(run), "quotation": doubts.speakers(run)}
    return data | {
        "revision": run.revision,
        "floor": run.resolver.ruleset.confidence.floor,
        "checked": [n for n, row in enumerate(data["mentions"]) if row[:2] in run.checked],
        "queue": {kind: _some((*d.span, d.hanging) for d in q) for kind, q in queues.items()},
        "changes": before and _changes(before, run, causes, document),
        "pronouns": list(pronouns.marks.get("values", ())) if pronouns else [],
    }


def _changes(before: Run, after: Run, causes: Sequence[Cause], document: int) -> Data:
    corrected = {span for cause in causes if cause.document == document for span in cause.spans}
    won, lost = _some(differences.gained(before, after)), _some(differences.gained(after, before))
    regrouped = won["total"] or lost["total"] or before.spans != after.spans
    return {
        "causes": [cause.message for cause in causes],
        "corrected": bool(corrected),
        "moved": _some(differences.moved(before, after, corrected) if regrouped else ()),
        "speakers": _some(differences.speakers(before, after, corrected)),
        "won": won,
        "lost": lost,
    }


def _some(items: Iterable[Any]) -> Data:
    every = list(items)
    return {"total": len(every), "items": every[:LISTED]}
