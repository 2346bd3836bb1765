"""Write a job's output. A file appears only when it is whole, and a killed run resumes."""

import json
import os
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, fields
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import BinaryIO, NamedTuple

from sieve.batch import inputs
from sieve.batch.inputs import File
from sieve.batch.jobs import Job
from sieve.batch.processes import Output, outputs
from sieve.data.errors import SieveError
from sieve.io.files import atomic, is_special, open_partial, reported
from sieve.ruleset import tally

SAVE_EVERY = 0.5
"""Seconds of work that a kill can cost."""
Listener = Callable[[Output], None]


@dataclass
class Progress:
    """How many documents are behind us, how many bytes they made, and which failed."""

    fingerprint: str = ""
    done: int = 0
    size: int = 0
    errors: list[str] = field(default_factory=list)
    found: set[str] = field(default_factory=set)
    """The declared names that have matched."""

    def count(self, output: Output) -> None:
        """One more document is done."""
        self.done += 1
        if isinstance(output, SieveError):
            self.errors.append(str(output))

    def write(self, path: Path, like: Path) -> None:
        """It quotes the texts, so it gets the permissions of their output."""
        with atomic(path, like) as stream:
            stream.write(json.dumps(vars(self), default=sorted).encode())

    @classmethod
    def read(cls, path: Path, fingerprint: str) -> "Progress | None":
        """What the same run wrote there, if it did."""
        try:
            progress = cls(**json.loads(path.read_bytes()))
            progress.found = set(progress.found)
        except (OSError, ValueError, TypeError):
            return None
        return progress if progress.fingerprint == fingerprint else None


def _states(paths: Iterable[Path]) -> list[object]:
    return [
        (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
        if path.is_file()
        else path.exists() and time.time_ns()  # A pipe can't be read again.
        for path in paths
    ]


def fingerprints(job: Job, groups: Iterable[Sequence[File]]) -> Iterator[str]:
    """For each group of inputs; it changes with them, the options, the ruleset and the plugins."""
    resolver = job.resolver
    options = [repr(getattr(job, f.name)) for f in fields(job) if f.name != "resolver"]
    used = _states([*resolver.ruleset.files(), *resolver.registry.files()])
    common = json.dumps(
        [options, used, resolver.ruleset.written.passes, resolver.annotator.version()]
    )
    for files in groups:
        piped = any(file.source.is_stdin for file in files) and time.time_ns()
        read = _states(inputs.paths_read(files, resolver.registry))
        each = [(f.format, f.source.fields, str(f.target), f.repeat_ids) for f in files]
        described = json.dumps([read, piped, each])
        yield sha256((common + described).encode()).hexdigest()


def to_stream(
    job: Job,
    files: Sequence[File],
    stream: BinaryIO,
    processes: int,
    listen: Listener,
    progress: Progress,
    save: Callable[[], None] = lambda: None,
) -> Progress:
    """Write the documents after those that `progress` counts as done."""
    read = inputs.read(files, job.resolver.registry, job.needs_labels)
    items = job.cached(islice(read, progress.done, None), progress.done)
    if not progress.done:
        stream.write(job.header.encode())
    with tally.kept(tally.Tally(found=progress.found)):
        for output in outputs(job, items, processes):
            if isinstance(output, str):
                stream.write(output.encode(errors="replace"))
                stream.flush()
            progress.count(output)
            listen(output)
            save()
    stream.write(job.footer.encode())
    stream.flush()
    return progress


class Journal(NamedTuple):
    """A hidden file of unfinished work, open after what `progress` counts as done."""

    partial: Path
    stream: BinaryIO
    progress: Progress
    save: Callable[[], None]
    """To be called after each document."""


@contextmanager
def journal(
    job: Job, files: Sequence[File], path: Path, listen: Listener, mode: int | None = None
) -> Iterator[Journal]:
    """Take up the same run's work beside `path`, or start afresh."""
    partial, notes = (path.with_name(f".{path.name}.{end}") for end in ("partial", "progress"))
    progress, saved = _resumed(notes, partial, next(fingerprints(job, [files]))), time.monotonic()
    for error in progress.errors:
        listen(SieveError(error))

    def save() -> None:
        nonlocal saved
        if time.monotonic() - saved > SAVE_EVERY:
            stream.flush()
            os.fsync(stream.fileno())
            progress.size, saved = stream.tell(), time.monotonic()
            progress.write(notes, like=partial)

    with reported(path):
        if not progress.done:
            notes.unlink(missing_ok=True)
            partial.unlink(missing_ok=True)
        with open_partial(partial, path, mode) as stream:
            stream.truncate(progress.size)
            stream.seek(progress.size)
            yield Journal(partial, stream, progress, save)
            os.fsync(stream.fileno())
        notes.unlink(missing_ok=True)


def to_file(
    job: Job, files: Sequence[File], path: Path, processes: int, listen: Listener
) -> Progress:
    """Write to a hidden file beside `path`, with a journal from which the same run goes on."""
    if is_special(path):
        with atomic(path) as stream:
            return to_stream(job, files, stream, processes, listen, Progress())
    path = path.resolve()
    with journal(job, files, path, listen) as (partial, stream, progress, save):
        to_stream(job, files, stream, processes, listen, progress, save)
    with reported(path):
        if progress.errors and len(progress.errors) == progress.done:
            partial.unlink()  # Nothing worked, so an earlier output is worth more.
        else:
            open_partial(partial, path).close()  # The target's mode may have changed meanwhile.
            partial.replace(path)
    return progress


def _resumed(journal: Path, partial: Path, wanted: str) -> Progress:
    progress = Progress.read(journal, wanted)
    whole = progress and partial.is_file() and progress.size <= partial.stat().st_size
    return progress if progress and whole else Progress(wanted)
