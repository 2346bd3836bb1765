"""Run a job over files, to wherever the options say, with a progress bar."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sieve.batch import restoring, writing
from sieve.batch.changes import Restore
from sieve.batch.inputs import File, paths_read
from sieve.batch.jobs import Job
from sieve.batch.processes import Output
from sieve.cli import outputs
from sieve.data.errors import SieveError, at
from sieve.io.files import locked
from sieve.reports.terminal import complain, console
from sieve.resolver import Resolver
from sieve.ruleset import tally


@contextmanager
def listener(total: int | None, bar: bool) -> Iterator[writing.Listener]:
    """Reports each document's error, and with `bar` counts the documents."""

    def report(output: Output) -> None:
        if isinstance(output, SieveError):
            complain(output)

    if not bar:
        yield report
        return
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = "Documents", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    with Progress(
        *columns, console=console(stderr=True), transient=True, redirect_stdout=False
    ) as shown:
        task = shown.add_task("", total=total)

        def advance(output: Output) -> None:
            report(output)
            shown.advance(task)

        yield advance


def _restore(
    job: Restore, files: Sequence[File], output: Path | None, jobs: int, listen: writing.Listener
) -> writing.Progress:
    read, registry = outputs.read_by(files, job.resolver), job.resolver.registry
    folder = output if files[0].target != output else None
    if folder:
        outputs.prepare_folder(folder, files, job.resolver)
    with outputs.claimed(job.key, read, registry):
        if not output:
            return restoring.to_targets(job, files, jobs, listen, writing.Progress())
        if folder:
            with locked(folder / ".lock", folder):
                return restoring.resumably(job, files, folder / ".changes", jobs, listen)
        with outputs.claimed(output, read, registry):
            return restoring.resumably(job, files, output, jobs, listen)


def limit_cache(resolver: Resolver, keep: bool, distributed: bool = False) -> None:
    """Many documents are cached only with `keep`."""
    if resolver.cache and not keep:
        resolver.cache.storing, resolver.cache.for_one_document = False, not distributed


def run(
    job: Job,
    files: Sequence[File],
    output: Path | None,
    jobs: int,
    scheduler: str | None,
    ending: str,
    keep: bool,
) -> int:
    """The exit status: 1 if any document failed."""
    resolver = job.resolver
    limit_cache(resolver, keep, bool(scheduler))
    total = (
        len(files) if all(resolver.registry.formats[file.format].prose for file in files) else None
    )
    bar = sys.stderr.isatty() and (bool(output) or not sys.stdout.isatty())
    with listener(total, bar) as listen:
        if scheduler:
            from sieve.batch.scheduler import run as distribute

            if not output:
                raise SieveError("--scheduler needs --output, a folder for the workers' shards")
            inputs = paths_read(files, resolver.registry)
            homes = {path.resolve().parent for path in inputs}
            for folder in output, job.key if isinstance(job, Restore) else None:
                if folder and folder.resolve() in homes:
                    raise at(folder, None, "holds inputs; choose another folder")
            outputs.prepare_folder(output, files, resolver)
            progress = distribute(job, files, output, ending, scheduler, listen)
        elif isinstance(job, Restore):
            progress = _restore(job, files, output, jobs, listen)
        elif output:
            with outputs.claimed(output, outputs.read_by(files, resolver), resolver.registry):
                progress = writing.to_file(job, files, output, jobs, listen)
        else:
            progress = writing.to_stream(
                job, files, sys.stdout.buffer, jobs, listen, writing.Progress()
            )
    if progress.done > len(progress.errors):
        tally.note(resolver.declared_names, progress.found)
    return status(progress)


def status(progress: writing.Progress) -> int:
    """1 if any document failed, with a count of them if there were several."""
    if progress.errors and progress.done > 1:
        complain(f"{len(progress.errors):,} of {progress.done:,} documents failed")
    return int(bool(progress.errors))
