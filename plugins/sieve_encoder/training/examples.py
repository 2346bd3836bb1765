"""Training examples: atoms with whatever labels their corpus has."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Document, Span, paragraph_offsets
from sieve_encoder.atoms import SPACE, Atoms, find_atoms
from sieve_encoder.phrases import without_dates
from sieve_encoder.settings import TYPES

STRETCH = 3000
"""Atoms in the parts that a long text is cut into."""
_TYPE_ALIASES = {
    "PER": "person", "FAC": "place", "LOC": "place", "GPE": "place", "ORG": "organization",
    "VEH": "object", "TIME": "time",
}  # fmt: skip


class Labelled(NamedTuple):
    """A mention, in atoms."""

    start: int
    end: int
    chain: int
    type: str | None = None
    judged: bool = True
    """Whether the corpus says what this mention's antecedent is."""
    gender: str | None = None

    def at(self, span: Span) -> "Labelled":
        """The same labels on another span."""
        return self._replace(start=span[0], end=span[1])


class Word(NamedTuple):
    """The syntax of a word; `head` is an atom, its own for a root."""

    tag: str
    head: int
    dep: str


@dataclass
class Layer:
    """The mentions and chains of one annotation scheme."""

    scheme: str
    mentions: list[Labelled]
    coverage: str
    """`all` mentions, only the `linked` ones, `some`, a `question` about one of them, or `none`."""
    proposed: list[Span] = field(default_factory=list)
    """The spans that a network takes for mentions: the rivals of those that are labelled."""

    @property
    def complete(self) -> bool:
        """Whether a span with no label is known to be in no chain."""
        return self.coverage in ("all", "linked")

    def moved(self, move: Callable[[int, int], Span | None]) -> "Layer":
        """The layer with each span where `move` puts it, or left out."""
        mentions = [m.at(to) for m in self.mentions if (to := move(m.start, m.end))]
        proposed = [to for span in self.proposed if (to := move(*span))]
        return Layer(self.scheme, mentions, self.coverage, proposed)


@dataclass
class Example:
    """A document, or a stretch of one."""

    id: str
    atoms: Atoms
    sentences: list[int] | None = None
    words: dict[int, Word] = field(default_factory=dict)
    """By first atom; empty where the corpus has no syntax."""
    layers: list[Layer] = field(default_factory=list)
    notes: NDArray[np.float16] | None = field(default=None, compare=False)
    """A teacher's vector for each atom. They still serve when names or pronouns are swapped."""

    def crop(self, start: int, end: int) -> "Example":
        """The part from one atom to another, with the labels that lie inside it."""

        def move(first: int, after: int) -> Span | None:
            return (first - start, after - start) if start <= first and after <= end else None

        return Example(
            self.id,
            Atoms(self.atoms.forms[start:end], self.atoms.gaps[start:end]),
            self.sentences and [atom - start for atom in self.sentences if start <= atom < end],
            {
                atom - start: word._replace(head=word.head - start)
                for atom, word in self.words.items()
                if start <= atom < end
            },
            [layer.moved(move) for layer in self.layers],
            None if self.notes is None else self.notes[start:end],
        )

    def replaced(self, changes: dict[Span, list[str]]) -> "Example":
        """A copy with other atoms in the place of some spans, and with no syntax or notes."""
        forms: list[str] = []
        gaps: list[int] = []
        places, atom, size = {}, 0, len(self.atoms.forms)
        starts = {start: (end, new) for (start, end), new in changes.items()}
        while atom < size:
            places[atom] = len(forms)
            end, new = starts.get(atom) or (atom + 1, [self.atoms.forms[atom]])
            forms += new
            gaps += [self.atoms.gaps[atom], *[SPACE] * (len(new) - 1)]
            atom = end
        places[size] = len(forms)

        def move(first: int, after: int) -> Span | None:
            return (places[first], places[after]) if first in places and after in places else None

        return Example(self.id, Atoms(forms, gaps), layers=[x.moved(move) for x in self.layers])

    def stretches(self, size: int) -> Iterator["Example"]:
        """The example in parts of about `size` atoms, cut between sentences."""
        start, end = 0, len(self.atoms.forms)
        for cut in [*(self.sentences or self.atoms.likely_sentences), end]:
            while cut - start >= size or start < cut == end:
                stop = min(cut, start + 2 * size)
                yield self.crop(start, stop)
                start = stop


class Builder:
    """Makes an example of a document and labels given by character offsets."""

    def __init__(self, document: Document) -> None:
        offsets = find_atoms(document.text, document.tokens)
        self._starts, self._ends = [start for start, _ in offsets], [end for _, end in offsets]
        paragraphs = paragraph_offsets(document.text)
        self.example = Example(document.id, Atoms.of(document.text, offsets, paragraphs))
        firsts = [bisect_left(self._starts, start) for start, _ in document.tokens or ()]
        if document.sentence_starts:
            self.example.sentences = [firsts[token] for token in document.sentence_starts]
        if document.tags and document.heads and document.deps:
            rows = zip(firsts, document.tags, document.heads, document.deps, strict=True)
            for atom, tag, head, dep in rows:
                self.example.words[atom] = Word(tag, atom if head < 0 else firsts[head], dep)

    def add(
        self,
        scheme: str,
        coverage: str,
        entities: list[list[Span]],
        types: dict[Span, str] | None = None,
        judged: set[Span] | None = None,
    ) -> "Builder":
        """Add a layer; without `judged`, every mention's antecedent is known."""
        mentions: dict[Span, Labelled] = {}
        for chain, entity in enumerate(entities):
            for span in entity:
                atoms = bisect_right(self._ends, span[0]), bisect_left(self._starts, span[1])
                named = (types or {}).get(span)
                type = named if named in TYPES else _TYPE_ALIASES.get(named or "")
                if atoms[0] < atoms[1]:
                    atoms = without_dates(self.example.atoms.forms, *atoms)
                    known = judged is None or span in judged
                    mentions.setdefault(atoms, Labelled(*atoms, chain, type, known))
        self.example.layers.append(Layer(scheme, sorted(mentions.values()), coverage))
        return self
