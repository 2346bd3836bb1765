"""Annotated stretches of a conversation: cut from one document, and joined into another."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

import numpy as np

from sieve.data.document import Annotated, Span, Turn
from sieve.data.prose import LETTERS

GAP = "\n\n"
"""Between two passages: each is a paragraph."""
Code = dict[str, tuple[str, str | None]]


@dataclass(eq=False)
class Referent:
    """An entity. It lives as long as a remembered passage mentions it."""

    id: int
    name: str = ""
    type: str | None = None
    mentions: int = 0
    witnesses: dict[str, "Passage"] = field(default_factory=dict)
    """The mentions that come along whenever it takes part, by what each one shows."""
    into: "Referent | None" = None
    """The entity that it turned out to be."""

    @property
    def now(self) -> "Referent":
        found = self
        while found.into:
            found = found.into
        return found


@dataclass(eq=False)
class Note:
    """What was decided of a mention."""

    number: int
    """Its place among all the mentions of the conversation."""
    referent: Referent
    confidence: float
    participant: str | None
    quoted: bool
    """These two attributes rest on words around it, which may have been cut off since."""
    shows: str | None
    """Which of its entity's witnesses it can be."""


@dataclass(eq=False)
class Passage:
    """Words of one turn, with their annotations and a note for each mention."""

    speaker: str
    addressee: str | None
    document: Annotated
    notes: list[Note]
    code: Code
    """What its stand-ins for code stand for."""
    subject: Note | None = None
    """The mention that it was cut out for."""

    def cut(self, tokens: Span, rows: Sequence[int] | None = None) -> "Passage":
        """These tokens, with their mentions or only with those at `rows`."""
        rows = within(self.document, tokens) if rows is None else rows
        document = sliced(self.document, tokens, rows)
        words = {word.lower() for word in LETTERS.findall(document.text)} if self.code else set()
        code = {word: spelt for word, spelt in self.code.items() if word in words}
        return Passage(self.speaker, self.addressee, document, [self.notes[n] for n in rows], code)

    def with_mentions(self, rows: Sequence[int]) -> "Passage":
        """A new turn with only these of its mentions, and no notes yet."""
        if len(rows) == len(self.document.spans):
            return self
        return replace(self, document=sliced(self.document, (0, len(self.document.tokens)), rows))

    def tail(self, count: int) -> "Passage":
        """The last sentences that fit in `count` tokens; if none does, the last tokens."""
        size, starts = len(self.document.tokens), self.document.sentence_starts
        if size <= count:
            return self
        place = bisect_left(starts, size - count)
        return self.cut((starts[place] if place < len(starts) else size - count, size))


def within(document: Annotated, tokens: Span) -> list[int]:
    """The indexes of the mentions that lie in these tokens."""
    first, last = (bisect_left(document.spans, (edge, 0)) for edge in tokens)
    return [row for row in range(first, last) if document.spans[row][1] <= tokens[1]]


def sliced(document: Annotated, tokens: Span, rows: Sequence[int]) -> Annotated:
    """Some tokens and mentions as a document that shares no memory with the whole."""
    start, end = tokens
    left, right = document.character_span(tokens)
    starts = document.sentence_starts or [0]
    first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
    sentences = range(first, last) if document.trees else ()
    return Annotated(
        document.id,
        document.text[left:right],
        [(a - left, b - left) for a, b in document.tokens[start:end]],
        [max(token - start, 0) for token in starts[first:last]],
        document.tags[start:end],
        [head - start if start <= head < end else -1 for head in document.heads[start:end]],
        document.deps[start:end],
        [_tree(document, sentence, tokens) for sentence in sentences],
        spans=[(a - start, b - start) for a, b in map(document.spans.__getitem__, rows)],
        labels={name: _rows(column, rows) for name, column in document.labels.items()},
    )


def _rows(column: Any, rows: Sequence[int]) -> Any:
    return column.take(rows, 0) if isinstance(column, np.ndarray) else [column[n] for n in rows]


def _tree(document: Annotated, sentence: int, tokens: Span) -> str:
    """A sentence's tree; for a part of one, a flat phrase."""
    start, end = document.sentences[sentence]
    if tokens[0] <= start and end <= tokens[1]:
        return document.trees[sentence]
    kept = range(max(start, tokens[0]), min(end, tokens[1]))
    leaves = (f"{document.tags[n]} {document.words[n]}" for n in kept)
    escaped = (leaf.replace("(", "-LRB-").replace(")", "-RRB-") for leaf in leaves)
    return f"(NP {' '.join(f'({leaf})' for leaf in escaped)})"


def joined(id: str, passages: Sequence[Passage], present: Sequence[str]) -> Annotated:
    """One document, in which each passage is a turn.

    Those who are `present`, the latest speaker last, get an empty turn before the last passage,
    so that rules know who takes part however long ago they spoke.
    """
    text = GAP.join(passage.document.text for passage in passages)
    whole, offset = Annotated(id, text), 0
    for passage in passages:
        part, base = passage.document, len(whole.tokens)
        if passage is passages[-1]:
            whole.turns += [Turn(offset, offset, speaker) for speaker in present]
        whole.tokens += [(start + offset, end + offset) for start, end in part.tokens]
        whole.sentence_starts += [start + base for start in part.sentence_starts]
        whole.tags += part.tags
        whole.heads += [head + base if head >= 0 else -1 for head in part.heads]
        whole.deps += part.deps
        whole.trees += part.trees
        whole.spans += [(start + base, end + base) for start, end in part.spans]
        whole.turns.append(
            Turn(offset, offset + len(part.text), passage.speaker, passage.addressee)
        )
        offset += len(part.text) + len(GAP)
    labelled = [passage.document.labels for passage in passages if passage.document.spans]
    for name, last in (labelled or [passages[-1].document.labels])[-1].items():
        columns = [labels[name] for labels in labelled] or [last]
        is_array = isinstance(last, np.ndarray)
        whole.labels[name] = np.concatenate(columns) if is_array else list(chain(*columns))
    return whole


def refresh(document: Annotated, read: Annotated) -> None:
    """Take the arrays of the mentions that have just been `read` again, before the last turn.

    Vectors that were made in one reading fit together better than those of two.
    """
    start = read.turns[-1].start
    shift = document.turns[-1].start - start
    rows = {span: row for row, span in enumerate(map(document.character_span, document.spans))}
    again = [
        (rows[left + shift, right + shift], row)
        for row, (left, right) in enumerate(map(read.character_span, read.spans))
        if right <= start and (left + shift, right + shift) in rows
    ]
    ours, theirs = np.array(again, np.int64).reshape(-1, 2).T
    for name, column in document.labels.items():
        if again and isinstance(column, np.ndarray):
            column[ours] = read.labels[name][theirs]
