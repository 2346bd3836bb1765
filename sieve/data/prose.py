"""The part of a source that is language, with a map back to the source."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

Span = tuple[int, int]

LETTERS = re.compile(r"[^\W\d_]+")
_WORD = re.compile(r"\w+")
_ADDRESS = re.compile(
    r"""\b(?:https?://|ftp://|www\.)\S+ | (?<![\w.+-])[\w.+-]++@[\w-]++\.\S+
    | \{\{[^{}\n]*+\}\} | \{%[^{}\n]*%\}""",
    re.VERBOSE,
)
"""Web and mail addresses and the tags of templates: they are read, and never changed within.
Only a mail address can be replaced whole, as a placeholder must."""


class Change(NamedTuple):
    """The characters from `start` to `end` become `text`."""

    start: int
    end: int
    text: str


def applied(text: str, changes: Iterable[Change], offset: int = 0) -> str:
    """The text, which starts at `offset`, after changes that are in order and don't overlap."""
    parts, done = [], 0
    for start, end, new in changes:
        parts += [text[done : start - offset], new]
        done = end - offset
    return "".join(parts) + text[done:]


def _unescaped(text: str, before: str, after: str) -> str:
    return text


class Syntax(NamedTuple):
    """How new text is written into one kind of markup."""

    escape: Callable[[str, str, str], str] = _unescaped
    """Gets the text, and the source's characters just before and after it."""
    code: Callable[[str], str] = "`{}`".format
    references: bool = False
    """Whether `&#233;` is a character. The source's encoding may have no other way to say it."""


class Piece(NamedTuple):
    """The prose from `at` to the next piece stands for the source from `start` to `end`."""

    at: int
    start: int
    end: int
    syntax: Syntax | None
    """None if it must not be changed."""


@dataclass(frozen=True)
class Prose:
    """`text` is what the annotator reads of `source`. A `ProseBuilder` makes one."""

    source: str
    text: str
    pieces: list[Piece]
    code: dict[str, tuple[str, str | None]] = field(default_factory=dict)
    """For each word that stands in for code, in lower case: the code, and any fixed spelling."""
    emphases: dict[int, tuple[int, Span]] = field(default_factory=dict)
    """By the start of emphasized source: its end, and its span with the marks."""
    asides: list[Span] = field(default_factory=list)
    """Source that is no prose but may hold names, such as a speaker's label."""

    @classmethod
    def whole(cls, text: str) -> "Prose":
        """A text that is prose throughout."""
        return cls(text, text, [Piece(0, 0, len(text), Syntax())])

    def with_asides(self) -> "Prose":
        """The prose with each aside as a further paragraph."""
        texts, pieces, at = [self.text], list(self.pieces), len(self.text)
        for start, end in self.asides:
            pieces += [Piece(at, start, start, None), Piece(at + 2, start, end, Syntax())]
            texts.append(self.source[start:end])
            at += 2 + end - start
        return replace(self, text="\n\n".join(texts), pieces=pieces, asides=[])

    def span(self, span: Span) -> Span:
        """The source's characters behind these of the prose."""
        start, end = span
        if start >= end:
            edge = self.span((start - 1, start))[1] if start else 0
            return edge, edge
        first, last = (self._behind(self._piece(at), span) for at in (start, end - 1))
        return first[0], last[1]

    def spelt(self, name: str) -> str:
        """A name from the prose, with code in place of the words that stand in for it."""
        return "".join(part if code is None else code[0] for part, code in self.split(name))

    def split(self, text: str) -> Iterator[tuple[str, tuple[str, str | None] | None]]:
        """Stretches of a text from the prose, each with its code if it stands in for some."""
        done = 0
        for word in LETTERS.finditer(text) if self.code else ():
            if code := self.code.get(word[0].lower()):
                yield text[done : word.start()], None
                yield word[0], code
                done = word.end()
        yield text[done:], None

    def place(self, change: Change) -> Change | None:
        """A change to the prose as a change to the source; None if it would touch what is kept.

        Markup within the changed words stays, except for emphasis that would be left empty.
        """
        found = self._parts(change.start, change.end)
        if not found:
            return None
        syntax, parts = found
        # The text can't precede a mark of emphasis that would then have a space after it.
        last = self.emphases.get(parts[-1][0])
        home = parts[-1] if last and last[0] > parts[-1][1] else parts[0]
        before = self.source[max(home[0] - 1, 0) : home[0]]
        after = self.source[parts[-1][1] : parts[-1][1] + 1]
        written = self._written(change.text, syntax, before, after)
        changes = [
            Change(*part, written) if part == home else Change(*self._with_marks(part), "")
            for part in parts
        ]
        start, end = changes[0].start, changes[-1].end
        return Change(start, end, applied(self.source[start:end], changes, start))

    def changeable(self, start: int, end: int) -> list[Span]:
        """The runs of words in this stretch of the prose that may be changed."""
        runs: list[Span] = []
        for word in _WORD.finditer(self.text, start, end):
            if runs and self._parts(runs[-1][0], word.end()):
                runs[-1] = runs[-1][0], word.end()
            elif self._parts(*word.span()):
                runs.append(word.span())
        return runs

    def _piece(self, character: int) -> int:
        return bisect_right(self.pieces, character, key=lambda piece: piece.at) - 1

    def _is_literal(self, index: int) -> bool:
        at, start, end, _ = self.pieces[index]
        after = self.pieces[index + 1].at if index + 1 < len(self.pieces) else len(self.text)
        return after - at == end - start

    def _behind(self, index: int, span: Span) -> Span:
        """The source behind as much of the span as lies in this piece."""
        at, start, end, _ = self.pieces[index]
        if not self._is_literal(index):
            return start, end
        return start + max(span[0] - at, 0), min(start + span[1] - at, end)

    def _parts(self, start: int, end: int) -> tuple[Syntax, list[Span]] | None:
        """The unbroken runs of source behind some prose, if all may be changed."""
        address = bisect_left(self._addresses, (end, 0))
        opens, closes = self._addresses[address - 1] if address else (0, 0)
        whole_mail = start <= opens and "@" in self.text[opens:end]
        if not self.pieces or (closes > start and not whole_mail):
            return None
        if start == end:
            syntax = self.pieces[self._piece(max(start - 1, 0))].syntax
            return syntax and (syntax, [self.span((start, end))])
        syntax = None
        parts: list[Span] = []
        for index in range(self._piece(start), self._piece(end - 1) + 1):
            first, last = self._behind(index, (start, end))
            if first == last:
                continue
            if not self.pieces[index].syntax:
                return None
            syntax = syntax or self.pieces[index].syntax
            parts.append((parts.pop()[0] if parts and parts[-1][1] == first else first, last))
        return syntax and (syntax, parts)

    def _with_marks(self, part: Span) -> Span:
        while (found := self.emphases.get(part[0])) and found[0] == part[1]:
            part = found[1]
        return part

    def _written(self, text: str, syntax: Syntax, before: str, after: str) -> str:
        parts = []
        for part, code in self.split(text):
            if code:
                parts.append(code[1] or syntax.code(code[0]))
                continue
            part = syntax.escape(part, before, after)
            if syntax.references and not part.isascii():
                part = "".join(c if c in self._characters else f"&#{ord(c)};" for c in part)
            parts.append(part)
        return "".join(parts)

    @cached_property
    def _addresses(self) -> list[Span]:
        return [match.span() for match in _ADDRESS.finditer(self.text)]

    @cached_property
    def _characters(self) -> set[str]:
        return {*self.source, *map(chr, range(128))}
