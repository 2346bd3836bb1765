"""Run a job over a stream of documents in several processes, in order and in flat memory."""

import os
import signal
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import chain, islice
from threading import Thread

from sieve.batch.jobs import Job
from sieve.data.errors import SieveError
from sieve.io.formats import Sample
from sieve.ruleset import tally

Item = Sample | SieveError
Output = str | SieveError
BATCH_CHARACTERS = 10_000
_job: list[Job] = []


def outputs(job: Job, items: Iterable[Item], processes: int) -> Generator[Output, None, None]:
    """Each document's output. A lone document gets that many threads instead."""
    items = iter(items)
    first = list(islice(items, 2 if processes > 1 else 0))
    if len(first) < 2:
        job.resolver.threads = processes
        yield from map(job, chain(first, items))
        return
    from concurrent.futures import Future, ProcessPoolExecutor
    from concurrent.futures.process import BrokenProcessPool

    pool = ProcessPoolExecutor(processes, initializer=_start, initargs=(job,))
    waiting: deque[Future[tuple[list[Output], set[str]]]] = deque()

    def oldest() -> list[Output]:
        done, found = waiting.popleft().result()
        tally.note(job.resolver.declared_names, found)
        return done

    try:
        for batch in _batches(chain(first, items)):
            waiting.append(pool.submit(_work, batch))
            if len(waiting) > 4 * processes:
                yield from oldest()
        while waiting:
            yield from oldest()
    except BrokenProcessPool:
        raise SieveError("a worker process died, perhaps for want of memory") from None
    finally:
        pool.shutdown(wait=not waiting, cancel_futures=True)


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    batch, size = [], 0
    for item in items:
        batch.append(item)
        size += 100 + (len(item.document.text) if isinstance(item, Sample) else 0)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _start(job: Job) -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    Thread(target=_leave_with_parent, daemon=True).start()
    _job.append(job)


def _leave_with_parent() -> None:
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(1)


def _work(batch: list[Item]) -> tuple[list[Output], set[str]]:
    with tally.kept(tally.Tally()) as names:
        return list(map(_job[0], batch)), names.found
