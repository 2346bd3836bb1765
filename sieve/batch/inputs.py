"""From the paths that a user gives to the documents in them."""

import glob
import logging
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from itertools import chain, count
from pathlib import Path

from sieve.batch import unread
from sieve.batch.ids import Ids
from sieve.data.errors import SieveError, at, unknown
from sieve.data.result import Result
from sieve.extension.registry import Registry
from sieve.io.formats import Format, Item, Sample
from sieve.io.prose import markups
from sieve.io.rows import USUAL, Fields, MissingField, Verbatim, matching
from sieve.io.source import Source
from sieve.scoring.setting import NO_MENTION

LISTED = 5
"""How many skipped files a warning names."""
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class File:
    """A file and the name of its format."""

    source: Source
    format: str
    refusal: str | None = None
    """Why it won't be read, if it is of a format that has no reader."""
    folder: Path | None = None
    """The folder that the user gave, if it was found in one."""
    target: Path | None = None
    """Where it goes when it is rewritten in its own format."""
    repeat_ids: dict[int, str] | None = None
    """New ids by the documents' numbers, if the whole run has been searched for repeats."""


def find(
    paths: Iterable[str | Path],
    registry: Registry,
    format: str | None = None,
    gold: bool = False,
    quiet: bool = False,
    fields: Fields = USUAL,
) -> list[File]:
    """The files behind paths, folders and globs. With `gold`, a folder gives only labelled ones.

    Unless `quiet`, a warning is logged for the files of a folder that are left out.
    """
    readable = {name: found for name, found in registry.formats.items() if found.read}
    if format and format not in readable:
        raise SieveError(unknown("input format", format, readable))
    if fields.markup and fields.markup not in markups(readable):
        raise SieveError(unknown("markup", fields.markup, markups(readable)))
    if fields.text and not format:  # A labelled corpus in a table is then read as any table.
        readable = {name: found for name, found in readable.items() if not found.annotated}
    files = []
    for given in map(str, paths):
        known = given == "-" or os.path.exists(given)
        matches = [given] if known else sorted(glob.glob(given, recursive=True))
        if not matches:
            raise at(given, None, "no such file or folder")
        for path in map(Path, matches):
            source = Source(path, fields)
            if not source.is_stdin and path.is_dir():
                files += _in_folder(source, readable, format, gold, quiet)
            elif format:
                files.append(File(source, format))
            else:
                files.append(_identify(source, readable) or File(source, "text"))
    if (fields.text or fields.id) and all(
        readable[f.format].prose and not f.refusal for f in files
    ):
        cause = (
            f"is read as {files[0].format}, which has no fields; give --input-format csv or json"
        )
        raise at(files[0].source, None, cause)
    return files


def paths_read(files: Iterable[File], registry: Registry) -> list[Path]:
    """Every path that belongs to these files: their own, and those that their readers open."""
    return [
        path
        for file in files
        for path in (file.source.path, *_companions(file, registry.formats[file.format]))
    ]


def _companions(file: File, format: Format) -> list[Path]:
    paths = [file.source.companion(ending).path for ending in format.companions]
    with suppress(SieveError):  # Reading the file reports it.
        paths += format.opens(file.source) if format.opens else ()
    return paths


def _in_folder(
    given: Source, formats: dict[str, Format], only: str | None, gold: bool, quiet: bool
) -> list[File]:
    folder = given.path
    sources = {path: replace(given, path=path) for path in _walk(folder)}
    found = {
        p: _identify(source, formats) if p.is_file() else None for p, source in sources.items()
    }
    files = [file for file in found.values() if file and not file.refusal]
    if only:
        kinds = ("text", "markdown") if only == "text" else (only,)
        chosen = [file.source for file in files if file.format in kinds]
        nameless = [sources[path] for path, file in found.items() if not file and path.is_file()]
        files = [File(s, only) for s in chosen or [file.source for file in files] or nameless]
    else:
        files = [file for file in files if _has_texts(file, formats[file.format])]
    companions = {path for file in files for path in _companions(file, formats[file.format])}
    files = [file for file in files if file.source.path not in companions]
    if gold and not only:
        files = [file for file in files if formats[file.format].annotated] or files
        # Corpora such as LitBank hold each document in two formats.
        first = {file.source.name.stem: file.format for file in reversed(files)}
        files = [file for file in files if first[file.source.name.stem] == file.format]
    used = companions | {file.source.path for file in files}
    skipped = [str(path.relative_to(folder)) for path in found if path not in used]
    if not files:
        has = f" (it has {_some(skipped)})" if skipped else ""
        raise at(folder, None, f"holds no file of a known format{has}; see `sieve rules`")
    if skipped and not quiet:
        wanted = f"not {only}" if only else "of no format that is read, or without text"
        wanted = "unlabelled, or copies in a second format" if gold and not only else wanted
        counted = f"{len(skipped):,} of {len(found):,} files"
        _log.warning("%s: skipped %s (%s): %s", folder, counted, wanted, _some(skipped))
    return [replace(file, folder=folder) for file in files]


def _has_texts(file: File, format: Format) -> bool:
    """False for a table that lacks the usual column, such as a corpus's list of its files."""
    if format.table and format.read and not (file.source.fields.text or file.source.fields.id):
        try:
            next(iter(format.read(file.source)), None)
        except SieveError as error:
            return not isinstance(error, MissingField)
    return True


