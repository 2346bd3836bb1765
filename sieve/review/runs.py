"""One document under one revision of the ruleset."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property

from sieve.data.document import Span
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.data.result import Result
from sieve.data.speech import Utterance
from sieve.engine.correcting import RULE
from sieve.engine.state import State
from sieve.reports.accounts import Accounts
from sieve.reports.terminal import line
from sieve.resolver import Resolver


@dataclass
class Run:
    """The page's spans, like the result's, are in the shown text: the prose, with code spelt."""

    revision: int
    resolver: Resolver
    state: State
    result: Result

    @cached_property
    def spans(self) -> list[Span]:
        """Each mention's."""
        mentions = self.state.mentions
        return [self.shown((mention.start, mention.end)) for mention in mentions]

    @cached_property
    def mentions(self) -> dict[Span, Mention]:
        return dict(zip(self.spans, self.state.mentions, strict=True))

    @cached_property
    def utterances(self) -> dict[Span, Utterance]:
        """By the span of each of their pieces."""
        every = self.state.outline.utterances if self.state.outline else []
        return {self.shown(piece): each for each in every for piece in each.pieces}

    @cached_property
    def names(self) -> dict[Span, str]:
        """The name of each listed mention's entity."""
        return {m[:2]: each.name for each in self.result.clusters for m in each.mentions}

    @cached_property
    def checked(self) -> set[Span]:
        """The mentions that corrections link, but for those that only lend their entity's name."""
        ends = (link.antecedent for link in self.state.links.values() if link.rule == RULE)
        named = (
            (self.spans[each.index], getattr(each, "alias", None) or each.text) for each in ends
        )
        pinned = {self.spans[each.index] for each in self.state.mentions if each.pinned}
        return pinned | {span for span, name in named if name != self.names.get(span)}

    @cached_property
    def accounts(self) -> Accounts:
        known = {m[:2]: m.confidence for each in self.result.clusters for m in each.mentions}
        return Accounts(self.resolver, self.state, [known.get(s, 1.0) or 0 for s in self.spans])

    def tokens(self, span: Span) -> Span:
        """Those that a span of the shown text touches."""
        every = range(len(self.state.mentions.document.tokens))
        first = bisect_right(every, span[0], key=lambda n: self.shown((n, n + 1))[1])
        after = bisect_left(every, span[1], key=lambda n: self.shown((n, n + 1))[0])
        if first >= after:
            raise SieveError("there are no words at that place")
        return first, after

    def shown(self, tokens: Span) -> Span:
        document = self.state.mentions.document
        span, prose = document.character_span(tokens), document.prose
        return span if prose.text is prose.source else prose.span(span)

    def mention(self, span: Span) -> Mention:
        if span not in self.mentions:
            raise SieveError(f"{self.quoted(span)} is not a mention now")
        return self.mentions[span]

    def utterance(self, span: Span) -> Utterance:
        if span not in self.utterances:
            raise SieveError(f"{self.quoted(span)} is not a quotation now")
        return self.utterances[span]

    def words(self, span: Span) -> str:
        return line(self.state.mentions.document.prose.source[slice(*span)], 40)

    def quoted(self, span: Span) -> str:
        return f"“{self.words(span).strip('“”‘’' + chr(34))}”"

    def name(self, span: Span) -> str:
        """Of the entity that has a mention there."""
        return line(self.names.get(span) or self.words(span), 60)
