"""Cut text into atoms, word pieces and windows, for training and for running alike.

An atom is a run of letters, a run of digits, a clitic or one other character. The network says
which atoms start a word, so one pass finds the words and everything that rests on them.
"""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate, chain
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Span, paragraph_offsets, plain
from sieve_english.quotes import quotation_numbers

Ints = NDArray[np.int64]

GLUED, SPACE, PARAGRAPH = range(3)
CASES = 5
SHAPES = 3 * CASES + 1
"""Each case after each gap, and one more for a piece that continues an atom."""

_IDS, _SHAPES = itemgetter(0), itemgetter(1)
_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f\u00ad])"
_ATOM = re.compile(
    rf"""[a-z]{{1,20}}(?=n['’]t\b) | n['’]t\b | ['’](?:s|d|m|ll|re|ve)\b
    | can(?=not\b) | (?:gon|wan)(?=na\b) | got(?=ta\b)
    | {_LETTER}{{1,40}} | \d{{1,40}} | `` | '' | --+ | \.\.\.+
    | [^\s\u200b-\u200f\u2060\ufe0f\ufeff]""",
    re.VERBOSE | re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\w*])([*_]{1,3})([^\W_][^*_]{0,200}?)\1(?![\w*])")
"""Markdown's marks around words are no atoms: they would hide those words from the network."""
_LABELLED = re.compile(r"[.!?] ?\r?\n(?=\w{1,20}(?: \w{1,20}){0,2}:\s)")
"""Ends where a label such as "user:" opens a line, after a sentence's end."""
_SHORTENED = {"Mrs", "Prof", "Capt", "Gen", "Col", "Rev", "Sen", "Gov", "Sgt", "Fig", "Mme"}


def find_atoms(text: str, words: Sequence[Span] | None = None) -> list[Span]:
    """Character offsets of the atoms; with `words`, each word is one atom or more."""
    if words is None:
        text = _EMPHASIS.sub(lambda m: f"{' ' * len(m[1])}{m[2]}{' ' * len(m[1])}", text)
        return list(map(re.Match.span, _ATOM.finditer(text)))
    found = ([match.span() for match in _ATOM.finditer(text, *word)] or [word] for word in words)
    return list(chain.from_iterable(found))


@dataclass
class Atoms:
    """A text as the network sees it."""

    forms: list[str]
    gaps: list[int]
    """What comes before each atom: `GLUED`, `SPACE` or `PARAGRAPH`."""

    @classmethod
    def of(cls, text: str, offsets: Sequence[Span], paragraphs: Sequence[int] = ()) -> "Atoms":
        """Read atoms off a text; `paragraphs` are the characters at which those start."""
        starts = [start for start, _ in offsets]
        gaps = [int(start > end) for start, (_, end) in zip(starts[1:], offsets, strict=False)]
        gaps = [PARAGRAPH, *gaps][: len(starts)]
        for position in paragraphs:
            if (atom := bisect_left(starts, position)) < len(gaps):
                gaps[atom] = PARAGRAPH
        return cls([plain(text[start:end]) for start, end in offsets], gaps)

    @classmethod
    def read(cls, text: str, words: Sequence[Span] | None = None) -> tuple["Atoms", Ints]:
        """A user's text, and the characters of each atom."""
        offsets = find_atoms(text, words)
        breaks = *paragraph_offsets(text), *(match.end() for match in _LABELLED.finditer(text))
        table = np.fromiter(chain.from_iterable(offsets), np.int64).reshape(-1, 2)
        return cls.of(text, offsets, breaks), table

    @cached_property
    def paragraphs(self) -> list[int]:
        """The atoms that start a paragraph."""
        return [atom for atom, gap in enumerate(self.gaps) if gap == PARAGRAPH]

    @cached_property
    def likely_sentences(self) -> list[int]:
        """Atoms that look like the start of a sentence: good places to cut a window."""
        forms, gaps = self.forms, self.gaps
        starts = {0, *self.paragraphs}
        for atom in (n for n, form in enumerate(forms) if form in (".", "!", "?")):
            before = forms[atom - 1]
            if forms[atom] == "." and (
                before in _SHORTENED or (len(before) < 3 and before[:1].isupper())
            ):
                continue
            after = atom + 1
            while after < min(len(forms), atom + 4) and gaps[after] == GLUED:
                after += 1
            closers = all(form in "\"')]" for form in forms[atom + 1 : after])
            opens = after < len(forms) and (forms[after][:1].isupper() or forms[after] in "\"'")
            if closers and opens and gaps[after]:
                starts.add(after)
        return sorted(starts)

    @cached_property
    def quotations(self) -> list[int]:
        """Each atom's quotation number; 0 outside any."""
        return quotation_numbers(self.forms, self.gaps, set(self.paragraphs))


