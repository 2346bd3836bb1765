"""Reading text and writing files safely."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sieve.errors import at


def decode(data: bytes, place: object) -> str:
    """Turn the bytes of a text file into a string; `place` names the file in an error."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise at(place, None, "not text in UTF-8, UTF-16 or Windows-1252")
    return str(match)


def read_text(path: Path) -> str:
    """A file's text, with its line ends untouched."""
    try:
        return decode(path.read_bytes(), path)
    except OSError as error:
        raise at(path, None, error.strerror or str(error)) from None


@contextmanager
def atomic(path: Path) -> Iterator[BinaryIO]:
    """Write a file that appears whole or not at all."""
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as stream:
            yield stream
        partial.replace(path)
    except OSError as error:
        raise at(path, None, error.strerror or str(error)) from None
    finally:
        partial.unlink(missing_ok=True)