def _walk(folder: Path) -> list[Path]:
    """All below it that isn't hidden. A linked folder is listed, and not entered."""

    def fail(error: OSError) -> None:
        raise at(error.filename, None, error.strerror or str(error))

    paths = []
    for parent, folders, names in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        names += [name for name in folders if Path(parent, name).is_symlink()]
        paths += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(paths)


def _some(names: Sequence[str]) -> str:
    more = f" and {len(names) - LISTED:,} more" if len(names) > LISTED else ""
    return ", ".join(names[:LISTED]) + more


def named_format(source: Source, formats: Mapping[str, Format]) -> str | None:
    """The format that a file's name stands for."""
    name = source.name.name.lower()
    matches = [
        (len(p), f.name) for f in formats.values() for p in f.patterns if fnmatchcase(name, p)
    ]
    return max(matches)[1] if matches else None


def _identify(source: Source, formats: dict[str, Format]) -> File | None:
    """By the name, or by the first line if the name says nothing more than "text"."""
    named = named_format(source, formats)
    if named and named != "text" and not formats[named].table:
        return File(source, named)
    line = ""
    if source.can_peek:
        with suppress(SieveError):
            line = source.first_line()
    claims = [f for f in formats.values() if line and f.recognize and f.recognize(line)]
    if labelled := next((f for f in claims if f.annotated), None):
        return File(source, labelled.name)
    if named and named != "text":
        return File(source, named)
    if marked := next((f for f in claims if f.prose), None):
        return File(source, marked.name)
    cells = re.split(r"[,;\t|]", line.replace('"', ""))
    if (
        source.fields.text
        and not claims
        and matching(source.fields.text, cells)
        and "csv" in formats
    ):
        return File(source, "csv")
    if refusal := unread.refusal(source.name, line):
        return File(source, "text", refusal)
    return File(source, named or claims[0].name) if named or claims else None


def read(
    files: Iterable[File], registry: Registry, labelled: bool = False, results: bool = False
) -> Iterator[Sample | SieveError]:
    """Every document in order, with an error in the place of each that can't be read.

    With `results`, a sample may have no text, and a stored result as what it has `kept`.
    """
    found = items(files, registry, labelled, results)
    return (item for _, item in found if not isinstance(item, Verbatim))


def items(
    files: Iterable[File], registry: Registry, labelled: bool = False, results: bool = False
) -> Iterator[tuple[File, Item]]:
    """The same with what lies between the documents, and each item's file.

    A warning is logged for an id that an earlier document has. If the documents are to be
    `labelled`, a file that marks no mention is an error.
    """
    ids = Ids()
    for file in files:
        found, numbers = _read(file, registry, False, results), count()
        for sample in _if_labelled(file, found) if labelled else found:
            if isinstance(sample, Sample) and file.repeat_ids is not None:
                sample.repeat_id = file.repeat_ids.get(next(numbers))
            elif isinstance(sample, Sample):
                sample.repeat_id = ids.add(sample.document.id, file.source)
            yield file, sample
    ids.close()


def _if_labelled(file: File, found: Iterator[Item]) -> Iterator[Item]:
    held: list[Item] = []
    for sample in found:
        if isinstance(sample, Verbatim):
            continue
        held.append(sample)
        if isinstance(sample, SieveError) or sample.gold is None or any(sample.gold):
            break
    else:
        held = [at(file.source, None, NO_MENTION)] if held else []
    return chain(held, found)


def _read(file: File, registry: Registry, responses: bool, results: bool = False) -> Iterator[Item]:
    reader, markup = registry.formats[file.format].read, file.source.fields.markup
    assert reader is not None
    try:
        if file.refusal:
            raise at(file.source, None, file.refusal)
        for sample in reader(file.source):
            if isinstance(sample, Sample):
                stored = results and isinstance(sample.kept, Result)
                if not (responses or stored or sample.has_text):
                    cause = (
                        "holds results and no text; give the texts, or use it with `sieve score`"
                    )
                    cause += " or `sieve entities --across`" * isinstance(sample.kept, Result)
                    raise at(file.source, None, cause)
                if not file.source.is_stdin:
                    sample.document.path = os.path.abspath(file.source.path)
                if markup and (sample.row or not sample.document.markup):
                    sample.document.markup = markup
            yield sample
    except SieveError as error:
        yield error


def samples(files: Iterable[File], registry: Registry, responses: bool = False) -> list[Sample]:
    """Every document, or the first error: a score over part of a corpus would mislead.

    With `responses`, a file may hold results without their text.
    """
    found = []
    for file in files:
        for sample in _read(file, registry, responses):
            if isinstance(sample, SieveError):
                raise sample
            if isinstance(sample, Sample):
                found.append(sample)
    return found


def attach_trees(found: Iterable[Sample], folder: Path) -> None:
    """Give each document the bracketed trees in `ID.ptb`, one to a sentence."""
    from nltk.tokenize import SExprTokenizer

    for document in (sample.document for sample in found):
        source = Source(folder / f"{document.id}.ptb")
        document.trees = SExprTokenizer(strict=False).tokenize(source.text())
        if len(document.trees) != len(document.sentences):
            raise at(
                source, None, f"{len(document.trees)} trees for {len(document.sentences)} sentences"
            )
