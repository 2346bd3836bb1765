"""Pair each part of a file with the changes to it, which a killed run need not find again."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import tee
from typing import Any, NamedTuple

from sieve.batch import inputs
from sieve.batch.inputs import File
from sieve.batch.jobs import Job, changes_of
from sieve.batch.processes import Output, outputs
from sieve.batch.writing import Progress
from sieve.data.errors import SieveError
from sieve.data.prose import Change
from sieve.io.formats import Item, Sample
from sieve.io.rows import Verbatim


@dataclass
class Restore(Job):
    """Finds a document's changes, for its format to put them into the file."""

    options: dict[str, Any]

    @property
    def redacts(self) -> bool:
        """Whether names are being hidden, so that a text that fails must not come back."""
        return self.options.get("style") == "placeholders"

    def output(self, sample: Sample) -> str:
        return json.dumps(changes_of(self.resolver.rewrite(sample.document, **self.options))) + "\n"


class Entry(NamedTuple):
    """An item of a file. A document has its changes, or the error that it gave."""

    file: File
    item: Item
    changes: list[Change] | SieveError


def _entry(file: File, item: Item, line: str | bytes) -> Entry:
    found = json.loads(line)
    if isinstance(found, str):
        return Entry(file, item, SieveError(found))
    return Entry(file, item, [Change(*change) for change in found])


def _sent(items: Iterable[tuple[File, Item]]) -> Iterator[Sample | SieveError]:
    for _, item in items:
        if not isinstance(item, Verbatim):
            yield replace(item, row=None, kept=None) if isinstance(item, Sample) else item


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
        yield _entry(file, item, "[]" if isinstance(item, Verbatim) else next(noted))
    ahead, behind = tee(items)
    sent = job.cached(_sent(ahead), progress.done)
    with closing(outputs(job, sent, processes)) as made:
        for file, item in behind:
            line = "[]"
            if not isinstance(item, Verbatim):
                output = next(made)
                line = output if isinstance(output, str) else json.dumps(str(output)) + "\n"
                note(line.encode(), output)
            yield _entry(file, item, line)
