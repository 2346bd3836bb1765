"""Pair each part of a file with the changes to it, which a killed run need not find again."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import tee
from pathlib import Path
from typing import Any, NamedTuple

from sieve.batch import inputs
from sieve.batch.inputs import File
from sieve.batch.jobs import Rewrite, changes_of
from sieve.batch.processes import Output, outputs
from sieve.batch.writing import Progress
from sieve.data.errors import SieveError
from sieve.data.prose import Change
from sieve.io.formats import Item, Sample
from sieve.io.rows import Verbatim


@dataclass
class Restore(Rewrite):
    """A rewrite that the main process puts together: files in their `source` format, or a key."""

    key: Path | None = None

    def output(self, sample: Sample) -> str:
        made, hidden = self.rewritten(sample)
        found = changes_of(made) if self.format == "source" else self.line(sample, made, hidden)
        key = {"id": sample.id, "key": made.key} if self.key else None
        return json.dumps({"made": found, "key": key, "asides": hidden}) + "\n"


class Entry(NamedTuple):
    """An item of a file. A document has its changes, its line of output, or an error."""

    file: File
    item: Item
    made: list[Change] | str | SieveError
    key: Any = None
    asides: dict[str, str] | None = None


def _entry(file: File, item: Item, line: str | bytes) -> Entry:
    found = json.loads(line)
    if "error" in found:
        return Entry(file, item, SieveError(found["error"]))
    made = found["made"]
    made = made if isinstance(made, str) else [Change(*change) for change in made]
    return Entry(file, item, made, found.get("key"), found.get("asides"))


def _sent(job: Restore, items: Iterable[tuple[File, Item]]) -> Iterator[Sample | SieveError]:
    for _, item in items:
        if isinstance(item, Sample) and job.format == "source":
            yield replace(item, row=None, kept=None)
        elif not isinstance(item, Verbatim):
            yield item


def entries(
    job: Restore,
    files: Sequence[File],
    processes: int,
    progress: Progress,
    noted: Iterator[bytes],
    note: Callable[[bytes, Output], None],
) -> Iterator[Entry]:
    """Everything in the files, in order.

    `note` gets a line for each document. `noted` has those that `progress` counts as done.
    """
    items = inputs.items(files, job.resolver.registry)
    left = progress.done
    while left:
        file, item = next(items)
        left -= not isinstance(item, Verbatim)
        yield (
            Entry(file, item, []) if isinstance(item, Verbatim) else _entry(file, item, next(noted))
        )
    ahead, behind = tee(items)
    with closing(outputs(job, job.cached(_sent(job, ahead), progress.done), processes)) as made:
        for file, item in behind:
            if isinstance(item, Verbatim):
                yield Entry(file, item, [])
                continue
            output = next(made)
            line = output if isinstance(output, str) else json.dumps({"error": str(output)}) + "\n"
            note(line.encode(), output)
            yield _entry(file, item, line)
