"""Run a job on a Dask cluster whose workers see the same files."""

import pickle
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import lru_cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sieve.batch import inputs, restoring, writing
from sieve.batch.changes import Restore
from sieve.batch.ids import Ids
from sieve.batch.inputs import File
from sieve.batch.jobs import Job
from sieve.batch.writing import Listener, Progress
from sieve.data.errors import SieveError, at
from sieve.io.files import atomic, locked, remove_partials, reported
from sieve.io.formats import Sample

SHARD_BYTES = 100_000
"""Small files are grouped until a shard has this much; a file is never split."""
Shards = dict[Path, list[File]]


def _shards(files: Sequence[File]) -> Iterator[list[File]]:
    shard, size = [], 0
    for file in files:
        if not file.source.path.is_file():
            raise at(file.source, None, "workers can read only files")
        source = replace(file.source, path=file.source.path.absolute())
        shard.append(replace(file, source=source, target=file.target and file.target.absolute()))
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


def _read_ids(sent: bytes, files: list[File]) -> list[list[str]]:
    registry = _job(sent).resolver.registry
    read = (inputs.read([replace(file, repeat_ids={})], registry) for file in files)
    return [[each.document.id for each in own if isinstance(each, Sample)] for own in read]


def _with_repeats(client: Any, sent: bytes, shards: Shards) -> Shards:
    """The workers read the ids first, so that one that is repeated is found across shards."""
    ids, checked = Ids(), {}
    futures = {path: client.submit(_read_ids, sent, s, pure=False) for path, s in shards.items()}
    for path, shard in shards.items():
        files = []
        for file, own in zip(shard, futures.pop(path).result(), strict=True):
            new = {n: other for n, id in enumerate(own) if (other := ids.add(id, file.source))}
            files.append(replace(file, repeat_ids=new))
        checked[path] = files
    ids.close()
    return checked


def _key(job: Job, shard: Path) -> Path | None:
    """The shard's part of the placeholders' key."""
    return job.key / f"{shard.stem}.jsonl" if isinstance(job, Restore) and job.key else None


def _write_shard(sent: bytes, files: list[File], path: Path, fingerprint: str) -> Progress:
    _receipt(path).unlink(missing_ok=True)
    job, progress = _job(sent), Progress(fingerprint)
    if isinstance(job, Restore):
        files = [replace(file, target=file.target or path) for file in files]
        restoring.to_targets(replace(job, key=_key(job, path)), files, 1, lambda _: None, progress)
    else:
        with atomic(path) as stream:
            writing.to_stream(job, files, stream, 1, lambda _: None, progress)
    progress.write(_receipt(path), like=files[0].target or path)
    return progress


def _receipt(path: Path) -> Path:
    return path.with_name(f".{path.name}.done")


def run(
    job: Job, files: Sequence[File], folder: Path, ending: str, address: str, listen: Listener
) -> Progress:
    """Write `part-00000.ENDING` and so on, or the files' targets, skipping shards that are done.

    A job's `key` is a folder too, with a part for each shard.
    """
    if not find_spec("distributed"):
        raise SieveError("--scheduler needs Dask: install Sieve with its `dask` extra")
    shards = {folder.absolute() / f"part-{n:05}.{ending}": s for n, s in enumerate(_shards(files))}
    parts = [] if files[0].target else list(shards)
    keys = list(filter(None, (_key(job, path) for path in shards)))
    with ExitStack() as stack:
        for place, own in [(folder, parts), *((key.parent, keys) for key in keys[:1])]:
            with reported(place):
                place.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(place / ".lock", place))
            if own and (stale := sorted(set(place.absolute().glob("part-*")) - set(own))):
                raise at(stale[0], None, "is from another run; choose an empty folder")
        total = _gather(job, shards, address, listen)
        remove_partials([*shards, *keys, *(file.target for file in files if file.target)])
    return total


def _gather(job: Job, shards: Shards, address: str, listen: Listener) -> Progress:
    from distributed import Client, KilledWorker, as_completed

    total, sent = Progress(), pickle.dumps(job)

    def count(progress: Progress) -> None:
        total.done += progress.done
        total.errors += progress.errors
        total.found |= progress.found
        for number in range(progress.done):
            listen(SieveError(progress.errors[number]) if number < len(progress.errors) else "")

    try:
        with Client(address, timeout=15) as client:
            futures, shards = [], _with_repeats(client, sent, shards)
            fingerprints = writing.fingerprints(job, shards.values())
            for (path, shard), fingerprint in zip(shards.items(), fingerprints, strict=True):
                made = [_key(job, path), *(file.target or path for file in shard)]
                written = all(map(Path.exists, filter(None, made)))
                if written and (done := Progress.read(_receipt(path), fingerprint)):
                    count(done)
                else:
                    futures.append(
                        client.submit(_write_shard, sent, shard, path, fingerprint, pure=False)
                    )
            for future in as_completed(futures):
                count(future.result())
    except (OSError, ValueError, KilledWorker) as error:
        raise SieveError(f"scheduler {address}: {error}") from None
    return total
