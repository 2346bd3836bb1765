"""Find a ruleset's phrases in a text, whatever its line breaks, quotes and accents."""

import re
from array import array
from collections.abc import Iterable
from typing import NamedTuple

from sieve.data.document import Document, Span, plain
from sieve.extension.naming import Naming

_PIECE = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|\S")
_CONTEXT = re.compile(r"([^\[\]]*)\[([^\[\]]*[^\[\]\s][^\[\]]*)\]([^\[\]]*)")
_HIDDEN = {"\\[": "\ufdd0", "\\]": "\ufdd1"}
"""Escaped brackets, and the noncharacters that stand for them while a phrase is read."""
_SHOWN = str.maketrans("\ufdd0\ufdd1", "[]")


class Pattern(NamedTuple):
    """A phrase's pieces, of which those from `start` to `end` are the mention."""

    pieces: tuple[str, ...]
    start: int
    end: int


def _pieces(text: str) -> list[str]:
    return [plain(piece) for piece in _PIECE.findall(text.translate(_SHOWN))]


def pattern(phrase: str) -> Pattern:
    """Read `Ada`, or `because [he] had`, which picks out one "he" by its context."""
    for bracket, hidden in _HIDDEN.items():
        phrase = phrase.replace(bracket, hidden)
    match = _CONTEXT.fullmatch(phrase)
    before, inside, after = map(_pieces, match.groups() if match else ("", phrase, ""))
    return Pattern((*before, *inside, *after), len(before), len(before) + len(inside))


def has_context(phrase: str) -> bool:
    """Whether brackets pick out the mention."""
    return "[" in phrase.replace("\\[", "")


def escaped(text: str) -> str:
    """Words of a text as a part of a phrase."""
    return text.replace("\\", "\\ ").replace("[", "\\[").replace("]", "\\]")


class Pieces:
    """A text's words and marks, with the places of each in lower case."""

    def __init__(self, text: str) -> None:
        self.starts, self.ends, self.written = array("l"), array("l"), list[str]()
        for match in _PIECE.finditer(text):
            self.starts.append(match.start())
            self.ends.append(match.end())
            self.written.append(plain(match[0]))
        lower = {piece: piece.lower() for piece in set(self.written)}
        self.lower = list(map(lower.__getitem__, self.written))
        self.places = {piece: array("l") for piece in lower.values()}
        for index, piece in enumerate(self.lower):
            self.places[piece].append(index)


def pieces_of(document: Document) -> Pieces:
    return Pieces(document.text)


class Finder:
    """Finds phrases as whole words. A capital in a phrase must be a capital in the text."""

    def __init__(self, phrases: Iterable[str], namings: Iterable[Naming]) -> None:
        self._uncased = {word for naming in namings for word in naming.uncased}
        self._by_start: dict[str, dict[int, dict[tuple[str, ...], list[str]]]] = {}
        self._patterns = {phrase: pattern(phrase) for phrase in phrases}
        for phrase, found in self._patterns.items():
            lower = tuple(piece.lower() for piece in found.pieces)
            by_length = self._by_start.setdefault(lower[0], {})
            by_length.setdefault(len(lower), {}).setdefault(lower, []).append(phrase)

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def find(self, text: str) -> list[tuple[str, Span]]:
        """Every occurrence, overlapping ones too, with the characters of its mention."""
        return self.among(Pieces(text)) if self else []

    def among(self, pieces: Pieces) -> list[tuple[str, Span]]:
        """The same, in a text that has been cut up already."""
        found, lower = [], pieces.lower
        for piece in self._by_start.keys() & pieces.places.keys():
            for length, phrases in self._by_start[piece].items():
                for index in pieces.places[piece]:
                    for phrase in phrases.get(tuple(lower[index : index + length]), ()):
                        wanted, start, end = self._patterns[phrase]
                        written = pieces.written[index : index + length]
                        if len(written) == length and all(map(self._fits, wanted, written)):
                            span = pieces.starts[index + start], pieces.ends[index + end - 1]
                            found.append((phrase, span))
        return sorted(found, key=lambda item: item[1])

    def _fits(self, wanted: str, found: str) -> bool:
        return wanted == found or wanted in self._uncased or wanted.islower() or found.isupper()
