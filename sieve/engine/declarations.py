"""Apply a ruleset's entities, `never_merge` pairs, word lists and speakers to one document."""

from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from sieve.data.clusters import Cluster
from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mention, Mentions
from sieve.engine.state import Link, State
from sieve.extension.naming import Naming
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.phrases import Finder, pattern

RULE = "entities"
Occurrences = dict[str, list[Span]]
"""Token spans by phrase."""


class Claim(NamedTuple):
    """A declared entity's claim on a mention that holds one of its names.

    It stands in `mention.claim` before anything is declared. A plugin's attribute `namesake` may
    reject it: the mention is then someone else, and never joins the entity.
    """

    entity: int
    phrase: str
    phrases: list[str]
    attributes: dict[str, Any]


class Declarations:
    """They come before every pass, and no pass or model can undo them."""

    def __init__(self, knowledge: Knowledge, namings: Sequence[Naming]) -> None:
        self.knowledge, self._namings = knowledge, namings
        self._entity_of = {p: n for n, e in enumerate(knowledge.entities) for p in e.phrases}
        self._names = set(self._entity_of)
        for words in knowledge.lists.values():
            if words.attributes:
                self._names.update(phrase for phrase in words.phrases if not phrase.islower())
        listed = chain(*(words.phrases for words in knowledge.lists.values()))
        self.phrases = (*self._entity_of, *chain(*knowledge.never_merge), *listed)
        self.phrases += tuple(filter(None, chain(*knowledge.quotations)))
        self._finder = Finder(self.phrases, namings)

    def candidates(self, text: str) -> list[Span]:
        """The characters at which a declared name may call for a mention."""
        found = self._finder.find(text) if self._names else ()
        return sorted({span for phrase, span in found if phrase in self._names})

    def find(self, document: Annotated) -> Occurrences:
        """Where the phrases stand. A name inside a longer name doesn't count."""
        found = [(document.token_span(span), p) for p, span in self._finder.find(document.text)]
        found.sort(key=lambda item: (item[0][0], -item[0][1], -len(pattern(item[1]).pieces)))
        occurrences: Occurrences = {}
        covered = 0, 0
        for span, phrase in found:
            if span[0] == span[1] or any(n.in_longer_name(document, span) for n in self._namings):
                continue
            if phrase in self._names:
                if span[1] <= covered[1] and span != covered:
                    continue
                covered = span
            occurrences.setdefault(phrase, []).append(span)
        return occurrences

    def missed(self, mentions: Mentions, occurrences: Occurrences) -> set[Span]:
        """The declared names at which the annotator found no mention."""
        spans = {span for p, spans in occurrences.items() if p in self._names for span in spans}
        return {span for span in spans if not self._mention_at(mentions, span)}

    def _mention_at(self, mentions: Mentions, span: Span) -> Mention | None:
        """The smallest mention that holds the phrase, has its head in it, and names no more."""
        start, end = span
        headed = chain(*(mentions.shared(_by_head).get(token, ()) for token in range(start, end)))
        holding = (m for m in headed if m.start <= start and end <= m.end)
        fitting = (m for m in holding if not any(n.names_more(m, span) for n in self._namings))
        return min(fitting, key=lambda mention: mention.end - mention.start, default=None)

    def apply(self, state: State, occurrences: Occurrences) -> None:
        """Set attributes, link the entities' mentions, and add constraints."""

        def mentions_of(phrase: str) -> Iterable[Mention]:
            spans = occurrences.get(phrase, ())
            return filter(None, (self._mention_at(state.mentions, span) for span in spans))

        for name, words in self.knowledge.lists.items():
            for mention in chain.from_iterable(map(mentions_of, words.phrases)):
                mention.lists |= {name}
                _declare(mention, words.attributes)
        claimed: set[Mention] = set()
        # The phrase with the most context decides.
        for phrase in sorted(occurrences.keys() & self._entity_of, key=lambda p: (len(p), p)):
            number = self._entity_of[phrase]
            entity = self.knowledge.entities[number]
            for mention in mentions_of(phrase):
                mention.claim = Claim(number, phrase, entity.phrases, entity.attributes)
                claimed.add(mention)
        _link_entities(state, sorted(claimed, key=lambda mention: mention.index))
        for words_said, *names in self.knowledge.quotations:
            people = [list(mentions_of(name)) if name else [] for name in names]
            for start, _ in occurrences.get(words_said, ()):
                speaker, addressee = (_nearest(each, start) for each in people)
                state.declared_speech.append((start, speaker, addressee))
        sides: dict[int, set[tuple[int, int]]] = {}
        for number, phrases in enumerate(self.knowledge.never_merge):
            for side, phrase in enumerate(phrases):
                for mention in mentions_of(phrase):
                    sides.setdefault(mention.index, set()).add((number, side))
        if sides:
            for mention in state.mentions:
                own = mention._sides = frozenset(sides.get(mention.index, ()))
                groups = ((n, s, len(self.knowledge.never_merge[n])) for n, s in own)
                mention._others = {(n, o) for n, s, size in groups for o in range(size) if o != s}
            state.constraints.append(("never_merge", _apart))


def _nearest(mentions: list[Mention], token: int) -> Mention | None:
    return min(mentions, key=lambda mention: abs(mention.start - token), default=None)


def _link_entities(state: State, claimed: list[Mention]) -> None:
    namesakes = {mention for mention in claimed if getattr(mention, "namesake", False)}
    latest: dict[int, Mention] = {}
    for mention in claimed:
        if mention in namesakes:
            continue
        number, phrase, _, attributes = mention.claim
        mention.entity = number
        _declare(mention, attributes)
        if number in latest:
            state.link(mention.index, Link(latest[number], RULE, (f"declared as {phrase!r}",)))
        latest[number] = mention
    if len(latest) > 1:
        state.constraints.append((RULE, _one_entity))
    if namesakes:
        for mention in state.mentions:
            mention._not_entity = mention.claim.entity if mention in namesakes else None
        state.constraints.append(("namesake", _no_namesake))


def _one_entity(first: Cluster, second: Cluster) -> bool:
    return not (first.common("entity") and second.common("entity"))


def _no_namesake(first: Cluster, second: Cluster) -> bool:
    both_ways = (first, second), (second, first)
    return all(a.union("_not_entity").isdisjoint(b.union("entity")) for a, b in both_ways)


def _apart(first: Cluster, second: Cluster) -> bool:
    return first.union("_others").isdisjoint(second.union("_sides"))


def _declare(mention: Mention, attributes: dict[str, Any]) -> None:
    mention.declared = {**mention.declared, **attributes}
    vars(mention).update(attributes)


def _by_head(mentions: Mentions) -> dict[int, list[Mention]]:
    found: dict[int, list[Mention]] = {}
    for mention in mentions:
        found.setdefault(mention.head, []).append(mention)
    return found
