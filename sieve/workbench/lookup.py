"""Find the mentions that a user means by a few words."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence

from sieve.data.document import Document
from sieve.data.errors import SieveError, unknown
from sieve.data.mentions import Mention, Mentions
from sieve.data.speech import Utterance
from sieve.engine.speakers.speaking import utterance_at
from sieve.engine.state import State
from sieve.extension.naming import Naming
from sieve.resolver import Resolver
from sieve.ruleset.phrases import Finder


def _matches(mentions: Mentions, phrase: str, namings: Sequence[Naming]) -> list[Mention]:
    """By offset; else exact spans with the same case, exact spans, or mentions headed in it."""
    document, prose = mentions.document, mentions.document.prose
    if offset := re.fullmatch(r"@(\d{1,9})", phrase):
        return [m for m in mentions if prose.span(m.span)[0] == int(offset[1])]
    if code := [m for m in mentions if m.text != prose.spelt(m.text) == phrase.replace("`", "")]:
        return code
    spans = {document.token_span(span) for _, span in Finder([phrase], namings).find(document.text)}
    tokens = {token for start, end in spans for token in range(start, end)}
    exact = [mention for mention in mentions if (mention.start, mention.end) in spans]
    same = [mention for mention in exact if mention.text == phrase]
    return same or exact or [mention for mention in mentions if mention.head in tokens]


def look_up(
    resolver: Resolver, documents: Iterable[Document], queries: Sequence[str]
) -> tuple[Document, Document, list[int], list[str]]:
    """The first document with all the mentions, the same annotated, their indexes, and notes."""
    if not all(query.strip() for query in queries):
        raise SieveError("--mention needs some text")
    fault = "there is no document"
    for document in documents:
        mentions = resolver.begin(document).mentions
        indexes: list[int] = []
        notes = []
        for query in queries:
            numbered = re.fullmatch(r"(.*\S)#([1-9]\d{0,8})", query)
            phrase, number = (numbered[1], int(numbered[2])) if numbered else (query, 1)
            matches = _matches(mentions, phrase, resolver.registry.namings)
            found = [m for m in matches if numbered or m.index not in indexes]
            if len(found) < number:
                times = "once" if len(matches) == 1 else f"{len(matches)} times"
                fault = f"{phrase!r} is a mention {times} only"
                names = {mentions.document.prose.spelt(m.text) for m in mentions}
                fault = fault if matches else unknown("mention", phrase, names)
                break
            indexes.append(found[number - 1].index)
            if len(found) > 1 and not numbered:
                notes.append(f"{len(found)} mentions match {phrase!r}; '{phrase}#2' is the second.")
        else:
            return document, mentions.document, indexes, notes
    raise SieveError(fault)


def look_up_speech(
    resolver: Resolver, documents: Iterable[Document], query: str
) -> tuple[State, Utterance]:
    """The run on the first document that has such a quotation, and the first of those."""
    if not query.strip():
        raise SieveError("--quotation needs some text")
    for document in documents:
        state = resolver.run(document)
        if not state.outline:
            raise SieveError(f"ruleset {resolver.ruleset.name} has no pass with `speakers`")
        read = state.mentions.document
        if offset := re.fullmatch(r"@(\d{1,9})", query):
            ends = [read.prose.span(token)[1] for token in read.tokens]
            tokens = [bisect_right(ends, int(offset[1]))]
        else:
            found = Finder([query], resolver.registry.namings).find(read.text)
            tokens = [read.token_span(span)[0] for _, span in found]
        for token in tokens:
            if utterance := utterance_at(state.outline, token):
                return state, utterance
    raise SieveError(f"no quotation holds {query!r}")
