"""From the paths that a user gives to the documents in them."""

import glob
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path

from sieve.errors import SieveError, at, unknown
from sieve.formats import Format, Sample, Source
from sieve.registry import Registry


@dataclass(frozen=True)
class File:
    """A file and the name of its format."""

    source: Source
    format: str


def find(
    paths: Iterable[str | Path], registry: Registry, format: str | None = None, gold: bool = False
) -> list[File]:
    """The files behind paths, folders and globs. With `gold`, a folder gives only labelled ones."""
    readable = {name: found for name, found in registry.formats.items() if found.read}
    if format and format not in readable:
        raise SieveError(unknown("input format", format, readable))
    files = []
    for given in map(str, paths):
        known = given == "-" or os.path.exists(given)
        matches = [given] if known else sorted(glob.glob(given, recursive=True))
        if not matches:
            raise at(given, None, "no such file or folder")
        for path in map(Path, matches):
            if str(path) != "-" and path.is_dir():
                files += _in_folder(path, readable, format, gold)
            else:
                files.append(
                    File(Source(path), format or _format(Source(path), readable) or "text")
                )
    return files


def _in_folder(
    folder: Path, formats: dict[str, Format], only: str | None, gold: bool
) -> list[File]:
    files = []
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith(".") for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and (format := _format(Source(path), formats)):
            files.append(File(Source(path), format))
    companions = {
        str(file.source.path.with_suffix(ending)).lower()
        for file in files
        for ending in formats[file.format].companions
    }
    files = [file for file in files if str(file.source.path).lower() not in companions]
    if only:
        chosen = [file for file in files if file.format == only]
        files = chosen or [File(file.source, only) for file in files]
    elif gold:
        files = [file for file in files if formats[file.format].annotated] or files
        # Corpora such as LitBank hold each document in two formats.
        first = {file.source.name.stem: file.format for file in reversed(files)}
        files = [file for file in files if first[file.source.name.stem] == file.format]
    if not files:
        raise at(folder, None, "holds no file of a known format; see `sieve rules`")
    return files


def _format(source: Source, formats: dict[str, Format]) -> str | None:
    """By the name, or by the first line if the name says nothing more than "text"."""
    name = source.name.name.lower()
    matches = [
        (len(p), f.name) for f in formats.values() for p in f.patterns if fnmatchcase(name, p)
    ]
    named = max(matches)[1] if matches else None
    if named not in (None, "text") or not (source.is_stdin or source.path.is_file()):
        return named
    try:
        line = source.first_line()
    except SieveError:
        return named
    claims = (f for f in formats.values() if f.recognize and f.recognize(line))
    return next((f.name for f in claims if f.annotated or not named), named)


def read(files: Iterable[File], registry: Registry) -> Iterator[Sample | SieveError]:
    """Every document in order, with an error in the place of each that can't be read."""
    for file in files:
        reader = registry.formats[file.format].read
        assert reader is not None
        try:
            yield from reader(file.source)
        except SieveError as error:
            yield error


def samples(files: Iterable[File], registry: Registry) -> list[Sample]:
    """Every document, or the first error: a score over part of a corpus would mislead."""
    found = []
    for sample in read(files, registry):
        if isinstance(sample, SieveError):
            raise sample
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
