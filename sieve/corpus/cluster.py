"""Run a job on a Dask cluster whose workers see the same files."""

import json
import pickle
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from pathlib import Path

from sieve.corpus import writing
from sieve.corpus.inputs import File
from sieve.corpus.jobs import Job
from sieve.corpus.writing import Listener, Progress
from sieve.errors import SieveError, at
from sieve.files import atomic, reported
from sieve.formats import Source

SHARD_BYTES = 100_000
"""Small files are grouped until a shard has this much; a file is never split."""


def _shards(files: Sequence[File]) -> Iterator[list[File]]:
    shard, size = [], 0
    for file in files:
        if not file.source.path.is_file():
            raise at(file.source, None, "workers can read only files")
        shard.append(replace(file, source=Source(file.source.path.absolute())))
        size += file.source.path.stat().st_size
        if size >= SHARD_BYTES:
            yield shard
            shard, size = [], 0
    if shard:
        yield shard


@lru_cache(maxsize=1)
def _job(sent: bytes) -> Job:
    """Each worker builds the resolver once. The bytes come from `run`, by way of Dask."""
    return pickle.loads(sent)


def _write_shard(sent: bytes, files: list[File], path: Path, fingerprint: str) -> Progress:
    with atomic(path) as stream:
        progress = writing.to_stream(
            _job(sent), files, stream, 1, lambda _: None, Progress(fingerprint)
        )
    with atomic(_receipt(path)) as stream:
        stream.write(json.dumps(asdict(progress)).encode())
    return progress


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.done")


def _finished(path: Path, fingerprint: str) -> Progress | None:
    try:
        progress = Progress(**json.loads(_receipt(path).read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return progress if progress.fingerprint == fingerprint and path.exists() else None


def run(
    job: Job, files: Sequence[File], folder: Path, ending: str, address: str, listen: Listener
) -> Progress:
    """Write `part-00000.ENDING` and so on into a folder, skipping shards that are done."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise SieveError("--scheduler needs Dask: install Sieve with its `dask` extra") from None
    shards = {folder.absolute() / f"part-{n:05}.{ending}": s for n, s in enumerate(_shards(files))}
    if stale := sorted(set(folder.absolute().glob("part-*")) - set(shards)):
        raise at(stale[0], None, "is from another run; choose an empty folder")
    with reported(folder):
        folder.mkdir(parents=True, exist_ok=True)
    total, sent = Progress(), pickle.dumps(job)

    def count(progress: Progress) -> None:
        total.done += progress.done
        total.errors += progress.errors
        for number in range(progress.done):
            listen(SieveError(progress.errors[number]) if number < len(progress.errors) else "")

    try:
        with Client(address, timeout=15) as client:
            futures = []
            for path, shard in shards.items():
                fingerprint = writing.fingerprint(job, shard)
                if done := _finished(path, fingerprint):
                    count(done)
                else:
                    futures.append(
                        client.submit(_write_shard, sent, shard, path, fingerprint, pure=False)
                    )
            for future in as_completed(futures):
                count(future.result())
    except (OSError, ValueError, KilledWorker) as error:
        raise SieveError(f"scheduler {address}: {error}") from None
    for path in shards:
        for left in path.parent.glob(f".{path.name}.*.partial"):
            left.unlink(missing_ok=True)
    return total
