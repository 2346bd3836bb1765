"""What a file format plugin reads from and hands back."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from sieve.data.document import Annotated, Document, Span
from sieve.data.errors import SieveError
from sieve.data.prose import Change
from sieve.data.prose_builder import ProseBuilder
from sieve.data.result import Result
from sieve.io.decoding import UTF8, Encoding
from sieve.io.rows import Row, Verbatim
from sieve.io.source import Source


class Question(Protocol):
    """A test set's own way to judge one result, for sets without complete clusters."""

    def count(self, result: Result) -> Counter[str]:
        """Counts that can be summed over documents."""

    @staticmethod
    def summarize(counts: Counter[str]) -> dict[str, Any]:
        """Scores by name, from the summed counts."""


@dataclass
class Sample:
    """What a file holds about one document. Only `document` is ever handed to a resolver."""

    document: Document
    gold: list[list[Span]] | None = None
    """Character offsets of each entity's mentions, entities in the file's order."""
    gold_types: dict[Span, str] = field(default_factory=dict)
    judged: set[Span] | None = None
    """If set, the gold labels say what only these mentions refer to."""
    question: Question | None = None
    antecedents: list[int] | None = None
    """A response that is only a list: for each of the key's mentions, its antecedent's index."""
    kept: Any = None
    """What the reader keeps so that its writer can give the rest of the file back."""
    heads: dict[Span, Span] = field(default_factory=dict)
    """The head word of each mention for which the file declares one."""
    predicted: list[list[Span]] | None = None
    """A resolver's clusters, where a file holds them beside the gold ones."""
    unread_labels: str = ""
    """Why there is no `gold`, although the file seems to have labels."""
    has_text: bool = True
    """False for a response that can only be scored."""
    given_id: Any = None
    """The file's id for the document, if that is no string."""
    repeat_id: str | None = None
    """A new id, if an earlier document of the run has this one's."""
    row: Row | None = None
    """The row or object that holds the text, unless the text is the whole file."""
    whole: bool = False
    """Whether `rewrite` gives the row back with no `id`, `text` or `edits` added to it."""
    encoding: Encoding = UTF8
    asides: list[str] = field(default_factory=list)
    """Texts that come back beside the document and may hold names, such as speakers or authors."""

    @property
    def id(self) -> Any:
        """The id as the file gave it."""
        return self.document.id if self.given_id is None else self.given_id

    @property
    def annotated(self) -> Annotated:
        """The document as a writer gets it."""
        return Annotated.of(self.document)

    @property
    def distinct_id(self) -> str:
        """For formats in which no two documents may share an id."""
        return self.repeat_id or self.document.id


Item = Sample | Verbatim | SieveError
"""What a reader yields."""


class Changed(NamedTuple):
    """A document, and the changes to its text, in order."""

    sample: Sample
    changes: list[Change]
    asides: dict[str, str] | None = None
    """If names are being hidden, a new text for each of the sample's `asides`."""


@dataclass(frozen=True)
class Format:
    """A file format that can be read, written or both."""

    name: str
    description: str
    patterns: tuple[str, ...] = ()
    """Globs over lower-case file names. Where several match, the longest wins."""
    read: Callable[[Source], Iterable[Item]] | None = None
    """Yields an error in place of a bad document if it can go on to the next."""
    write: Callable[[Sample, Result], str] | None = None
    """Gets the sample with its document annotated."""
    annotated: bool = False
    """Whether files hold coreference labels."""
    reasons: bool = field(default=True, kw_only=True)
    """Whether `write` may need the links' reasons and rivals, which take time to work out."""
    recognize: Callable[[str], bool] | None = None
    """Claims a file whose name says nothing, given its first line."""
    companions: tuple[str, ...] = ()
    """Endings of files that stand beside one of these, and are no documents of their own."""
    opens: Callable[[Source], Iterable[Path]] | None = None
    """Lists the further files that reading one opens, so that no output replaces them."""
    prose: Callable[[str, ProseBuilder], None] | None = None
    """Finds the prose of a text in this markup. The format's name is then a `Document.markup`."""
    rewritable: bool = False
    """Whether the reader's items, written one after another, make up the file."""
    restore: Callable[[Iterable[Changed | Verbatim]], Iterator[bytes]] | None = None
    """Puts a file that is not text together from its items."""
    table: bool = False
    """Whether it has columns. In a folder, such a file is skipped if none is called `text`."""
    is_lines: Callable[[Source], bool] | None = None
    """Whether a file is JSON Lines, to whose objects `rewrite` adds its edits."""
