"""Files in which each row or object is a document, and what is kept to give them back."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from sieve.data.errors import SieveError
from sieve.data.prose import Change
from sieve.io.decoding import UTF8, Encoding

LISTED = 20


class MissingField(SieveError):
    """A table or an object lacks the field that should hold the text or the id."""


class Fields(NamedTuple):
    """What the user says about rows: the text's field, the id's, and the markup of the text."""

    text: str | None = None
    id: str | None = None
    markup: str | None = None

    def text_among(self, names: Sequence[str]) -> str:
        """The name of the field that holds the text."""
        found = matching(self.text or "text", names)
        if found is None:
            raise _missing(self.text or "text", names, "--text-field")
        return found

    def id_among(self, names: Sequence[str]) -> str | None:
        """The name of the id's field, which may be missing unless the user named it."""
        found = matching(self.id or "id", names)
        if found is None and self.id:
            raise _missing(self.id, names, "--id-field")
        return found


USUAL = Fields()


def matching(wanted: str, names: Iterable[str]) -> str | None:
    """That name, or else the only one that differs from it in case or spacing."""
    alike = {name for name in names if name.casefold().split() == wanted.casefold().split()}
    return wanted if wanted in alike else alike.pop() if len(alike) == 1 else None


def _missing(wanted: str, names: Sequence[str], option: str) -> MissingField:
    has = ", ".join(name[:40] for name in names[:LISTED]) + ", ..." * (len(names) > LISTED)
    return MissingField(f'no "{wanted}" field (it has {has or "none"}); name one with {option}')


class Row(Protocol):
    """A document's row or object, as the file has it."""

    def written(self, changes: Sequence[Change]) -> str:
        """Its stretch of the file, with these changes made to the document's text."""

    def fields(self, changes: Sequence[Change]) -> dict[str, str]:
        """The same as the members of a JSON object, each value as one line of JSON."""

    def hiding(self, asides: Mapping[str, str]) -> "Row":
        """The row with a new text for each of its sample's `asides`."""


class Verbatim(NamedTuple):
    """A part of a file that is no document, such as a header or a row that can't be read."""

    content: Any
    """Text, or whatever the format's own `restore` takes."""
    encoding: Encoding = UTF8
    blank: str | None = None
    """For a row that can't be read: what stands in its place when no name may come back."""
