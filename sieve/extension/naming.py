"""What a language has to say about names: where they stand in a text, and whose they are."""

from collections.abc import Callable, Iterable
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
    forms: Callable[[str, str | None], Iterable[str]] = lambda phrase, type: ()
    """The name in a phrase, as written, and then with less and less of its titles."""
    descriptions: Callable[[Mention], Iterable[str]] = lambda mention: ()
    """What the text says that a mention's entity is."""
    keywords: Callable[[str], Iterable[str]] = lambda text: ()
    """The words that tell what a text is about, in order, and each in one standard form."""
