"""What is most worth a person's check: by doubt, and by the mentions that hang on a decision."""

from collections.abc import Iterator
from typing import NamedTuple

from sieve.data.document import Span
from sieve.data.mentions import Mention
from sieve.data.result import Entity
from sieve.engine.declarations import RULES
from sieve.engine.speakers.speaking import DECLARED
from sieve.review.runs import Run

_UNKNOWN = 0.5
"""The doubt about a quotation without a speaker, which often is no speech at all."""


class Doubt(NamedTuple):
    """`hanging` counts the mentions whose entity rests on this decision, itself included."""

    span: Span
    doubt: float
    hanging: int


def _ordered(doubts: Iterator[Doubt]) -> list[Doubt]:
    """By the square root, or the many fairly sure links of a long chain would all come first."""
    return sorted(doubts, key=lambda each: (-each.doubt * each.hanging**0.5, each.span))


def links(run: Run) -> list[Doubt]:
    """Each mention that a pass has tied to its entity. What the user declared is not in doubt."""
    neighbours: list[list[Mention]] = [[] for _ in run.state.mentions]
    for index, link in run.state.links.items():
        neighbours[index].append(link.antecedent)
        neighbours[link.antecedent.index].append(run.state.mentions[index])
    chains = (entity for entity in run.result.clusters if len(entity.mentions) > 1)
    return _ordered(doubt for entity in chains for doubt in _in_entity(run, entity, neighbours))


def _in_entity(run: Run, entity: Entity, neighbours: list[list[Mention]]) -> Iterator[Doubt]:
    """The links form a tree. Seen from the representative, a mention carries all beyond it,
    except what would hold anyway: declared mentions, and those that bear one of its names."""
    confidence = {phrase[:2]: phrase.confidence or 0.0 for phrase in entity.mentions}
    root = run.mentions[entity.mentions[entity.representative][:2]]
    order, nearer = [root], {root: root}
    for mention in order:
        for other in neighbours[mention.index]:
            if other not in nearer:
                nearer[other] = mention
                order.append(other)
    hanging = dict.fromkeys(order, 1)
    for mention in reversed(order[1:]):
        span, link = run.spans[mention.index], run.state.links.get(mention.index)
        if span in run.checked or confidence[span] == 1 or (link and link.rule in RULES):
            continue
        yield Doubt(span, 1 - confidence[span], hanging[mention])
        if not getattr(mention, "alias", None):
            hanging[nearer[mention]] += hanging[mention]


def speakers(run: Run) -> list[Doubt]:
    """Each utterance whose speaker is not declared. Its "I" and "you" hang on that."""

    def doubts() -> Iterator[Doubt]:
        for each in run.result.quotations:
            if not each.continues and each.rule != DECLARED:
                inside = run.utterances[each[:2]].mentions
                following = sum(mention.index in run.state.chances for mention in inside)
                doubt = _UNKNOWN if each.speaker is None else 1 - each.confidence
                yield Doubt(each[:2], doubt, 1 + following)

    return _ordered(doubts())
