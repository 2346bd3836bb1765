"""Match a response's mentions with the key's: by their place, or by their heads."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping

from sieve.data.document import Annotated, Document, Span
from sieve.data.errors import SieveError


def offsets(key: Document, response: Document) -> Callable[[Span], Span]:
    """Turns the response's character offsets into the key's.

    Texts that differ only in spacing may be tokenised in any way; others go token by token.
    """
    if key.text == response.text:
        return lambda span: span
    if "".join(key.text.split()) == "".join(response.text.split()):
        ours, theirs = (
            [n for n, character in enumerate(document.text) if not character.isspace()]
            for document in (key, response)
        )
        last = len(ours) - 1
        return lambda span: (
            ours[min(bisect_left(theirs, span[0]), last)],
            ours[bisect_left(theirs, span[1]) - 1] + 1,
        )
    if key.tokens is None or response.tokens is None:
        raise SieveError("its text is not the key's")
    if len(key.tokens) != len(response.tokens):
        raise SieveError(f"{len(response.tokens)} tokens, but the key has {len(key.tokens)}")
    return lambda span: key.character_span(response.token_span(span))


def by_head(
    document: Annotated,
    find_head: Callable[[Annotated, int, int], int],
    key: Iterable[Span],
    response: Iterable[Span],
    key_heads: Mapping[Span, Span],
    response_heads: Mapping[Span, Span],
) -> dict[Span, Span]:
    """For each inexact response mention, the free key mention of nearest size with its head.

    A head that a side declares counts, and `find_head` gives the others.
    """

    def head(span: Span, declared: Mapping[Span, Span]) -> int | None:
        if span in declared:
            return document.token_span(declared[span])[0]
        start, end = document.token_span(span)
        return find_head(document, start, end) if start < end else None

    key, response = set(key), set(response)
    free: dict[int | None, list[Span]] = {}
    for span in sorted(key - response):
        free.setdefault(head(span, key_heads), []).append(span)
    found = {}
    for start, end in sorted(response - key):
        if options := free.get(head((start, end), response_heads)):
            found[start, end] = min(options, key=lambda s: abs(s[0] - start) + abs(s[1] - end))
            options.remove(found[start, end])
    return found
