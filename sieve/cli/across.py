"""`entities --across`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from sieve.batch import gathering
from sieve.batch.inputs import File
from sieve.batch.listings import rendered
from sieve.batch.writing import Progress
from sieve.cli import outputs, running, shared
from sieve.data.errors import SieveError
from sieve.data.result import Result
from sieve.io.files import atomic
from sieve.reports import collection
from sieve.resolver import Resolver


@dataclass
class Wanted:
    """What is to be listed, and how."""

    format: str
    min_mentions: int
    min_confidence: float
    top: int
    explain: Sequence[str]


def run(
    resolver: Resolver, files: Sequence[File], wanted: Wanted, output: Path | None, jobs: int
) -> int:
    """The exit status: 1 if any document failed. The others are merged all the same."""
    progress = Progress()

    def results() -> Iterator[Result]:
        with running.listener(None, sys.stderr.isatty()) as listen:
            for each in gathering.results(resolver, files, jobs):
                outcome = each if isinstance(each, SieveError) else ""
                progress.count(outcome)
                listen(outcome)
                if isinstance(each, Result):
                    yield each

    with outputs.claimed(output, outputs.read_by(files, resolver), resolver.registry):
        found = resolver.across(results(), min_confidence=wanted.min_confidence)
        if progress.errors and len(progress.errors) == progress.done:
            return running.status(progress)  # Nothing worked, so an earlier output is worth more.
        entities, aparts = found.explain(*wanted.explain) if wanted.explain else (found[:], [])
        look = shared.look(output, 120)
        if wanted.explain:
            pieces = iter([rendered(collection.explanation(entities, aparts, wanted.top), look)])
        else:
            entities = [each for each in entities if each.size >= wanted.min_mentions]
            pieces = gathering.written(entities, wanted.format, wanted.top, look)
        with atomic(output) if output else nullcontext(sys.stdout.buffer) as stream:
            stream.writelines(piece.encode(errors="replace") for piece in pieces)
            stream.flush()
    return running.status(progress)
