"""Score rewriting, and the calibration of confidence, on third-person pronouns."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mention
from sieve.engine.entities import representative
from sieve.engine.evidence import is_third_person
from sieve.engine.rewriting import Options, Rewriting
from sieve.engine.state import State
from sieve.resolver import Resolver

BINS = 10


class Chains:
    """A document's gold chains, as the words of their names and descriptions."""

    def __init__(self, state: State, key: Sequence[Sequence[Span]], resolver: Resolver) -> None:
        document = state.mentions.document
        gold = resolver.mentions(Annotated.of(document.with_spans(s for c in key for s in c)))
        at = {(mention.start, mention.end): mention for mention in gold}
        self._words: dict[int, set[str]] = {}
        self.nameable: list[Span] = []
        """The third-person pronouns whose chain has a name or description."""
        for chain in key:
            mentions = list(filter(None, (at.get(document.token_span(span)) for span in chain)))
            nouns = (m for m in mentions if getattr(m, "kind", None) != "pronoun")
            words = {word for m in nouns for word in document.lower[m.start : m.end]}
            for pronoun in filter(is_third_person, mentions if words else ()):
                self._words[pronoun.head] = words
                self.nameable.append(pronoun.span)

    def fits(self, pronoun: Mention, name: Mention) -> bool:
        """Whether the name's head is a word of a name or description in the pronoun's chain."""
        return name.document.lower[name.head] in self._words.get(pronoun.head, ())


@dataclass
class Case:
    """One run beside its key. Nothing after the mention `last` is scored."""

    resolver: Resolver
    state: State
    key: Sequence[Sequence[Span]]
    last: Span | None = None

    @cached_property
    def chains(self) -> Chains:
        return Chains(self.state, self.key, self.resolver)

    def counts(self, mention: Mention) -> bool:
        return is_third_person(mention) and not (self.last and mention.span > self.last)


def scores(resolver: Resolver, cases: Iterable[Case], floor: float) -> dict[str, float]:
    """Precision and recall of the pronouns that `rewrite` replaces at this floor."""
    made = right = wanted = 0
    with _quiet():
        for case in cases:
            run = Rewriting(case.state, Options(floor), resolver.confidence, resolver.registry)
            sources = {r.mention: r.source for r in run.replacements() if case.counts(r.mention)}
            right += sum(bool(s and case.chains.fits(m, s)) for m, s in sources.items())
            made, wanted = made + len(sources), wanted + len(case.chains.nameable)
    return {
        "precision": right / (made or 1),
        "recall": right / (wanted or 1),
        "f1": 2 * right / (made + wanted or 1),
        "floor": floor,
        "replaced": made,
        "right": right,
    }


@contextmanager
def _quiet() -> Iterator[None]:
    """No text is written, so what a rewriter would leave alone is no news."""
    logger = logging.getLogger("sieve")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def calibration(resolver: Resolver, cases: Iterable[Case]) -> dict[str, Any]:
    """Confidence against the share that is right, for pronouns whose representative is none."""
    bins: list[list[tuple[float, bool]]] = [[] for _ in range(BINS)]
    for case in cases:
        confidence = resolver.confidence(case.state)
        for cluster in case.state.clusters():
            best = representative(cluster)
            for pronoun in cluster if getattr(best, "kind", None) != "pronoun" else ():
                if case.counts(pronoun):
                    own = confidence[pronoun.index]
                    place = min(int(own * BINS), BINS - 1)
                    bins[place].append((own, case.chains.fits(pronoun, best)))
    rows = [
        {
            "from": place / BINS,
            "pronouns": len(own),
            "confidence": sum(confidence for confidence, _ in own) / len(own),
            "right": sum(right for _, right in own) / len(own),
        }
        for place, own in enumerate(bins)
        if own
    ]
    total = sum(map(len, bins))
    gaps = sum(row["pronouns"] * abs(row["confidence"] - row["right"]) for row in rows)
    return {"error": gaps / (total or 1), "pronouns": total, "bins": rows}
