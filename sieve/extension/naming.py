"""What a language has to say about where a ruleset's phrases stand in a text."""

from collections.abc import Callable
from dataclasses import dataclass

from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mention


@dataclass(frozen=True)
class Naming:
    """Every installed one applies."""

    uncased: frozenset[str] = frozenset()
    """Words whose capital in a phrase need not be one in the text."""
    in_longer_name: Callable[[Annotated, Span], bool] = lambda document, tokens: False
    """Whether these tokens are only a part of someone else's name."""
    names_more: Callable[[Mention, Span], bool] = lambda mention, tokens: False
    """Whether a mention that is headed in these tokens refers to more than they do."""
