"""Apply what a ruleset declares to one document."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain

from sieve.data.clusters import Cluster
from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mention, Mentions
from sieve.engine import correcting, labelling
from sieve.engine.annotator import Annotator
from sieve.engine.casting import Cast, Claim, Roster
from sieve.engine.occurrences import Occurrences, nearest
from sieve.engine.state import Link, State
from sieve.extension.naming import Naming
from sieve.ruleset import tally
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.phrases import Finder
from sieve.ruleset.places import EVERYWHERE, Place, Scope

RULE = "entities"
RULES = (RULE, correcting.RULE)
"""What the links that declarations make have as their rule."""


class Declarations:
    """They come before every pass, and no pass or model can undo them."""

    def __init__(self, knowledge: Knowledge, namings: Sequence[Naming]) -> None:
        self.knowledge, self._namings = knowledge, namings
        self._roster = Roster(knowledge.entities)
        self._names: dict[str, set[Scope]] = {}
        """The phrases that call for a mention, and where they do."""
        for entity in knowledge.entities:
            for phrase in entity.phrases:
                self._names.setdefault(phrase, set()).add(entity.scope)
        for words in knowledge.lists.values():
            for phrase in words.phrases if words.attributes else ():
                if not phrase.islower():
                    self._names.setdefault(phrase, set()).add(words.scope)
        self._expected: dict[tuple[str, ...], dict[str, set[Place]]] = {}
        for place, scope in knowledge.expected():
            self._expected.setdefault(scope.documents, {}).setdefault(place.phrase, set()).add(
                place
            )
        listed = chain(*(words.phrases for words in knowledge.lists.values()))
        self._finder = Finder([*chain(*self._expected.values()), *listed], namings)
        scopes = [(phrase, frozenset(own)) for phrase, own in self._names.items()]
        self.phrases = (*scopes, *((*each[:3], each.target) for each in knowledge.corrections))
        """All that bears on which mentions a document has."""

    def candidates(self, text: str) -> list[Span]:
        """The characters at which a declared name may call for a mention."""
        found = self._finder.find(text) if self._names else ()
        return sorted({span for phrase, span in found if phrase in self._names})

    def find(self, document: Annotated) -> Occurrences:
        """Where the phrases stand. A name inside a longer name doesn't count."""
        occurrences = Occurrences(document, self._finder, self._namings)
        found = [(span, phrase) for phrase, spans in occurrences.all.items() for span in spans]
        found.sort(key=lambda item: (item[0][0], -item[0][1]))
        covered = 0, 0
        for span, phrase in found:
            if any(n.in_longer_name(document, span) for n in self._namings):
                continue
            if self._is_name(occurrences, phrase, span):
                if span[1] <= covered[1] and span != covered:
                    continue
                covered = span
            occurrences.setdefault(phrase, []).append(span)
        return occurrences

    def _is_name(self, occurrences: Occurrences, phrase: str, span: Span) -> bool:
        scopes = self._names.get(phrase, ())
        return EVERYWHERE in scopes or any(occurrences.within([span], scope) for scope in scopes)

    def matched(self, occurrences: Occurrences) -> Iterator[str]:
        """What a document holds of `Knowledge.names`."""
        for documents, by_phrase in self._expected.items():
            if Scope(documents).takes(occurrences.document):
                yield tally.scoped("", documents)
                for phrase in occurrences.all.keys() & by_phrase.keys():
                    if phrase in occurrences or phrase not in self._names:
                        held = filter(occurrences.at, by_phrase[phrase])
                        yield from (tally.scoped(str(place), documents) for place in held)

    def missed(self, mentions: Mentions, occurrences: Occurrences) -> set[Span]:
        """The declared names at which the annotator found no mention."""
        named = ((p, span) for p in occurrences.keys() & self._names for span in occurrences[p])
        spans = {span for phrase, span in named if self._is_name(occurrences, phrase, span)}
        spans.difference_update(mentions.document.removed)
        return {span for span in spans if not occurrences.holding(mentions, span)}

    def corrected(
        self, document: Annotated, make: Callable[[Annotated], Mentions], annotator: Annotator
    ) -> Annotated:
        """With the mentions that this ruleset adds and removes, and not those of another."""
        document = document.uncorrected
        occurrences = self.find(document)
        located = list(correcting.located(self.knowledge.corrections, occurrences))
        if not located and self._names.keys().isdisjoint(occurrences):
            return document
        mentions = make(document)
        wanted = correcting.wanted(located, mentions, occurrences)
        missed, present = self.missed(mentions, occurrences), set(document.spans)
        added = {
            span: labelling.labels(document, span, annotator)
            for span, kept in wanted.items()
            if kept and span not in present and span not in missed
        }
        removed = {span for span, kept in wanted.items() if not kept}
        return document.corrected(dict.fromkeys(missed - present) | added, removed)

    def apply(self, state: State, occurrences: Occurrences) -> None:
        """Set attributes, link the entities' mentions, and add constraints."""
        if not occurrences.all:
            return
        mentions, knowledge = state.mentions, self.knowledge
        for name, words in sorted(knowledge.lists.items(), key=lambda x: x[1].scope.narrowness):
            for phrase in words.phrases:
                for mention in occurrences.named(mentions, phrase, words.scope):
                    mention.lists |= {name}
                    mention.declare(words.attributes)
        cast = Cast(self._roster, occurrences)
        claims = cast.claims(mentions)
        corrections = correcting.Corrections(knowledge.corrections, mentions, occurrences, cast)
        corrections.release(claims)
        members = _link_entities(state, claims)
        corrections.apply(state, members)
        for number, (first, *_) in members.items():
            if called := cast.called(number):
                first.called = first.called or (0, called)
        if len(members) > 1:
            state.constraints.insert(0, (RULE, _one_entity))
        self._attribute_speech(state, occurrences)
        self._keep_apart(state, occurrences)

    def _attribute_speech(self, state: State, occurrences: Occurrences) -> None:
        """The narrowest declaration comes last, and so wins."""
        meant: dict[Place | None, list[Mention]] = {None: []}
        for words, *people, scope in sorted(
            self.knowledge.quotations, key=lambda q: (q.words.single, q.scope.narrowness)
        ):
            for start, _ in occurrences.within(occurrences.at(words), scope):
                for place in people:
                    if place and place not in meant:
                        meant[place] = occurrences.meant(state.mentions, place)
                speaker, addressee = (nearest(meant[place], start) for place in people)
                state.declared_speech.append((start, speaker, addressee))

    def _keep_apart(self, state: State, occurrences: Occurrences) -> None:
        lines, sides = self.knowledge.never_merge, dict[int, set[tuple[int, int]]]()
        for number, line in enumerate(lines):
            for side, phrase in enumerate(line.phrases):
                for mention in occurrences.named(state.mentions, phrase, line.scope):
                    if not mention.pinned:
                        sides.setdefault(mention.index, set()).add((number, side))
        if sides:
            for mention in state.mentions:
                own = mention._sides = frozenset(sides.get(mention.index, ()))
                groups = ((n, s, len(lines[n].phrases)) for n, s in own)
                mention._others = {(n, o) for n, s, size in groups for o in range(size) if o != s}
            state.constraints.append(("never_merge", _apart))


