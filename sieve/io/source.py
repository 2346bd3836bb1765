"""A file's bytes, text and lines."""

import bz2
import codecs
import gzip
import lzma
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from sieve.data.errors import SieveError, at
from sieve.io import limits
from sieve.io.buffer import Buffer
from sieve.io.decoding import Encoding, decoded
from sieve.io.rows import USUAL, Fields

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_BLOCK = 1 << 24
_UTF16 = codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE


@dataclass(frozen=True)
class Source:
    """A file, compressed or not, or standard input if the path is `-`."""

    path: Path
    fields: Fields = USUAL

    def __str__(self) -> str:
        return "stdin" if self.is_stdin else str(self.path)

    @property
    def is_stdin(self) -> bool:
        return str(self.path) == "-"

    @property
    def can_peek(self) -> bool:
        """Whether `first_line` leaves it whole, as it would not a named pipe."""
        return self.is_stdin or self.path.is_file()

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

    def seekable(self) -> AbstractContextManager[IO[bytes]]:
        """The same, for a reader that moves about. A pipe or a compressed file is read whole."""
        plain = self.path.is_file() and self.path.suffix.lower() not in _OPENERS
        return self.open() if plain else BytesIO(self.data())

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """Put the file's name before an error that lacks it."""
        try:
            yield
        except SieveError as error:
            if str(error).startswith(f"{self}:"):
                raise
            raise type(error)(f"{self}: {error}") from None

    def first_line(self) -> str:
        """The first that isn't blank, as far as one read gives it, which is not used up.

        An XML declaration says little, so the next line is joined to it.
        """
        with self.open() as stream:
            start: bytes = stream.peek(4000)  # type: ignore[attr-defined]
        text = start.replace(b"\0", b"").decode("utf-8-sig", "ignore")
        lines = [line.strip() for line in text.strip().splitlines() if line.strip()]
        return " ".join(lines[: 2 if lines and lines[0].startswith("<?xml") else 1])

    def data(self) -> bytes:
        """All the bytes."""
        with self.open() as stream:
            data = stream.read(limits.FILE_BYTES + 1)
        if len(data) > limits.FILE_BYTES:
            raise at(self, None, f"larger than the limit of {limits.FILE_BYTES:,} bytes")
        return data

    def text(self) -> str:
        """The whole text, with its line ends untouched."""
        return self.decoded()[0]

    def decoded(self) -> tuple[str, Encoding]:
        """The whole text, and how it was saved."""
        return decoded(self.data(), self)

    def buffer(self, cut: bytes = b"\n") -> Buffer:
        """The text, to be read in blocks that end with `cut`, a character of ASCII."""
        return Buffer(decoded(block, self) for block in self._blocks(cut))

    def lines(self, separate: bool = False) -> Iterator[tuple[int, str]]:
        """Numbered lines without their ends. A damaged file gives its whole lines, then raises.

        Lines that are `separate` documents may come from anywhere, and are decoded one by one.
        """
        for number, line, _ in self.written_lines(separate):
            yield number, line.rstrip("\r\n")

    def written_lines(self, separate: bool = False) -> Iterator[tuple[int, str, Encoding]]:
        """The same with their ends and encodings."""
        number = 0
        for block in self._blocks():
            alone = separate and not block.startswith(_UTF16)
            for data in block.splitlines(keepends=True) if alone else [block]:
                text, encoding = decoded(data, f"{self}:{number + 1}" if alone else self)
                for line in _LINE.findall(text):
                    number += 1
                    yield number, line, encoding

    def _blocks(self, cut: bytes = b"\n") -> Iterator[bytes]:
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
                    if cut in chunk:
                        yield _take_lines(data, cut)
                    elif len(data) > limits.FILE_BYTES:
                        cause = f"a line is longer than the limit of {limits.FILE_BYTES:,} bytes"
                        raise at(self, None, cause)
        except SieveError:
            yield _take_lines(data, cut)
            raise
        if not data.startswith(_UTF16):
            yield _take_lines(data, cut)
        yield bytes(data)


def _take_lines(data: bytearray, cut: bytes) -> bytes:
    """Remove the whole lines from the start of `data`, and return them."""
    newline = cut + b"\0" if data.startswith(codecs.BOM_UTF16_LE) else cut
    lines, end, rest = bytes(data).rpartition(newline)
    data[:] = rest
    return lines + end


def compressing(stream: IO[bytes], name: Path) -> AbstractContextManager[IO[bytes]]:
    """The stream, behind the compression that the name's ending asks for."""
    if name.suffix.lower() == ".gz":
        return gzip.GzipFile("", "wb", fileobj=stream, mtime=0)  # type: ignore[return-value]
    opener = _OPENERS.get(name.suffix.lower())
    return opener(stream, "wb") if opener else nullcontext(stream)
