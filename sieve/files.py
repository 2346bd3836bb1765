"""Reading text and writing files safely."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from uuid import uuid4

from sieve.errors import at


def decode(data: bytes, place: object) -> str:
    """Turn the bytes of a text file into a string; `place` names the file in an error."""
    from charset_normalizer import from_bytes

    if data.startswith(b"%PDF-"):
        raise at(place, None, "a PDF file; extract its text first, with pdftotext for instance")
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None or "\0" in str(match):
        raise at(place, None, "a binary file, or text that is not UTF-8, UTF-16 or Windows-1252")
    return str(match)


def refuse_overwriting(output: Path, inputs: Iterable[Path]) -> None:
    """Raise if `output` is one of the inputs, under any name."""
    if output.exists() and any(path.exists() and output.samefile(path) for path in inputs):
        raise at(output, None, "is an input too; choose another output")


def is_special(path: Path) -> bool:
    """Whether it is a device or a pipe, which is written to and never replaced."""
    return path.exists() and not path.is_file()


@contextmanager
def reported(path: Path) -> Iterator[None]:
    """Turn a failure to write into an error that names the file."""
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise at(path, None, error.strerror or str(error)) from None


def publish(partial: Path, path: Path) -> None:
    """Put a finished file in its place, with the permissions of the one that it replaces."""
    if path.exists():
        shutil.copymode(path, partial)
    partial.replace(path)


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    with reported(path):
        if is_special(path):
            with path.open("wb") as stream:
                yield stream
            return
        path = path.resolve()
        partial = path.with_name(f".{path.name}.{uuid4().hex[:8]}.partial")
        try:
            with partial.open("wb") as stream:
                yield stream
            publish(partial, path)
        finally:
            partial.unlink(missing_ok=True)
