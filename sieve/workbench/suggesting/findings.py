"""Measure a finished plan on the held-out documents, as `compare` and `ablate` would."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sieve.resolver import Resolver
from sieve.scoring.evaluation import Evaluation, Judged
from sieve.workbench import comparison
from sieve.workbench.suggesting import plans
from sieve.workbench.suggesting.corpus import Corpus
from sieve.workbench.suggesting.plans import Plan, Suggestion


class Example(NamedTuple):
    """A link that a suggestion makes or stops."""

    text: str
    link: Judged
    good: bool
    """Whether it is a right link that is made, or a wrong one that is stopped."""


@dataclass(frozen=True)
class Finding:
    """What one suggestion does."""

    gain: float
    """What the whole plan loses without it."""
    links: list[Example]
    checked: list[Example]
    """If it touches no held-out link, those of the documents on which it was checked."""


@dataclass(frozen=True)
class Findings:
    metric: str
    before: float
    after: float
    interval: tuple[float, float] | None
    each: dict[Suggestion, Finding]


def measure(resolver: Resolver, plan: Plan, corpus: Corpus, metric: str, seed: int) -> Findings:
    """Run the ruleset without the plan, with it, and with all of it but each suggestion."""

    def under(plan: Plan) -> Resolver:
        return resolver.changed(plans.changes(plan, resolver))

    held, whole, found = corpus.held_out, under(plan), {}
    before, after = held.evaluate(resolver), held.evaluate(whole)
    checked: Evaluation | None = None
    for each in held.track(plan, "Measuring"):
        rest = under(tuple(other for other in plan if other is not each))
        without = held.evaluate(rest) if len(plan) > 1 else before
        links, others = list(_links(each, without, after)), []
        if not links:
            checked = checked or corpus.checked.evaluate(whole)
            others = list(_links(each, corpus.checked.evaluate(rest), checked))
        gain = after.headline(metric) - without.headline(metric)
        found[each] = Finding(gain, links, others)
    interval = comparison.interval(before, after, metric, seed) if len(held.samples) > 1 else None
    return Findings(metric, before.headline(metric), after.headline(metric), interval, found)


def _links(suggestion: Suggestion, without: Evaluation, whole: Evaluation) -> Iterator[Example]:
    """Those that a pass makes, the new ones first; or those that any other suggestion stops."""
    known = []
    for old, new in zip(without.outcomes, whole.outcomes, strict=True):
        text, judged = new.sample.document.text, new.sample.judged
        before, after = (
            [link for link in outcome.links if judged is None or link.anaphor in judged]
            for outcome in (old, new)
        )
        if suggestion.kind == "pass":
            right = {link.anaphor for link in before if link.right}
            for link in (link for link in after if link.rule == suggestion.name):
                if link.anaphor in right:
                    known.append(Example(text, link, link.right))
                else:
                    yield Example(text, link, link.right)
        else:
            # A right link that only gives way to another right one is no loss.
            kept = {link[:2] for link in after} | {link.anaphor for link in after if link.right}
            named = suggestion.name if suggestion.kind in ("narrowing", "drop") else None
            for link in before:
                lost = link[:2] not in kept and not (link.right and link.anaphor in kept)
                if lost and named in (None, link.rule):
                    yield Example(text, link, not link.right)
    yield from known
