"""Keep annotations on disk, encrypted, by content and annotator version, within a bounded size."""

import json
import os
from contextlib import suppress
from dataclasses import replace
from hashlib import sha512
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sieve.data.document import Document
from sieve.data.errors import SieveError
from sieve.io.files import atomic

LIMIT = 1_000_000_000
SHORTEST = 300
"""Characters below which annotating again costs about as much as a file does."""
_FILLED = ("tokens", "sentence_starts", "tags", "heads", "deps", "trees", "spans")
_LABELS = ("labels", "candidate_labels")
_NONCE = 12
_DIGEST = "[0-9a-f]" * 40


def cache_folder() -> Path:
    """`SIEVE_CACHE`, or `sieve` in the user's cache folder."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("SIEVE_CACHE") or Path(home) / "sieve")


class Entry(NamedTuple):
    """A file, and its AES key. Both follow from the text, and neither from the other."""

    path: Path
    key: bytes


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
        described = ["sieve cache 2", annotator, document.text, document.turns, given]
        digest = sha512(json.dumps(described).encode()).digest()
        return Entry(self.folder / f"{digest[:20].hex()}.sealed", digest[32:])

    def get(self, entry: Entry, document: Document) -> Document | None:
        """The document with the stored annotations."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            data = entry.path.read_bytes()
            data = AESGCM(entry.key).decrypt(data[:_NONCE], data[_NONCE:], None)
            os.utime(entry.path)
        except (OSError, ValueError, InvalidTag):
            return None
        with np.load(BytesIO(data), allow_pickle=False) as stored:
            arrays = dict(stored)
        filled = json.loads(arrays.pop("").tobytes())
        for name in ("tokens", "spans", "candidates"):
            filled[name] = list(map(tuple, filled[name]))
        for key, array in arrays.items():
            table, _, name = key.partition(" ")
            filled[table][name] = array
        return replace(document, **filled)

    def put(self, entry: Entry, document: Document) -> None:
        """Store the annotations, if they fit and the folder can be written."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        if not self.storing:
            return
        filled = {name: getattr(document, name) for name in (*_FILLED, "candidates")}
        arrays: dict[str, Any] = {}
        for table in _LABELS:
            labels = getattr(document, table)
            filled[table] = {k: v for k, v in labels.items() if not isinstance(v, np.ndarray)}
            arrays |= {f"{table} {k}": v for k, v in labels.items() if k not in filled[table]}
        arrays[""] = np.frombuffer(json.dumps(filled).encode(), np.uint8)
        packed, nonce = BytesIO(), os.urandom(_NONCE)
        np.savez(packed, **arrays)
        if packed.tell() > self.limit * 0.9:
            return
        with suppress(OSError, SieveError):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with atomic(entry.path, mode=0o600) as stream:
                stream.write(nonce)
                stream.write(AESGCM(entry.key).encrypt(nonce, packed.getvalue(), None))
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
