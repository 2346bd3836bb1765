"""Where a declaration holds: in which documents, between which places, at which occurrence."""

import glob
import os
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from fnmatch import fnmatchcase
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from sieve.data.document import Annotated, Document, Span
from sieve.data.errors import SieveError
from sieve.extension.naming import Naming
from sieve.extension.registry import installed
from sieve.ruleset.phrases import Finder, escaped, has_context, pieces_of

SCOPE_KEYS = ("in", "from", "until")
_CONTEXTS = (2, 3, 4, 6, 8)
"""Pieces on each side of a mention. Where the most don't tell it apart, it is counted."""


class Place(NamedTuple):
    """Every occurrence of a phrase, or the `nth`, from 1."""

    phrase: str
    nth: int | None = None

    @classmethod
    def of(cls, written: str | Mapping[str, Any]) -> "Place":
        return cls(written) if isinstance(written, str) else cls(written["at"], written.get("nth"))

    @property
    def single(self) -> bool:
        """Whether it points at a mention, where a name stands for whoever bears it."""
        return self.nth is not None or has_context(self.phrase)

    def __str__(self) -> str:
        return f"{self.phrase} (nth: {self.nth})" if self.nth else self.phrase


class Scope(NamedTuple):
    """`in`, `from` and `until`."""

    documents: tuple[str, ...] = ()
    start: Place | None = None
    end: Place | None = None

    @classmethod
    def of(cls, written: Mapping[str, Any]) -> "Scope":
        named = written.get("in", [])
        edges = (Place.of(written[key]) if key in written else None for key in ("from", "until"))
        return cls(tuple(map(str, named if isinstance(named, list) else [named])), *edges)

    @property
    def narrowness(self) -> int:
        """Of two declarations about one mention, the narrower wins."""
        return 2 * bool(self.start or self.end) + bool(self.documents)

    def takes(self, document: Document) -> bool:
        return not self.documents or any(_names(each, document) for each in self.documents)


EVERYWHERE = Scope()


def _fits(name: str, wanted: str) -> bool:
    return name == wanted or fnmatchcase(name, wanted)


def _names(wanted: str, document: Document) -> bool:
    """Whether an id, a glob or a path stands for this document, in any letter case."""
    id, wanted = str(document.id).casefold(), os.path.expanduser(wanted).casefold()
    if _fits(id, wanted):
        return True
    wanted = wanted.replace("\\", "/")
    parts = [part for part in PurePosixPath(wanted).parts if part != ".."]
    if not parts:
        return False
    if document.path is None:
        stem = PurePosixPath(parts[-1]).stem
        return not wanted.endswith("/") and bool(stem.strip("*")) and _fits(id, stem)
    path = PurePosixPath(document.path.casefold().replace("\\", "/"))
    forms = path.parents if wanted.endswith("/") else (path, path.with_suffix(""))
    return any(_ends_with(form.parts, parts) for form in forms)


def _ends_with(parts: tuple[str, ...], wanted: list[str]) -> bool:
    if not wanted or not parts:
        return not wanted
    if wanted[-1] == "**":
        return any(_ends_with(parts[:n], wanted[:-1]) for n in range(len(parts) + 1))
    return _fits(parts[-1], wanted[-1]) and _ends_with(parts[:-1], wanted[:-1])


def document_pattern(document: Document, others: Iterable[Document] = ()) -> str:
    """What `in` should say for this document: its id, or as much of its path as `others` need."""
    rivals = [other for other in others if (other.id, other.path) != (document.id, document.path)]
    parts = PurePosixPath(document.path.replace("\\", "/")).parts if document.path else ()
    tails = (str(PurePosixPath(*parts[-n:])) for n in range(1, len(parts) + 1))
    options = list(map(glob.escape, [str(document.id), *tails]))
    return next((o for o in options if not any(_names(o, r) for r in rivals)), options[0])


class Places:
    """Writes the places that pick out single stretches of one document."""

    def __init__(self, document: Annotated, namings: Iterable[Naming] | None = None) -> None:
        self._text, self._pieces = document.text, document.shared(pieces_of)
        self._namings = list(installed().namings if namings is None else namings)

    def name(self, characters: Span, least: int = 0) -> str | dict[str, Any]:
        """The words in brackets within the shortest context that is theirs alone, if any is.

        It has at `least` so many words and marks on each side.
        """
        pieces = self._pieces
        first = bisect_right(pieces.ends, characters[0])
        after = bisect_left(pieces.starts, characters[1])
        if first >= after:
            raise SieveError("there are no words at that place")
        own, counted = (pieces.starts[first], pieces.ends[after - 1]), []
        for width in sorted({max(each, least) for each in _CONTEXTS}):
            edge = max(first - width, 0)
            while edge > max(first - width - 3, 0) and pieces.written[edge] in ".,;:!?)":
                edge -= 1  # A context reads better if it doesn't start with a stop.
            start = pieces.starts[edge]
            end = pieces.ends[min(after + width, len(pieces.ends)) - 1]
            spans = (start, own[0]), own, (own[1], end)
            before, inside, rest = (escaped(self._text[a:b]) for a, b in spans)
            phrase = " ".join(f"{before}[{inside}]{rest}".split())
            found = [span for _, span in Finder([phrase], self._namings).among(pieces)]
            if len(found) == 1:
                return phrase
            counted.append({"at": phrase, "nth": found.index(own) + 1})
        return counted[0]

    def item(self, key: str, characters: Span, least: int = 0) -> dict[str, Any]:
        """The start of a correction or a quotation, with the phrase under `key`."""
        place = Place.of(self.name(characters, least))
        return {key: place.phrase} | ({"nth": place.nth} if place.nth else {})
