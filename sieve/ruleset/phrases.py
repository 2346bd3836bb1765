"""Find a ruleset's phrases in a text, whatever its line breaks, quotes and accents."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sieve.data.document import Span, plain
from sieve.extension.naming import Naming

_PIECE = re.compile(r"(?:[^\W_]|[\u0300-\u036f])+|\S")
_CONTEXT = re.compile(r"([^\[\]]*)\[([^\[\]]*[^\[\]\s][^\[\]]*)\]([^\[\]]*)")


class Pattern(NamedTuple):
    """A phrase's pieces, of which those from `start` to `end` are the mention."""

    pieces: tuple[str, ...]
    start: int
    end: int


def _pieces(text: str) -> list[str]:
    return [plain(piece) for piece in _PIECE.findall(text)]


def pattern(phrase: str) -> Pattern:
    """Read `Ada`, or `because [he] had`, which picks out one "he" by its context."""
    match = _CONTEXT.fullmatch(phrase)
    before, inside, after = map(_pieces, match.groups() if match else ("", phrase, ""))
    return Pattern((*before, *inside, *after), len(before), len(before) + len(inside))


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

    def find(self, text: str) -> Iterator[tuple[str, Span]]:
        """Every occurrence, overlapping ones too, with the characters of its mention."""
        if not self._patterns:
            return
        matches = list(_PIECE.finditer(text))
        pieces = [plain(match[0]) for match in matches]
        lower = [piece.lower() for piece in pieces]
        for index, piece in enumerate(lower):
            for length, phrases in self._by_start.get(piece, {}).items():
                for phrase in phrases.get(tuple(lower[index : index + length]), ()):
                    wanted, start, end = self._patterns[phrase]
                    pairs = zip(wanted, pieces[index : index + length], strict=False)
                    if len(wanted) == length and all(self._fits(*pair) for pair in pairs):
                        first, last = matches[index + start], matches[index + end - 1]
                        yield phrase, (first.start(), last.end())

    def _fits(self, wanted: str, found: str) -> bool:
        return wanted == found or wanted in self._uncased or wanted.islower() or found.isupper()
