"""Apply replacements to a text, and map offsets back to the original."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from sieve.data.document import Span
from sieve.data.mentions import Mention

STYLES = "replace", "annotate", "placeholders"


class Replacement(NamedTuple):
    """A rewriter's proposal to put `text` in place of these characters of `mention`."""

    mention: Mention
    start: int
    end: int
    text: str
    source: Mention | None = None
    """The mention from which the name is taken."""
    entity: str = ""
    """The entity's name."""


def applicable(replacements: Iterable[Replacement]) -> list[Replacement]:
    """The replacements in order; of two that overlap, the one that starts first and is wider."""
    kept: list[Replacement] = []
    for each in sorted(replacements, key=lambda r: (r.start, -r.end)):
        if not kept or each.start >= kept[-1].end:
            kept.append(each)
    return kept


class Substitution(NamedTuple):
    """The account of one edit: its texts, and the link that it rests on."""

    old: str
    new: str
    entity: str
    rule: str | None
    """The pass that linked the mention; None if it has no link of its own."""
    confidence: float


class Edit(NamedTuple):
    """The characters `old` of the input became the characters `new` of the output."""

    old: Span
    new: Span


@dataclass
class Rewritten:
    """A text with mentions replaced by names."""

    text: str
    edits: list[Edit]
    replacements: list[Substitution] = field(default_factory=list)
    """One for each edit."""
    key: dict[str, list[str]] = field(default_factory=dict)
    """The names behind each placeholder."""

    @classmethod
    def of(cls, text: str, replacements: Iterable[Replacement]) -> "Rewritten":
        """Apply the replacements that are `applicable`."""
        parts, edits, done, shift = [], [], 0, 0
        for each in applicable(replacements):
            start, end, new = each.start, each.end, each.text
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
