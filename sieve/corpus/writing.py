"""Write a job's output. A file appears only when it is whole, and a killed run resumes."""

import json
import os
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field, fields
from hashlib import sha256
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from sieve.corpus import inputs
from sieve.corpus.inputs import File
from sieve.corpus.jobs import Job
from sieve.corpus.processes import Output, outputs
from sieve.errors import SieveError
from sieve.files import atomic, is_special, publish, reported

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


def fingerprint(job: Job, files: Sequence[File]) -> str:
    """Changes with the job's options, its ruleset and its input files."""
    options = [repr(getattr(job, f.name)) for f in fields(job) if f.name != "resolver"]
    paths = [*job.resolver.ruleset.files(), *(file.source.path for file in files)]
    states = [
        (str(path.resolve()), path.stat().st_size, path.stat().st_mtime_ns)
        if path.is_file()
        else time.time_ns()  # A pipe can't be read again.
        for path in paths
    ]
    described = [options, states, job.resolver.ruleset.passes, [file.format for file in files]]
    return sha256(json.dumps(described).encode()).hexdigest()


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
    items = islice(inputs.read(files, job.resolver.registry), progress.done, None)
    if not progress.done:
        stream.write(job.header.encode())
    for output in outputs(job, items, processes):
        if isinstance(output, SieveError):
            progress.errors.append(str(output))
        else:
            stream.write(output.encode(errors="replace"))
            stream.flush()
        progress.done += 1
        listen(output)
        save()
    stream.write(job.footer.encode())
    stream.flush()
    return progress


def to_file(
    job: Job, files: Sequence[File], path: Path, processes: int, listen: Listener
) -> Progress:
    """Write to a hidden file beside `path`, with a journal from which the same run goes on."""
    if is_special(path):
        with atomic(path) as stream:
            return to_stream(job, files, stream, processes, listen, Progress())
    path = path.resolve()
    partial, journal = (path.with_name(f".{path.name}.{end}") for end in ("partial", "progress"))
    progress, saved = _resumed(journal, partial, fingerprint(job, files)), time.monotonic()
    for error in progress.errors:
        listen(SieveError(error))

    def save() -> None:
        nonlocal saved
        if time.monotonic() - saved > SAVE_EVERY:
            os.fsync(stream.fileno())
            progress.size, saved = stream.tell(), time.monotonic()
            with atomic(journal) as notes:
                notes.write(json.dumps(asdict(progress)).encode())

    with reported(path):
        if not progress.done:
            journal.unlink(missing_ok=True)
        with partial.open("ab") as stream:
            stream.truncate(progress.size)
            stream.seek(progress.size)
            to_stream(job, files, stream, processes, listen, progress, save)
        journal.unlink(missing_ok=True)
        if progress.errors and len(progress.errors) == progress.done:
            partial.unlink()  # Nothing worked, so an earlier output is worth more.
        else:
            publish(partial, path)
    return progress


def _resumed(journal: Path, partial: Path, wanted: str) -> Progress:
    try:
        progress = Progress(**json.loads(journal.read_bytes()))
        if progress.fingerprint == wanted and progress.size <= partial.stat().st_size:
            return progress
    except (OSError, ValueError, TypeError):
        pass
    return Progress(wanted)
