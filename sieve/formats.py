"""What a file format plugin reads from and hands back."""

import bz2
import gzip
import lzma
import sys
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, Protocol

from sieve import limits
from sieve.document import Document, Span
from sieve.errors import SieveError, at
from sieve.files import decode
from sieve.result import Result

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK = 1 << 24


@dataclass(frozen=True)
class Source:
    """A file, compressed or not, or standard input if the path is `-`."""

    path: Path

    def __str__(self) -> str:
        return "stdin" if self.is_stdin else str(self.path)

    @property
    def is_stdin(self) -> bool:
        return str(self.path) == "-"

    @property
    def name(self) -> Path:
        """The file's name, less any ending that says how it is compressed."""
        name = Path(str(self))
        return Path(name.stem if name.suffix.lower() in _OPENERS else name.name)

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, decompressed."""
        try:
            if self.is_stdin:
                yield sys.stdin.buffer
            else:
                with _OPENERS.get(self.path.suffix.lower(), open)(self.path, "rb") as stream:
                    yield stream
        except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
            raise at(self, None, getattr(error, "strerror", None) or str(error)) from None

    def first_line(self) -> str:
        """As much of it as one read gives, which is not used up."""
        with self.open() as stream:
            start: bytes = stream.peek(4000)  # type: ignore[attr-defined]
        return start.partition(b"\n")[0].decode("utf-8-sig", "replace").rstrip()

    def text(self) -> str:
        """The whole text, with its line ends untouched."""
        with self.open() as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise at(self, None, f"larger than the limit of {limits.FILE_BYTES:,} bytes")
        return decode(data, self)

    def lines(self) -> Iterator[tuple[int, str]]:
        """Numbered lines without their ends, read a block at a time."""
        number = 0
        with self.open() as stream:
            while block := stream.read(_BLOCK) + stream.readline(limits.FILE_BYTES):
                text = decode(block, self).replace("\r\n", "\n").replace("\r", "\n")
                for line in text.removesuffix("\n").split("\n"):
                    number += 1
                    yield number, line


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


@dataclass(frozen=True)
class Format:
    """A file format that can be read, written or both."""

    name: str
    description: str
    patterns: tuple[str, ...] = ()
    """Globs over lower-case file names. Where several match, the longest wins."""
    read: Callable[[Source], Iterable[Sample | SieveError]] | None = None
    """Yields an error in place of a bad document if it can go on to the next."""
    write: Callable[[Sample, Result], str] | None = None
    """Gets the sample with its document annotated."""
    annotated: bool = False
    """Whether files hold coreference labels."""
    recognize: Callable[[str], bool] | None = None
    """Claims a file whose name says nothing, given its first line."""
    companions: tuple[str, ...] = ()
    """Endings of files that stand beside one of these, and are no documents of their own."""
