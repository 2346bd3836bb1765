"""What a caller may hand to a resolver. Anything else is refused, not iterated over."""

from collections.abc import Iterable, Mapping, Sequence, Set
from io import IOBase
from typing import Any

from sieve.data.document import Annotated, Document
from sieve.data.errors import SieveError
from sieve.io import limits
from sieve.io.formats import Format
from sieve.io.prose import extracted

Input = str | Sequence[str] | Sequence[Sequence[str]] | Document
"""A text, its words, its sentences of words, or a document with annotations of its own."""


def document(given: Input, formats: Mapping[str, Format]) -> Document:
    """The input's prose as a document. One that has `labels` is annotated in full."""
    if isinstance(given, Document):
        found = given
    else:
        found = Document("", given) if isinstance(given, str) else _from_words(given)
    if not isinstance(found.text, str):
        raise SieveError(f"a document's text must be a string, not {type(found.text).__name__}")
    _check_length(found, limits.MARKUP_CHARACTERS if found.markup else limits.DOCUMENT_CHARACTERS)
    found = extracted(found, formats)
    _check_length(found, limits.DOCUMENT_CHARACTERS)
    if isinstance(found, Annotated):
        return found
    if not found.labels:
        return found.checked()
    if None in (found.tokens, found.tags, found.spans):
        raise SieveError(
            "a document's `labels` are an annotator's predictions, and need `tokens`, `tags` and "
            "`spans`; keep data of your own outside the document"
        )
    return found


def _check_length(document: Document, limit: int) -> None:
    if len(document.text) > limit:
        raise SieveError(f"longer than the limit of {limit:,} characters; split it")


def check_many(given: Iterable[Input]) -> None:
    """Raise unless this holds inputs; a lone text would be read a character at a time."""
    if not isinstance(given, Iterable) or isinstance(given, str | bytes | Mapping):
        raise SieveError(
            f"`stream` takes a list or an iterator of texts, not {type(given).__name__}"
        )


def _is_row(given: Any) -> bool:
    return isinstance(given, Iterable) and not isinstance(given, bytes | Mapping | Set | IOBase)


def _refusal(given: Any) -> SieveError:
    return SieveError(
        "expected a string, a list of words or of sentences of words, or "
        f"sieve.Document(id, text), but found {type(given).__name__}"
    )


def _from_words(given: Any) -> Document:
    if not _is_row(given):
        raise _refusal(given)
    items = [item if isinstance(item, str) or not _is_row(item) else list(item) for item in given]
    words = [word for item in items for word in (item if isinstance(item, list) else [item])]
    for word in words:
        if not isinstance(word, str):
            raise _refusal(word)
    if 2 * sum(len(word.split()) > 1 for word in words) > len(words):
        raise SieveError(
            "a list holds the words of one text, but most of these hold spaces; "
            "join sentences into one string, or give many texts to `stream`"
        )
    return Document.from_words(items)
