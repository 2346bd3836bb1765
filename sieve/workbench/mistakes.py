"""Sort a ruleset's mistakes into classes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from sieve.data.document import Annotated, Span
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Outcome
from sieve.scoring.metrics import owners

CLASSES = ("pronoun", "head match", "no head match")
KINDS = ("right", "false anaphor", "false new", "wrong link", "missed mention")


class Decision(NamedTuple):
    """What became of one mention, and the nearest antecedent that it should have had."""

    outcome: Outcome
    span: Span
    category: str
    kind: str
    rule: str | None
    chosen: Span | None
    wanted: Span | None


class Merge(NamedTuple):
    """A predicted cluster with mentions of several gold entities."""

    outcome: Outcome
    parts: list[list[Span]]
    """Each gold entity's mentions in it, the most first."""

    @property
    def damage(self) -> int:
        return sum(map(len, self.parts[1:]))


def decisions(outcome: Outcome, document: Annotated, resolver: Resolver) -> Iterator[Decision]:
    """One for each mention that has an antecedent in the key or in the response."""
    found = {m.span for m in resolver.begin(document).mentions}.union(owners(outcome.response))
    links = {link.anaphor: link for link in outcome.links}
    earlier = {span: spans[:n] for spans in outcome.key for n, span in enumerate(spans) if n}
    spans = [
        s
        for s in sorted({*owners(outcome.key), *owners(outcome.response)})
        if len(document.token_spans([s]))
    ]
    described = resolver.mentions(replace(document, spans=document.token_spans(spans), labels={}))
    by_tokens = {(m.start, m.end): m for m in described}
    mentions = {span: by_tokens[document.token_span(span)] for span in spans}
    heads = {span: document.lower[mention.head] for span, mention in mentions.items()}
    for span in (span for span in spans if span in links or span in earlier):
        link, before = links.get(span), earlier.get(span, [])
        if link:
            kind = "right" if link.right else "wrong link" if before else "false anaphor"
        else:
            kind = "false new" if span in found else "missed mention"
        others = before or ([link.antecedent] if link else [])
        category = CLASSES[1 if any(heads.get(other) == heads[span] for other in others) else 2]
        if getattr(mentions[span], "kind", None) == "pronoun":
            category = CLASSES[0]
        rule, chosen = (link.rule, link.antecedent) if link else (None, None)
        yield Decision(outcome, span, category, kind, rule, chosen, before[-1] if before else None)


def merges(outcome: Outcome) -> Iterator[Merge]:
    """The clusters that join gold entities."""
    entity = owners(outcome.key)
    for cluster in outcome.response:
        sizes = Counter(entity[span] for span in cluster if span in entity)
        if len(sizes) > 1:
            parts = [
                [s for s in cluster if entity.get(s) == number] for number, _ in sizes.most_common()
            ]
            yield Merge(outcome, parts)
