"""A model's file: gzipped JSON, with the name and the version of its format."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sieve.data.errors import SieveError, at
from sieve.io import limits
from sieve.io.files import atomic


def write_model(path: Path, format: str, version: int, data: dict[str, Any]) -> None:
    """Write atomically; the same model always gives the same bytes."""
    written = json.dumps({"format": format, "version": version} | data, separators=(",", ":"))
    with atomic(path) as stream:
        stream.write(gzip.compress(written.encode(), mtime=0))


@contextmanager
def read_model(path: Path, format: str, version: int) -> Iterator[Any]:
    """The data. A file from a later release is refused, as is one that fails while it is used."""
    try:
        with gzip.open(path) as stream:
            data = json.loads(stream.read(limits.MODEL_BYTES))
        if data["format"] != format:
            raise ValueError(f"its format is {data['format']!r}")
        if data["version"] != version:
            raise at(path, None, f"a model of version {data['version']!r}; upgrade Sieve")
        yield data
    except FileNotFoundError:
        raise at(path, None, "no such model; make it with `sieve train`") from None
    except (OSError, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        raise damaged(path, error) from None


def damaged(path: Path | None, error: object) -> SieveError:
    return at(path, None, f"damaged, or not a Sieve model ({error})")
