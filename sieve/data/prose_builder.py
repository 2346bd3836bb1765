"""What a markup's parser calls to say which of its text is prose."""

from collections import Counter
from functools import cached_property

from sieve.data.prose import LETTERS, Piece, Prose, Span, Syntax

_STEM = 20


class ProseBuilder:
    """Collects prose in the source's order. Offsets count from `base`."""

    def __init__(self, source: str) -> None:
        self.base = self.length = 0
        self.voices: list[tuple[int, str | None]] = []
        """Where in the prose each speaker takes over."""
        self._source = source
        self._parts: list[str] = []
        self._pieces: list[Piece] = []
        self._stand_ins: dict[tuple[str, str | None], str] = {}
        self._stems = Counter[str]()
        self._emphases: dict[int, tuple[int, Span]] = {}
        self._asides: list[Span] = []

    def add(self, start: int, end: int, syntax: Syntax | None, text: str | None = None) -> None:
        """These characters are prose, or stand for `text`. Without a syntax they never change."""
        start, end = start + self.base, end + self.base
        if text := self._source[start:end] if text is None else text:
            self._pieces.append(Piece(self.length, start, end, syntax))
            self._parts.append(text)
            self.length += len(text)

    def separate(self, gap: str = "\n\n") -> None:
        """End a paragraph, or put in another gap that has no characters in the source."""
        if self._parts and not self._parts[-1].endswith(gap):
            end = self._pieces[-1].end - self.base
            self.add(end, end, None, gap)

    def code(self, start: int, end: int, code: str, spelling: str | None = None) -> None:
        """Inline code, which is read as one name.

        In place of a pronoun it is written as `spelling`, or else in the syntax of that place.
        """
        word = self.stand_in(code, spelling)
        if self._parts and self._parts[-1][-1].isalnum():
            self.separate(" ")
        self.add(start, end, None, word)
        if self._source[end + self.base : end + self.base + 1].isalnum():
            self.separate(" ")

    def stand_in(self, code: str, spelling: str | None = None) -> str:
        """A word that reads as a name, and is no other word of the text: `ArrayFlatX`."""
        if (code, spelling) not in self._stand_ins:
            words = LETTERS.findall(code.encode("ascii", "replace").decode())
            stem = "".join(word[0].upper() + word[1:] for word in words)[:_STEM]
            word = ""
            while not word or word.lower() in self._taken:
                word = f"{stem}X{_letters(self._stems[stem.lower()])}"
                self._stems[stem.lower()] += 1
            self._taken.add(word.lower())
            self._stand_ins[code, spelling] = word
        return self._stand_ins[code, spelling]

    def emphasis(self, inner: Span, outer: Span) -> None:
        """Marks that mean nothing once all between them is gone."""
        base = self.base
        self._emphases[inner[0] + base] = inner[1] + base, (outer[0] + base, outer[1] + base)

    def voice(self, speaker: str | None) -> None:
        """What follows is said by this speaker, or by nobody who is named."""
        if speaker != (self.voices[-1][1] if self.voices else None):
            self.separate()
            self.voices.append((self.length, speaker))

    def aside(self, start: int, end: int) -> None:
        """These characters are no prose, but `placeholders` hides the names in them."""
        if self._source[start + self.base : end + self.base].strip():
            self._asides.append((start + self.base, end + self.base))

    def build(self) -> Prose:
        code = {word.lower(): key for key, word in self._stand_ins.items()}
        text = "".join(self._parts)
        return Prose(self._source, text, self._pieces, code, self._emphases, self._asides)

    @cached_property
    def _taken(self) -> set[str]:
        return set(LETTERS.findall(self._source.lower()))


def _letters(number: int) -> str:
    """Nothing for 0, then a to z, aa and so on."""
    return _letters((number - 1) // 26) + chr(97 + (number - 1) % 26) if number else ""
