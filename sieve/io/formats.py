"""What a file format plugin reads from and hands back."""

import bz2
import codecs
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

from sieve.data.document import Annotated, Document, Span
from sieve.data.errors import SieveError, at
from sieve.data.result import Result
from sieve.io import limits
from sieve.io.decoding import decode

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_BLOCK = 1 << 24
_UTF16 = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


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

    def companion(self, ending: str) -> "Source":
        """The file beside this one with another ending, in either case, compressed or not."""
        paths = [
            self.path.parent / (self.name.stem + cased + packed)
            for packed in ("", *_OPENERS)
            for cased in (ending, ending.upper())
        ]
        return Source(next(filter(Path.is_file, paths), paths[0]))

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        """The file's bytes, decompressed."""
        try:
            if self.is_stdin:
                yield sys.stdin.buffer
            else:
                with _OPENERS.get(self.path.suffix.lower(), open)(self.path, "rb") as stream:
                    yield stream
        except EOFError:
            raise at(self, None, "the compressed file is cut short") from None
        except (OSError, lzma.LZMAError, zlib.error) as error:
            raise at(self, None, getattr(error, "strerror", None) or str(error)) from None

    def first_line(self) -> str:
        """The first that isn't blank, as far as one read gives it, which is not used up."""
        with self.open() as stream:
            start: bytes = stream.peek(4000)  # type: ignore[attr-defined]
        lines = start.replace(b"\0", b"").decode("utf-8-sig", "ignore").strip().splitlines()
        return lines[0].rstrip() if lines else ""

    def text(self) -> str:
        """The whole text, with its line ends untouched."""
        with self.open() as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise at(self, None, f"larger than the limit of {limits.FILE_BYTES:,} bytes")
        return decode(data, self)

    def lines(self, separate: bool = False) -> Iterator[tuple[int, str]]:
        """Numbered lines without their ends. A damaged file gives its whole lines, then raises.

        Lines that are `separate` documents may come from anywhere, and are decoded one by one.
        """
        number = 0
        for block in self._blocks():
            alone = separate and not block.startswith(_UTF16)
            for data in block.splitlines(keepends=True) if alone else [block]:
                text = decode(data, f"{self}:{number + 1}" if alone else self)
                text = text.replace("\r\n", "\n").replace("\r", "\n")
                for line in text.removesuffix("\n").split("\n") if text else ():
                    number += 1
                    yield number, line

    def _blocks(self) -> Iterator[bytes]:
        """Runs of whole lines. A last line without an end comes alone, as it may be cut short."""
        data = bytearray()
        try:
            with self.open() as stream:
                while chunk := stream.read1(1 << 16):  # type: ignore[attr-defined]
                    data += chunk
                    if len(data) <= _BLOCK:
                        continue
                    if data.startswith(_UTF16):
                        data.clear()
                        cause = f"larger than the limit of {_BLOCK >> 20} MB for lines in UTF-16"
                        raise at(self, None, f"{cause}; save it as UTF-8")
                    if b"\n" in chunk:
                        yield _take_lines(data)
                    elif len(data) > limits.FILE_BYTES:
                        cause = f"a line is longer than the limit of {limits.FILE_BYTES:,} bytes"
                        raise at(self, None, cause)
        except SieveError:
            yield _take_lines(data)
            raise
        if not data.startswith(_UTF16):
            yield _take_lines(data)
        yield bytes(data)


def _take_lines(data: bytearray) -> bytes:
    """Remove the whole lines from the start of `data`, and return them."""
    newline = b"\n\0" if data.startswith(codecs.BOM_UTF16_LE) else b"\n"
    lines, end, rest = bytes(data).rpartition(newline)
    data[:] = rest
    return lines + end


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
    opens: Callable[[Source], Iterable[Path]] | None = None
    """Lists the further files that reading one opens, so that no output replaces them."""
