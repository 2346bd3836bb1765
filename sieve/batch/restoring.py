"""Give rewritten files back in their own formats."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import chain, groupby
from pathlib import Path
from typing import IO

from sieve.batch import writing
from sieve.batch.changes import Entry, Restore, entries
from sieve.batch.inputs import File
from sieve.batch.processes import Output
from sieve.batch.writing import Listener, Progress
from sieve.data.errors import SieveError, at
from sieve.data.prose import Change, applied
from sieve.io.decoding import UTF8, Encoding
from sieve.io.files import atomic, is_special, remove_partials, reported
from sieve.io.formats import Changed, Sample
from sieve.io.rows import Verbatim
from sieve.io.source import compressing
from sieve.ruleset import tally

HELD_BACK = 1000
"""A file whose documents all fail isn't written. Past this many, writing starts all the same."""


class _Nothing(Exception):
    """No document of a file worked."""


class _Restorer:
    """Turns one file's entries into its bytes. A row that fails comes back as it was."""

    def __init__(self, job: Restore, file: File, fail: Listener, own_encoding: bool) -> None:
        self.job, self.file, self.fail, self.own_encoding = job, file, fail, own_encoding
        self.worked = self.failed = False
        self._begun = False

    def chunks(self, found: Iterable[Entry]) -> Iterator[bytes]:
        """Raises `_Nothing`, at the start if it can, if the file is better not written."""
        restore = self.job.resolver.registry.formats[self.file.format].restore
        items = self._held(self._items(found))
        yield from restore(items) if restore else map(self._bytes, items)
        if self.failed and not self.worked:
            raise _Nothing

    def _items(self, found: Iterable[Entry]) -> Iterator[Changed | Verbatim]:
        for _, item, changes, _, asides in found:
            if isinstance(changes, SieveError):
                self.failed = True
                if isinstance(item, Sample):
                    yield self._instead(item)
            elif isinstance(item, Sample) and isinstance(changes, list):
                self.worked = True
                yield Changed(item, changes, asides)
            elif isinstance(item, Verbatim):
                hidden = self.job.redacts and item.blank is not None
                yield item._replace(content=item.blank) if hidden else item

    def _held(self, items: Iterator[Changed | Verbatim]) -> Iterator[Changed | Verbatim]:
        held = []
        for item in items:
            held.append(item)
            if self.worked or len(held) > HELD_BACK:
                break
        else:
            if self.failed:
                raise _Nothing
        return chain(held, items)

    def _instead(self, sample: Sample) -> Changed:
        if not self.job.redacts:
            return Changed(sample, [])
        blank = Change(0, len(sample.document.text), "")
        return Changed(sample, [blank], dict.fromkeys(sample.asides, ""))

    def _bytes(self, item: Changed | Verbatim) -> bytes:
        if isinstance(item, Verbatim):
            return self._encoded(item.content, item.encoding)
        sample = item.sample
        try:
            return self._encoded(_text(item), sample.encoding)
        except SieveError as error:
            self.fail(at(self.file.source, None, f"document {sample.document.id!r}: {error}"))
            if not sample.row:
                raise _Nothing from None
        with suppress(SieveError):
            return self._encoded(_text(self._instead(sample)), sample.encoding)
        return b""

    def _encoded(self, text: str, encoding: Encoding) -> bytes:
        encoding = encoding if self.own_encoding else UTF8
        try:
            data = text.encode(encoding.codec)
        except UnicodeEncodeError as error:
            cause = f"a name has {text[error.start]!r}, which {encoding.codec} can't hold"
            raise SieveError(f"{cause}; save the input as UTF-8") from None
        mark, self._begun = b"" if self._begun else encoding.mark, True
        return mark + data


def _text(item: Changed) -> str:
    sample, changes, asides = item
    if sample.row:
        return sample.row.hiding(asides or {}).written(changes)
    return applied(sample.document.text, changes)


def _lines(found: Iterator[Entry], progress: Progress) -> Iterator[bytes]:
    yield from (each.made.encode(errors="replace") for each in found if isinstance(each.made, str))
    if progress.errors and len(progress.errors) == progress.done:
        raise _Nothing


def _keyed(found: Iterator[Entry], path: Path) -> Iterator[Entry]:
    """The entries, whose keys are written on the way. With none, an earlier key is kept."""
    with ExitStack() as stack:
        stream = None
        for entry in found:
            if entry.key:
                stream = stream or stack.enter_context(atomic(path, mode=0o600))
                stream.write(json.dumps(entry.key).encode() + b"\n")
            yield entry


def _write(chunks: Iterator[bytes], target: Path | None) -> None:
    """Nothing is opened until there is something to write."""
    first = next(chunks, b"")
    with ExitStack() as stack:
        stream: IO[bytes] = sys.stdout.buffer
        if target:
            with reported(target):
                target.parent.mkdir(parents=True, exist_ok=True)
            stream = stack.enter_context(compressing(stack.enter_context(atomic(target)), target))
        for chunk in chain([first], chunks):
            stream.write(chunk)
            if not target:
                stream.flush()


def to_targets(
    job: Restore,
    files: Sequence[File],
    processes: int,
    listen: Listener,
    progress: Progress,
    noted: Iterable[bytes] = (),
    save: Callable[[bytes], None] = lambda line: None,
) -> Progress:
    """Write each file to its `target`, or without one to standard output."""
    unwritten: list[str] = []

    def note(line: bytes, output: Output) -> None:
        progress.count(output)
        listen(output)
        save(line)

    def fail(error: Output) -> None:
        unwritten.append(str(error))
        listen(error)

    with tally.kept(tally.Tally(found=progress.found)):
        found = entries(job, files, processes, progress, iter(noted), note)
        found = _keyed(found, job.key) if job.key else found
        if job.format != "source":
            with suppress(_Nothing):
                _write(_lines(found, progress), files[0].target)
        for file, own in groupby(found, lambda entry: entry.file):
            with suppress(_Nothing):
                _write(_Restorer(job, file, fail, bool(file.target)).chunks(own), file.target)
    progress.errors += unwritten
    return progress


def resumably(
    job: Restore, files: Sequence[File], output: Path, processes: int, listen: Listener
) -> Progress:
    """Keep the changes in a hidden file beside `output`, from which the same run goes on."""
    if is_special(output):
        return to_targets(job, files, processes, listen, Progress())
    with writing.journal(job, files, output.resolve(), listen, mode=0o600) as journal:

        def save(line: bytes) -> None:
            journal.stream.write(line)
            journal.save()

        with journal.partial.open("rb") as noted:
            progress = to_targets(job, files, processes, listen, journal.progress, noted, save)
    journal.partial.unlink()
    remove_partials(filter(None, [job.key, *(file.target for file in files)]))
    return progress
