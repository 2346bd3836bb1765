"""Where a declared phrase stands for less than the English name or mention around it."""

from sieve.plugin import Annotated, Mention, Naming, Span
from sieve_english.describing import descriptions, forms, keywords
from sieve_english.syntax import dependents


def _in_longer_name(document: Annotated, span: Span) -> bool:
    """Whether the parse joins these tokens with others into one name, as in "Jane [Bennet]"."""
    (start, end), heads, deps = span, document.heads, document.deps
    if not (heads and deps):
        return False
    near = range(start, min(end + 1, len(deps)))
    words = (n for n in near if deps[n] == "flat" and document.words[n][:1].isupper())
    return any((n < end) != (start <= heads[n] < end) for n in words)


def _goes_on(mention: Mention, span: Span) -> bool:
    """Whether the mention goes on with a conjunct, as in "[Ada] and Tom"."""
    conjuncts = dependents(mention.document, mention.head, ("conj",))
    return any(span[1] <= token < mention.end for token in conjuncts)


NAMING = Naming(frozenset({"The"}), _in_longer_name, _goes_on, forms, descriptions, keywords)
