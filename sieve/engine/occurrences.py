"""Where a ruleset's phrases and scopes stand in one document, and which mentions they stand for."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import chain

from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mention, Mentions
from sieve.extension.naming import Naming
from sieve.ruleset.phrases import Finder, pieces_of
from sieve.ruleset.places import Place, Scope


class Occurrences(dict[str, list[Span]]):
    """Token spans by phrase, without those that are only a part of a longer name."""

    def __init__(self, document: Annotated, finder: Finder, namings: Sequence[Naming]) -> None:
        self.document, self._namings = document, namings
        self.all: dict[str, list[Span]] = {}
        """Every occurrence, as `nth` counts them."""
        self._stretches: dict[Scope, Span | None] = {}
        self._removed = set(document.removed)
        for phrase, span in finder.among(document.shared(pieces_of)) if finder else ():
            if (tokens := document.token_span(span))[0] < tokens[1]:
                self.all.setdefault(phrase, []).append(tokens)

    def stretch(self, scope: Scope) -> Span | None:
        """The tokens in which a scope holds; None if it holds nowhere in this document."""
        if scope not in self._stretches:
            self._stretches[scope] = self._stretch(scope)
        return self._stretches[scope]

    def _stretch(self, scope: Scope) -> Span | None:
        starts = self.at(scope.start) if scope.start else [(0, 0)]
        if not (starts and scope.takes(self.document)):
            return None
        start, ends = starts[0][0], self.at(scope.end) if scope.end else []
        if scope.start and scope.end and not scope.end.nth:
            ends = [span for span in ends if span[0] > start]
        return start, ends[0][0] if ends else len(self.document.words)

    def at(self, place: Place) -> list[Span]:
        """Wherever the words stand."""
        spans = self.all.get(place.phrase, [])
        return spans[place.nth - 1 : place.nth] if place.nth else spans

    def within(self, spans: list[Span], scope: Scope) -> list[Span]:
        """Those of these sorted spans that start where a scope holds."""
        if not spans or not (stretch := self.stretch(scope)):
            return []
        return spans[bisect_left(spans, (stretch[0], 0)) : bisect_left(spans, (stretch[1], 0))]

    def named(self, mentions: Mentions, phrase: str, scope: Scope) -> list[Mention]:
        """The mentions that a name stands for."""
        spans = self.within(self.get(phrase, []), scope)
        return [found for span in spans if (found := self.holding(mentions, span))]

    def meant(self, mentions: Mentions, place: Place) -> list[Mention]:
        """The mentions that a name or a single place stands for, in text order."""
        if place.single:
            found = [self.pointed(mentions, span) for span in self.at(place)]
        else:
            found = [self.holding(mentions, span) for span in self.get(place.phrase, ())]
        return sorted(filter(None, found), key=lambda mention: mention.index)

    def pointed(self, mentions: Mentions, span: Span) -> Mention | None:
        """The mention of just these tokens, or else the one `holding` them."""
        spans = mentions.document.spans
        index = bisect_left(spans, span)
        return (
            mentions[index] if spans[index : index + 1] == [span] else self.holding(mentions, span)
        )

    def holding(self, mentions: Mentions, span: Span) -> Mention | None:
        """The smallest mention that holds the phrase, has its head in it, and names no more."""
        if span in self._removed:
            return None
        start, end = span
        headed = chain(*(mentions.shared(_by_head).get(token, ()) for token in range(start, end)))
        holding = (m for m in headed if m.start <= start and end <= m.end)
        fitting = (m for m in holding if not any(n.names_more(m, span) for n in self._namings))
        return min(fitting, key=lambda mention: mention.end - mention.start, default=None)


def _by_head(mentions: Mentions) -> dict[int, list[Mention]]:
    found: dict[int, list[Mention]] = {}
    for mention in mentions:
        found.setdefault(mention.head, []).append(mention)
    return found


def nearest(mentions: Sequence[Mention], token: int) -> Mention | None:
    """Of mentions in text order, the one that starts closest to a token."""
    place = bisect_left(mentions, token, key=lambda mention: mention.start)
    around = mentions[max(place - 1, 0) : place + 1]
    return min(around, key=lambda mention: abs(mention.start - token), default=None)
