"""Apply replacements to a text, and map offsets back to the original."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from sieve.data.document import Span
from sieve.data.mentions import Mention


class Replacement(NamedTuple):
    """A rewriter's proposal to put `text` in place of these characters of `mention`."""

    mention: Mention
    start: int
    end: int
    text: str


class Edit(NamedTuple):
    """The characters `old` of the input became the characters `new` of the output."""

    old: Span
    new: Span


@dataclass
class Rewritten:
    """A text with mentions replaced by names."""

    text: str
    edits: list[Edit]

    @classmethod
    def of(cls, text: str, replacements: Iterable[Replacement]) -> "Rewritten":
        """Apply the replacements; of two that overlap, the one that starts first and is wider."""
        parts, edits, done, shift = [], [], 0, 0
        for _, start, end, new in sorted(replacements, key=lambda r: (r.start, -r.end)):
            if start >= done:
                parts += [text[done:start], new]
                edits.append(Edit((start, end), (start + shift, start + shift + len(new))))
                done, shift = end, shift + len(new) - (end - start)
        return cls("".join(parts) + text[done:], edits)

    def original(self, start: int, end: int) -> Span:
        """The input's characters behind `self.text[start:end]`; a name maps to what it replaced."""
        first = self._source(start)[0]
        return first, self._source(end - 1)[1] if end > start else first

    def _source(self, character: int) -> Span:
        count = bisect_right(self.edits, character, key=lambda edit: edit.new[0])
        old, new = self.edits[count - 1] if count else ((0, 0), (0, 0))
        if character < new[1]:
            return old
        return character + old[1] - new[1], character + old[1] - new[1] + 1
