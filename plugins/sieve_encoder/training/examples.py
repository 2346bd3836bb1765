"""Training examples: atoms with whatever labels their corpus has."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from typing import NamedTuple

from sieve.plugin import Document, Span, paragraph_offsets
from sieve_encoder.atoms import Atoms, find_atoms
from sieve_encoder.settings import TYPES

GENDERS = ("unknown", "male", "female")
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
    """`all` mentions, only the `linked` ones, `some`, or a `question` about one of them."""


@dataclass
class Example:
    """A document, or a stretch of one."""

    id: str
    atoms: Atoms
    sentences: list[int] | None = None
    words: dict[int, Word] = field(default_factory=dict)
    """By first atom; empty where the corpus has no syntax."""
    layers: list[Layer] = field(default_factory=list)

    def crop(self, start: int, end: int) -> "Example":
        """The part from one atom to another, with the labels that lie inside it."""
        layers = []
        for layer in self.layers:
            inside = [m for m in layer.mentions if start <= m.start and m.end <= end]
            moved = [m._replace(start=m.start - start, end=m.end - start) for m in inside]
            layers.append(Layer(layer.scheme, moved, layer.coverage))
        return Example(
            self.id,
            Atoms(self.atoms.forms[start:end], self.atoms.gaps[start:end]),
            self.sentences and [atom - start for atom in self.sentences if start <= atom < end],
            {
                atom - start: word._replace(head=word.head - start)
                for atom, word in self.words.items()
                if start <= atom < end
            },
            layers,
        )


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
                    known = judged is None or span in judged
                    mentions.setdefault(atoms, Labelled(*atoms, chain, type, known))
        self.example.layers.append(Layer(scheme, sorted(mentions.values()), coverage))
        return self
