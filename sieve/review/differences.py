"""What changed in a document from one run to the next."""

from collections.abc import Collection, Iterator

from sieve.data.document import Span
from sieve.reports.reading import Data
from sieve.review.runs import Run
from sieve.workbench import effects


def moved(before: Run, after: Run, corrected: Collection[Span]) -> Iterator[Data]:
    """The mentions that went to another entity, but for those that the user moved."""
    prose = after.state.mentions.document.prose
    for change in effects.changes(before.state, after.state):
        if (span := prose.span(change.span)) not in corrected:
            old, new = change.old and before.name(span), change.new and after.name(span)
            yield {"at": span, "old": old, "new": new}


def speakers(before: Run, after: Run, corrected: Collection[Span]) -> Iterator[Data]:
    """The quotations that someone else now says. A new name alone makes nobody else."""

    def voices(run: Run) -> dict[Span, Span | None]:
        best = [each.mentions[each.representative][:2] for each in run.result.clusters]
        firsts = (q for q in run.result.quotations if not q.continues)
        return {q[:2]: None if q.speaker is None else best[q.speaker] for q in firsts}

    earlier = voices(before)
    for span, new in voices(after).items():
        old = earlier.get(span)
        same = old == new or (
            old and new and _together(before, old, new) and _together(after, old, new)
        )
        if not same and span not in corrected:
            yield {"at": span, "old": old and before.name(old), "new": new and after.name(new)}


def gained(before: Run, after: Run) -> Iterator[Data]:
    """The links of one run between mentions that the other has apart."""
    for index, link in sorted(after.state.links.items()):
        span, antecedent = after.spans[index], after.spans[link.antecedent.index]
        if not _together(before, span, antecedent):
            yield {"at": span, "antecedent": antecedent}


def _together(run: Run, first: Span, second: Span) -> bool:
    ours, theirs = run.mentions.get(first), run.mentions.get(second)
    return bool(ours and theirs and ours.cluster is theirs.cluster)
