"""The entity stage: turn clusters into entities with a name, a type and aliases."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from sieve.data.mentions import Mention
from sieve.data.result import Entity, Excerpt, Phrase, Result, Split
from sieve.engine.display import renamed
from sieve.engine.speakers import listing
from sieve.engine.state import Grounds, Link, State
from sieve.ruleset.filters import Filter

_MANY_NAMES = 20
"""Past this many, the best name is a form of the usual one, and of equals the commonest."""
Explain = Callable[[Mention], Grounds]


def result(
    state: State,
    singletons: Filter | None,
    confidence: Sequence[float],
    explain: Explain | None = None,
) -> Result:
    """The clusters, with the singletons that speak, are spoken to, or pass the filter."""
    voices = listing.voices(state)
    listed = [
        mentions
        for mentions in state.clusters()
        if len(mentions) > 1
        or mentions[0].cluster in voices
        or (singletons is not None and singletons.accepts(mentions[0]))
    ]
    clusters = [renamed(entity(each, state.links, confidence, explain), each) for each in listed]
    splits = [
        Split(_excerpt(state.mentions[index]), list(map(_excerpt, members)), rule)
        for index, (rule, members) in sorted(state.members.items())
    ]
    quotations = listing.quotations(state, {each[0].cluster: n for n, each in enumerate(listed)})
    chapters = state.outline.chapters if state.outline else []
    return Result(state.mentions.document.id, clusters, splits, quotations, chapters)


def _excerpt(mention: Mention) -> Excerpt:
    return Excerpt(*mention.span, mention.text)


def representative(mentions: list[Mention]) -> Mention:
    """The first of the mentions that name their entity best."""
    ranks: list[Any] = [getattr(mention, "name_quality", 0) for mention in mentions]
    names = [getattr(mention, "alias", None) or "" for mention in mentions]
    if (counts := Counter(filter(None, names))).total() > _MANY_NAMES:
        usual = counts.most_common(1)[0][0].split()[-1]
        both = zip(ranks, names, strict=True)
        ranks = [(usual in name.split(), rank, counts[name]) for rank, name in both]
    return mentions[ranks.index(max(ranks))]


def entity(
    mentions: list[Mention],
    links: dict[int, Link],
    confidence: Sequence[float] = (),
    explain: Explain | None = None,
) -> Entity:
    """Every mention but the first gets an earlier antecedent.

    A link that points ahead, as from "I" to the speaker named after the quotation, is shown as
    a link to where that leads. If the first mention has one, it passes to the tree's root.
    """
    document = mentions[0].document
    text = document.text
    places = {mention.index: place for place, mention in enumerate(mentions)}
    phrases = []
    for place, mention in enumerate(mentions):
        start, end = mention.span
        about = (
            document.characters(mention.head),
            getattr(mention, "kind", None),
            getattr(mention, "likely_type", None),
            confidence[mention.index] if confidence else None,
        )
        if not place:
            phrases.append(Phrase(start, end, text[start:end], None, None, (), None, *about))
            continue
        owner = mention if mention.index in links else mentions[0]
        link = links[owner.index]
        target, reasons, decided_by, rival, why = link.antecedent, link.reasons, None, None, None
        if explain:
            grounds = explain(owner)
            reasons, decided_by, why = grounds.names, grounds.decided_by, grounds.why
            rival = grounds.rival.span if grounds.rival else None
        if target.index >= mention.index:
            via = f"“{(target if owner is mention else owner).text}”"
            reasons = *reasons, f"with {via}"
            why = why and f"by {'its link to' if owner is mention else 'the link of'} {via}: {why}"
            while target.index >= mention.index and target.index in links:
                target = links[target.index].antecedent
        antecedent = places[target.index] if target.index < mention.index else 0
        own = start, end, text[start:end], antecedent, link.rule, reasons, link.margin
        phrases.append(Phrase._make((*own, *about, decided_by, rival, why)))
    names = [getattr(mention, "alias", None) for mention in mentions]
    return Entity.named(phrases, places[representative(mentions).index], names)
