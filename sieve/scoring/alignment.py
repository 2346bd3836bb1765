"""Match a response's mentions with the key's by their heads."""

from collections.abc import Callable, Iterable

from sieve.document import Document, Span


def by_head(
    document: Document,
    find_head: Callable[[Document, int, int], int],
    key: Iterable[Span],
    response: Iterable[Span],
) -> dict[Span, Span]:
    """For each inexact response mention, the free key mention of nearest size with its head."""

    def head(span: Span) -> int | None:
        start, end = document.token_span(span)
        return find_head(document, start, end) if start < end else None

    key, response = set(key), set(response)
    free: dict[int | None, list[Span]] = {}
    for span in sorted(key - response):
        free.setdefault(head(span), []).append(span)
    found = {}
    for start, end in sorted(response - key):
        if options := free.get(head((start, end))):
            found[start, end] = min(options, key=lambda s: abs(s[0] - start) + abs(s[1] - end))
            options.remove(found[start, end])
    return found
