"""The documents under review. Each is resolved in the background whenever the ruleset changes."""

import atexit
import json
import os
import time
from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from threading import Condition, Lock, Thread
from typing import NamedTuple

from sieve.batch import garbage
from sieve.data.document import Annotated, Document
from sieve.data.errors import SieveError
from sieve.data.placing import unmarked
from sieve.io import given, progress
from sieve.io.formats import Sample
from sieve.reports.terminal import line
from sieve.resolver import Resolver
from sieve.review.marks import marks
from sieve.review.runs import Run
from sieve.review.store import Revision, Store

KEPT = 4
"""Documents whose annotations and last run stay in memory."""
LEFT = 5.0
"""Seconds after which a document that no tab asks about gives way to one that is asked about."""
REST = 2.0
"""Seconds without a change, after which the memory of earlier runs is freed."""
_SPARE = 1_500_000
"""Objects, or about 500 MB, at which it is freed even without such a rest."""


class _Superseded(Exception):
    """Nobody wants this run any more."""


class Finished(NamedTuple):
    """A run, with a number that no other has, and its marks as JSON."""

    number: int
    run: Run
    marks: str


class Paper:
    """One document, and the work on it."""

    def __init__(self, desk: "Desk", number: int) -> None:
        self._desk, self.number, self.sample = desk, number, desk.samples[number]
        self.finished: Finished | None = None
        self.failure: tuple[int, str] | None = None
        """A revision, and why it gave no result."""
        self.work: tuple[str, float] | None = None
        """The stage that is under way, and how much of it is done."""
        self.asked = 0.0
        self._annotated: tuple[Hashable, Annotated] | None = None
        self._changed = Condition()
        self._thread: Thread | None = None

    @cached_property
    def document(self) -> Document:
        """Its prose, with a map to the text that the page shows."""
        document = given.document(
            self.sample.document, self._desk.store.current.file.registry.formats
        )
        prose = document.prose
        return replace(document, origin=None if prose.text == prose.source else unmarked(prose))

    def _behind(self, revision: Revision) -> bool:
        if self.finished and self.finished.run.resolver is revision.resolver:
            return False
        return not self.failure or self.failure[0] != revision.number

    def update(self) -> None:
        """Start on the current revision, unless that is done or under way."""
        with self._changed:
            if self._behind(self._desk.store.current):
                self.work = self.work or ("Reading", 0.0)
                if not (self._thread or self._desk.closed):
                    self._thread = Thread(target=self._keep_up, daemon=True)
                    self._thread.start()
                self._changed.notify_all()

    def join(self) -> None:
        with self._changed:
            thread = self._thread
            self._changed.notify_all()
        if thread:
            thread.join()

    def run(self, fresh: bool) -> Run:
        """The last run; or if it must be `fresh`, or there is none, the next."""
        with self._changed:
            while (fresh or not self.finished) and self._behind(self._desk.store.current):
                if self._desk.closed:
                    raise SieveError("the server is stopping")
                self.asked = time.monotonic()
                self.update()
                self._changed.wait(1)
            if self.failure and (fresh or not self.finished):
                raise SieveError(self.failure[1])
            assert self.finished
            return self.finished.run

    def _keep_up(self) -> None:
        while True:
            with self._changed:
                if not self._wanted():
                    self.work = None
                    self._changed.notify_all()
                    self._changed.wait_for(lambda: self._wanted() or self._desk.closed, REST)
                    if not self._wanted():
                        self._thread = None
                        break
            revision = self._desk.store.current
            try:
                with garbage.set_aside(_SPARE):
                    self.finished, self.failure = self._resolve(revision), None
            except _Superseded:
                pass
            except Exception as error:
                known = isinstance(error, SieveError)
                self.failure = revision.number, str(error) if known else repr(error)
        garbage.collect()

    def _wanted(self) -> bool:
        return self._behind(self._desk.store.current) and not self._desk.has_left(self)

    def _resolve(self, revision: Revision) -> Finished:
        def listen(stage: str, share: float) -> None:
            self.work = stage, share
            stale = stage != "Annotating" and self._desk.store.current.resolver is not resolver
            if stale or self._desk.has_left(self):
                raise _Superseded

        resolver, key = revision.resolver, _annotation_key(revision.resolver)
        with progress.followed(listen):
            if not self._annotated or self._annotated[0] != key:
                resolver.annotator.prepare()
                self._annotated = key, resolver.annotate(self.document)
            earlier = self.finished.run.state if self.finished else None
            state = resolver.run(self._annotated[1], earlier=earlier)
        listen("Linking", 0.95)
        result = resolver.result(state, singletons=True, reasons=False, named=False)
        run = Run(revision.number, resolver, state, result)
        before = self.finished and self.finished.run
        causes = self._desk.store.causes[before.revision + 1 : run.revision + 1] if before else []
        number = next(self._desk.numbers)
        data = marks(run, before, causes, self.number) | {"run": number}
        return Finished(number, run, json.dumps(data, separators=(",", ":")))


def _annotation_key(resolver: Resolver) -> Hashable:
    """While it stays the same, a document's annotations serve: corrections don't bear on them."""
    knowledge, annotator = resolver.ruleset.knowledge, resolver.annotator
    declared = *knowledge.entities, *knowledge.lists.values()
    names = frozenset(phrase for each in declared for phrase in each.phrases)
    return annotator.label, annotator.version(), names


class Desk:
    """The documents that the command was given, and the ruleset."""

    def __init__(self, samples: Sequence[Sample], store: Store) -> None:
        self.samples, self.store, self.numbers = samples, store, count(1)
        self._open: dict[int, Paper] = {}
        self._lock, self.closed = Lock(), False
        atexit.register(self._close)

    def _close(self) -> None:
        """A process that ends while a thread is in the annotator's native code would abort."""
        self.closed = True
        for paper in list(self._open.values()):
            paper.join()

    def titles(self) -> list[str]:
        """Each document's id, with its file where that is needed to tell them apart."""
        documents = [sample.document for sample in self.samples]
        ids = Counter(document.id for document in documents)
        return [
            line(f"{d.id} ({os.path.relpath(d.path)})" if ids[d.id] > 1 and d.path else d.id)
            for d in documents
        ]

    def paper(self, number: int) -> Paper:
        if not 0 <= number < len(self.samples):
            raise SieveError(f"there is no document {number}")
        with self._lock:
            paper = self._open.pop(number) if number in self._open else Paper(self, number)
            self._open[number] = paper
            paper.asked = time.monotonic()
            for old in list(self._open.values())[:-KEPT]:
                if self.has_left(old) and not old.work:
                    del self._open[old.number]
        return paper

    def has_left(self, paper: Paper) -> bool:
        """Whether the user has gone on to another document, or has ended the review."""
        others = list(self._open.values())
        return self.closed or any(other.asked > paper.asked + LEFT for other in others)
