"""Keep annotations on disk, by content and annotator version, within a bounded size."""

import json
import os
from contextlib import suppress
from dataclasses import fields, replace
from hashlib import sha256
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from sieve.document import Document
from sieve.errors import SieveError
from sieve.files import atomic

LIMIT = 1_000_000_000
SHORTEST = 300
"""Characters below which annotating again costs about as much as a file does."""
_FILLED = ("tokens", "sentence_starts", "tags", "heads", "deps", "trees", "spans")


def default_folder() -> Path:
    """`SIEVE_CACHE`, or `sieve` in the user's cache folder."""
    home = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
    return Path(os.environ.get("SIEVE_CACHE") or Path(home) / "sieve")


class Cache:
    """An entry holds offsets, tags and vectors, not the text. A damaged one is just a miss."""

    def __init__(self, folder: Path, limit: int = LIMIT) -> None:
        self.folder, self.limit = folder, limit
        self._room = 0

    def path(self, document: Document, annotator: str) -> Path:
        """Where the annotations of this document belong."""
        given = [getattr(document, f.name) for f in fields(document) if f.name in _FILLED]
        digest = sha256(json.dumps([annotator, document.text, document.turns, given]).encode())
        return self.folder / f"{digest.hexdigest()[:40]}.annotations"

    def get(self, path: Path, document: Document) -> Document | None:
        """The document with the stored annotations."""
        try:
            with np.load(path, allow_pickle=False) as stored:
                labels = dict(stored)
            filled = json.loads(labels.pop("").tobytes())
            os.utime(path)
        except (OSError, ValueError, KeyError, EOFError, BadZipFile):
            return None
        for name in ("tokens", "spans"):
            filled[name] = list(map(tuple, filled[name]))
        return replace(document, **filled | {"labels": labels | filled["labels"]})

    def put(self, path: Path, document: Document) -> None:
        """Store the annotations, if the folder can be written."""
        arrays = {k: v for k, v in document.labels.items() if isinstance(v, np.ndarray)}
        filled = {name: getattr(document, name) for name in _FILLED}
        filled["labels"] = {k: v for k, v in document.labels.items() if k not in arrays}
        arrays[""] = np.frombuffer(json.dumps(filled).encode(), np.uint8)
        with suppress(OSError, SieveError):
            self.folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with atomic(path) as stream:
                np.savez(stream, **arrays)  # type: ignore[arg-type]
                self._room -= stream.tell()
            if self._room < 0:
                self._trim()

    def _trim(self) -> None:
        """Delete the entries used longest ago, leaving room so as not to look again soon."""
        entries = [(path.stat(), path) for path in self.folder.glob("*.annotations")]
        total = sum(status.st_size for status, _ in entries)
        for status, path in sorted(entries, key=lambda entry: entry[0].st_mtime):
            if total <= self.limit * 0.9:
                break
            path.unlink(missing_ok=True)
            total -= status.st_size
        self._room = self.limit // 20