def _link_entities(state: State, claims: dict[Mention, Claim]) -> dict[int, list[Mention]]:
    """Link the mentions of each entity, and return them."""
    for mention, claim in claims.items():
        mention.claim = claim
    namesakes = {mention for mention in claims if getattr(mention, "namesake", False)}
    members: dict[int, list[Mention]] = {}
    for mention in sorted(claims.keys() - namesakes, key=lambda mention: mention.index):
        number, phrase, _, attributes = claims[mention]
        mention.entity = number
        mention.declare(attributes)
        if earlier := members.setdefault(number, []):
            state.link(mention.index, Link(earlier[-1], RULE, (f"declared as {phrase!r}",)))
        earlier.append(mention)
    if namesakes:
        for mention in state.mentions:
            mention._not_entity = mention.claim.entity if mention in namesakes else None
        state.constraints.append(("namesake", _no_namesake))
    return members


def _one_entity(first: Cluster, second: Cluster) -> bool:
    return not (first.common("entity") and second.common("entity"))


def _no_namesake(first: Cluster, second: Cluster) -> bool:
    both_ways = (first, second), (second, first)
    return all(a.union("_not_entity").isdisjoint(b.union("entity")) for a, b in both_ways)


def _apart(first: Cluster, second: Cluster) -> bool:
    return first.union("_others").isdisjoint(second.union("_sides"))
