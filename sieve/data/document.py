"""A text as it is given, and as it is once annotated."""

import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, field, fields, replace
from functools import cached_property, lru_cache
from itertools import accumulate, chain, pairwise
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from sieve.data.dependents import Dependents
from sieve.data.errors import SieveError
from sieve.data.paragraphs import paragraph_offsets
from sieve.data.prose import Prose

Span = tuple[int, int]
"""A start and an exclusive end."""

Value = TypeVar("Value")

_LONG = 20_000
"""Tokens from which it matters that each takes 130 bytes as a tuple."""
_PLAIN = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "\u00ad": None})


@lru_cache(maxsize=50_000)  # Equal words then share one string.
def plain(word: str) -> str:
    """A word with straight quotation marks and composed accents."""
    if word in ("``", "''"):
        return '"'
    return word if word.isascii() else unicodedata.normalize("NFC", word).translate(_PLAIN)


class Turn(NamedTuple):
    """The characters from `start` to `end` are spoken by `speaker`."""

    start: int
    end: int
    speaker: str
    addressee: str | None = None


@dataclass
class Document:
    """What a resolver may see. A field that is None is for an annotator to fill."""

    id: str
    text: str
    tokens: list[Span] | None = None
    """Character offsets of each word."""
    sentence_starts: list[int] | None = None
    """The first token of each sentence."""
    tags: list[str] | None = None
    """Penn Treebank tags."""
    heads: list[int] | None = None
    """Each token's head in Universal Dependencies, as a document-wide index; -1 for a root."""
    deps: list[str] | None = None
    trees: list[str] | None = None
    """A bracketed phrase-structure tree for each sentence; its leaves are the tokens."""
    turns: list[Turn] = field(default_factory=list)
    spans: list[Span] | None = None
    """Token offsets of the mentions, sorted."""
    labels: dict[str, Any] = field(default_factory=dict)
    """The annotator's predictions by name: lists or arrays with a row for each of `spans`."""
    candidates: list[Span] = field(default_factory=list)
    """Character offsets of declared names, which become mentions if no mention stands for them."""
    candidate_labels: dict[str, Any] = field(default_factory=dict)
    """Like `labels`, with a row for each of `candidates`. An annotator may leave it empty."""
    markup: str | None = field(default=None, kw_only=True)
    """What `text` is written in, such as `markdown` or `html`. Only its prose is then read."""
    origin: Prose | None = field(default=None, kw_only=True, repr=False, compare=False)
    """The map back to the source, once `text` is the prose that was taken from one."""
    path: str | None = field(default=None, kw_only=True, repr=False, compare=False)
    """The file that it was read from, by which a declaration's `in` may name it."""

    @classmethod
    def from_words(cls, words: Sequence[str] | Sequence[Sequence[str]], id: str = "") -> "Document":
        """Join a list of words, or a list of sentences of words, with spaces."""
        flat: list[str] = []
        starts: list[int] = []
        for item in words:
            if isinstance(item, str):
                flat.append(item)
            elif item:
                starts.append(len(flat))
                flat.extend(item)
        offsets = accumulate((len(word) + 1 for word in flat), initial=0)
        tokens = [(start, after - 1) for start, after in pairwise(offsets)]
        return cls(id, " ".join(flat), tokens, sorted({0, *starts}) if starts else None)

    @cached_property
    def prose(self) -> Prose:
        """Maps `text` to the source, which it may be the whole of."""
        return self.origin or Prose.whole(self.text)

    @cached_property
    def words(self) -> list[str]:
        """The tokens' text, made `plain`. Read it only once the tokens are known."""
        text = self.text
        return [plain(text[start:end]) for start, end in zip(*self._edges, strict=True)]

    @cached_property
    def lower(self) -> list[str]:
        """`words` in lower case."""
        lower = {word: word.lower() for word in set(self.words)}
        return list(map(lower.__getitem__, self.words))

    @cached_property
    def sentences(self) -> list[Span]:
        """Token offsets of each sentence."""
        count = len(self._edges[0])
        return list(pairwise([*(self.sentence_starts or [0]), count])) if count else []

    @cached_property
    def sentence_of(self) -> list[int]:
        """Each token's sentence number."""
        return [n for n, (start, end) in enumerate(self.sentences) for _ in range(start, end)]

    @cached_property
    def paragraph_starts(self) -> list[int]:
        """The first token of each paragraph."""
        starts = self._edges[0]
        found = {bisect_left(starts, offset) for offset in paragraph_offsets(self.text)}
        return sorted((found | {0}) - {len(starts)})

    @cached_property
    def children(self) -> Sequence[list[int]]:
        """Each token's dependents, in text order."""
        return Dependents(self.heads or (), len(self._edges[0]))

    @cached_property
    def _edges(self) -> tuple[Sequence[int], Sequence[int]]:
        tokens = self.tokens or []
        return [start for start, _ in tokens], [end for _, end in tokens]

    def token_span(self, characters: Span) -> Span:
        """The tokens that overlap these characters."""
        starts, ends = self._edges
        return bisect_right(ends, characters[0]), bisect_left(starts, characters[1])

    def token_spans(self, characters: Iterable[Span]) -> list[Span]:
        """The distinct, non-empty `token_span`s of these, sorted."""
        return sorted({span for span in map(self.token_span, characters) if span[0] < span[1]})

    def characters(self, token: int) -> Span:
        """`tokens[token]`, which needs no list of them all."""
        starts, ends = self._edges
        return starts[token], ends[token]

    def character_span(self, tokens: Span) -> Span:
        """The characters of these tokens."""
        starts, ends = self._edges
        return starts[tokens[0]], ends[tokens[1] - 1]

    def with_spans(self, characters: Iterable[Span]) -> "Document":
        """A copy with these mentions, given by character offsets, and no labels."""
        return replace(self, spans=self.token_spans(characters), labels={})

    def checked(self) -> "Document":
        """The document with its mentions in order, or an error if its annotations don't fit."""
        count = len(self.tokens or ())
        edges = [0, *chain.from_iterable(self.tokens or ()), len(self.text)]
        columns = self.tags, self.heads, self.deps
        faults = {
            "the tokens must lie in the text, in order": edges != sorted(edges),
            "tags, heads and deps need an item for each token": any(
                column is not None and len(column) != count for column in columns
            ),
            "a head must be a token's index, or -1": not all(
                -1 <= head < count for head in self.heads or ()
            ),
            "spans and sentence_starts must lie within the tokens": not (
                all(0 <= start < end <= count for start, end in self.spans or ())
                and all(0 <= start < count for start in self.sentence_starts or ())
            ),
        }
        for cause, found in faults.items():
            if found:
                raise SieveError(cause)
        return replace(self, spans=self.spans and sorted(set(self.spans)))