@dataclass
class Window:
    """The network's input for the atoms from `start` to `end`."""

    start: int
    end: int
    pieces: Ints
    shapes: Ints
    first: Ints
    """Each atom's first piece."""
    last: Ints

    @property
    def inputs(self) -> dict[str, Ints]:
        """Its arrays, by the names that the graph `words` has for them."""
        return {name: getattr(self, name) for name in ("pieces", "shapes", "first", "last")}


class Vocabulary:
    """Turns atoms into windows of word pieces."""

    def __init__(self, tokenizer: Any) -> None:
        self._begin, self._finish = tokenizer.encode("").ids
        self._look_up = lru_cache(maxsize=100_000)(partial(_split, tokenizer))

    def windows(
        self, atoms: Atoms, size: int, cuts: Sequence[int] | None = None
    ) -> Iterator[Window]:
        """Windows of up to `size` pieces, cut at `cuts` (sentence starts) where one is in reach."""
        split = list(map(self._look_up, atoms.forms, atoms.gaps))
        before = array("q", accumulate(map(len, map(_IDS, split)), initial=0))
        cuts = atoms.likely_sentences if cuts is None else cuts
        start = 0
        while start < len(split):
            left = before[-1] - before[start]
            room = min(size, left // 2 + size // 8) if left > size else size
            end = _cut(atoms, cuts, start, bisect_right(before, before[start] + room) - 1)
            part = split[start:end]
            edges = np.array(before[start : end + 1], np.int64) - before[start]
            pieces = [self._begin, *chain.from_iterable(map(_IDS, part)), self._finish]
            shapes = [SHAPES - 1, *chain.from_iterable(map(_SHAPES, part)), SHAPES - 1]
            yield Window(start, end, np.array(pieces), np.array(shapes), edges[:-1] + 1, edges[1:])
            start = end


def _split(tokenizer: Any, form: str, gap: int) -> tuple[list[int], list[int]]:
    """An atom's pieces, and their shapes."""
    text = " " * bool(gap) + form.encode(errors="replace").decode()
    ids = tokenizer.encode(text, add_special_tokens=False).ids
    ids = ids[:5] + ids[5:][-1:] or tokenizer.encode("*", add_special_tokens=False).ids
    tests = (form.islower(), form.istitle(), form.isupper(), form.isalpha(), True)
    return ids, [gap * CASES + tests.index(True)] + [SHAPES - 1] * (len(ids) - 1)


def _cut(atoms: Atoms, cuts: Sequence[int], start: int, limit: int) -> int:
    if limit == len(atoms.forms):
        return limit
    near = cuts[bisect_right(cuts, start) : bisect_right(cuts, limit)]
    late = start + (limit - start) * 3 // 4
    paragraphs = [cut for cut in near if cut >= late and atoms.gaps[cut] == PARAGRAPH]
    spaces = (atom for atom in range(limit, start, -1) if atoms.gaps[atom])
    return (paragraphs or near or [next(spaces, limit)])[-1]
