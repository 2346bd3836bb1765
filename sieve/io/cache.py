"""Keep annotations on disk, encrypted, by content and annotator version, within a bounded size."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha512
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sieve.data.document import Annotated, Document
from sieve.data.errors import SieveError
from sieve.io import sealing
from sieve.io.files import atomic
from sieve.io.sealing import Arrays

LIMIT = 1_000_000_000
SHORTEST = 300
"""Characters below which annotating again costs about as much as a file does."""
_FILLED = ("tokens", "sentence_starts", "tags", "heads", "deps", "trees", "spans")
_LABELS = ("labels", "candidate_labels")
_SPANS = ("tokens", "spans", "candidates")
_WORTH_KEEPING = 50_000
"""Bytes of new arrays that cost more to work out again than to store."""
_DIGEST = "[0-9a-f]" * 40


def cache_folder() -> Path:
    """`SIEVE_CACHE`, or `sieve` in the user's cache folder."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("SIEVE_CACHE") or Path(home) / "sieve")


class Entry(NamedTuple):
    """A file, and its AES key. Both follow from the text, and neither from the other."""

    path: Path
    key: bytes


def _sizes(_: Annotated) -> dict[Entry, int]:
    """Where a document's `kept` arrays are stored, and the bytes that are there."""
    return {}


def _size(arrays: Arrays) -> int:
    return sum(array.nbytes for array in list(arrays.values()))


class Cache:
    """An entry can be read only by someone who has its whole text. A damaged one is just a miss."""

    def __init__(self, folder: Path, limit: int = LIMIT) -> None:
        self.folder, self.limit = folder, limit
        self.storing = True
        self.for_one_document = False
        """Whether storing is to stop if a run turns out to have more."""
        self._room = 0
        with suppress(OSError):  # Version 0.1.0 left entries that anyone can read.
            for path in folder.glob(f"*{_DIGEST}.annotations*"):
                path.unlink(missing_ok=True)

    def entry(self, document: Document, annotator: str) -> Entry:
        """Where the annotations of this document belong."""
        given = [getattr(document, name) for name in _FILLED]
        described = ["sieve cache 3", annotator, document.text, document.turns, given]
        digest = sha512(json.dumps(described).encode()).digest()
        return Entry(self.folder / f"{digest[:20].hex()}.sealed", digest[32:])

    def get(self, entry: Entry, document: Document) -> Document | None:
        """The document with the stored annotations."""
        if not (stored := self._read(entry)):
            return None
        filled, arrays = stored
        for name in _SPANS:
            filled[name] = list(zip(*arrays.pop(name).reshape(-1, 2).T.tolist(), strict=True))
        for key, array in arrays.items():
            table, _, name = key.partition(" ")
            filled[table][name] = array
        return replace(document, **filled)

    def put(self, entry: Entry, document: Document) -> None:
        """Store the annotations, if they fit and the folder can be written."""
        if not self.storing:
            return
        filled = {name: getattr(document, name) for name in (*_FILLED, *_SPANS)}
        arrays = {n: np.fromiter(chain.from_iterable(filled.pop(n)), np.int64) for n in _SPANS}
        for table in _LABELS:
            labels = getattr(document, table)
            filled[table] = {k: v for k, v in labels.items() if not isinstance(v, np.ndarray)}
            arrays |= {f"{table} {k}": v for k, v in labels.items() if k not in filled[table]}
        self._write(entry, filled, arrays)

    def recall(self, entry: Entry, document: Annotated) -> None:
        """Give the entry's document what earlier runs have `kept`, and let `keep` add to it."""
        digest = sha512(b"kept" + entry.key).digest()
        own = Entry(entry.path.with_name(f"{digest[:20].hex()}.sealed"), digest[32:])
        if stored := self._read(own):
            document.kept.update(stored[1])
        document.shared(_sizes)[own] = _size(document.kept)

    def keep(self, document: Annotated) -> None:
        """Store what runs have `kept` with a document of `recall`, if it has grown enough."""
        sizes = document.shared(_sizes)
        for entry, before in sizes.items() if self.storing else ():
            if (size := _size(document.kept)) > before * 1.02 + _WORTH_KEEPING:
                sizes[entry] = size
                self._write(entry, None, dict(document.kept))

    def _read(self, entry: Entry) -> tuple[Any, Arrays] | None:
        try:
            with entry.path.open("rb") as stream:
                stored = sealing.read(stream, entry.key)
            os.utime(entry.path)
        except (OSError, ValueError):
            return None
        return stored

    def _write(self, entry: Entry, data: Any, arrays: Arrays) -> None:
        if _size(arrays) > self.limit * 0.8 or any(a.dtype.kind in "OV" for a in arrays.values()):
            return
        with suppress(OSError, SieveError):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with atomic(entry.path, mode=0o600) as stream:
                sealing.write(stream, entry.key, data, arrays)
                self._room -= stream.tell()
            if self._room < 0:
                self._trim()

    def _trim(self) -> None:
        """Delete the entries used longest ago, leaving room so as not to look again soon."""
        entries = [(path.stat(), path) for path in self.folder.glob(f"*{_DIGEST}.sealed*")]
        total = sum(status.st_size for status, _ in entries)
        for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
            if total <= self.limit * 0.9:
                break
            path.unlink(missing_ok=True)
            total -= status.st_size
        self._room = self.limit // 20