def _kept(_: "Annotated") -> dict[str, NDArray[Any]]:
    return {}


@dataclass
class Annotated(Document):
    """What rules see. Every column is a list; without a parse or trees, those are empty."""

    tokens: list[Span] = field(default_factory=list)
    sentence_starts: list[int] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    deps: list[str] = field(default_factory=list)
    trees: list[str] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)
    parameters: Mapping[str, Any] = field(default_factory=dict)
    """What the ruleset set for the annotator that made it."""
    removed: list[Span] = field(default_factory=list)
    """The tokens at which a ruleset has removed a mention."""

    @classmethod
    def of(cls, document: Document, **changes: Any) -> "Annotated":
        """The document, with an empty list for each column that it lacks."""
        if isinstance(document, Annotated) and not changes:
            return document
        columns = {each.name: getattr(document, each.name) for each in fields(document)}
        return cls(**{name: c for name, c in columns.items() if c is not None} | changes)

    def compacted(self) -> "Annotated":
        """The document, with a long text's `tokens` as plain numbers until someone reads them."""
        if len(self.tokens) >= _LONG:
            self._edges = array("i", self._edges[0]), array("i", self._edges[1])
            del self.tokens
        return self

    def forget(self, labels: Collection[str]) -> None:
        """Free these labels, and what is `kept`."""
        self.kept.clear()
        for each in self, self.uncorrected:
            each.labels = {name: c for name, c in each.labels.items() if name not in labels}

    @cached_property
    def _shared(self) -> dict[object, Any]:
        return {}

    def shared(self, function: Callable[["Annotated"], Value]) -> Value:
        """`function(self)`, computed once for the document and its `corrected` copies."""
        if function not in self._shared:
            self._shared[function] = function(self)
        return self._shared[function]

    @property
    def kept(self) -> dict[str, NDArray[Any]]:
        """Arrays that follow from the annotations alone. The cache stores them for later runs."""
        return self.shared(_kept)

    @property
    def uncorrected(self) -> "Annotated":
        """The document before a ruleset added or removed mentions."""
        return vars(self).get("_uncorrected", self)

    def including(self, extra: Collection[Span]) -> "Annotated":
        """A copy with these further mentions. One that was no candidate has unknown labels."""
        return replace(self, **self._columns(dict.fromkeys(extra), ())) if extra else self

    def corrected(
        self, added: Mapping[Span, Mapping[str, Any] | None], removed: Collection[Span]
    ) -> "Annotated":
        """A copy without some mentions and with others, each with its labels or a candidate's."""
        if not (added or removed):
            return self
        made = copy(self)
        vars(made).update(self._columns(added, removed), _uncorrected=self, _shared=self._shared)
        made.removed = sorted({*self.removed, *removed})
        return made

    def _columns(
        self, added: Mapping[Span, Mapping[str, Any] | None], removed: Collection[Span]
    ) -> dict[str, Any]:
        spans = [*self.spans, *added]
        order = sorted((n for n, s in enumerate(spans) if s not in removed), key=spans.__getitem__)
        spare = {
            self.token_span(span): {name: c[row] for name, c in self.candidate_labels.items()}
            for row, span in enumerate(self.candidates)
        }
        labels: dict[str, Any] = {}
        for name, column in self.labels.items():
            is_array = isinstance(column, np.ndarray)
            unknown = np.zeros(column.shape[1:], column.dtype) if is_array else None
            rows = [(own or spare.get(span, {})).get(name, unknown) for span, own in added.items()]
            if is_array:
                labels[name] = (np.concatenate([column, rows]) if rows else column)[order]
            else:
                labels[name] = list(map([*column, *rows].__getitem__, order))
        return {"spans": list(map(spans.__getitem__, order)), "labels": labels}


def _tokens(document: Annotated) -> list[Span]:
    return list(zip(*document._edges, strict=True))


# A field can't be declared as a property. This one is reached only once `compacted` has run.
Annotated.tokens = cached_property(_tokens)  # type: ignore[assignment]
Annotated.tokens.__set_name__(Annotated, "tokens")  # type: ignore[attr-defined]
