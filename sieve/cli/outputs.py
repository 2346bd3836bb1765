"""Where a command may write. It claims each output before it does any work."""

import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from typing import IO

from sieve.batch import inputs
from sieve.data.errors import at
from sieve.extension.registry import Registry
from sieve.io.files import atomic, is_among, is_special, locked, refuse_overwriting, reported
from sieve.resolver import Resolver


def read_by(files: Sequence[inputs.File], *resolvers: Resolver) -> list[Path]:
    """Every file that a command opens: its inputs, their companions and its rulesets."""
    paths = inputs.paths_read(files, resolvers[0].registry)
    redirected = [Path("/dev/stdin")] * any(file.source.is_stdin for file in files)
    return [*paths, *redirected, *(path for each in resolvers for path in each.ruleset.files())]


def read_from(paths: Sequence[str], format: str | None, *resolvers: Resolver) -> list[Path]:
    """`read_by` for paths as the user gave them."""
    return read_by(inputs.find(paths, resolvers[0].registry, format, quiet=True), *resolvers)


def refuse_shipped(path: Path, registry: Registry) -> None:
    """Raise if the file came with Sieve or a plugin."""
    if is_among(path, registry.files()):
        raise at(path, None, "is shipped with Sieve or a plugin; choose another --output")


def _identities(paths: Iterable[Path]) -> set[tuple[int, int]]:
    return {(found.st_dev, found.st_ino) for found in map(Path.stat, filter(Path.exists, paths))}


def _refuse_replacing(
    paths: Iterable[Path], read: Iterable[Path], registry: Registry, model: bool = False
) -> None:
    existing = list(filter(Path.exists, paths))
    read = list(read) if existing else []
    guarded = _identities([*read, *registry.files()]) if existing else set()
    for path in existing:
        if path.is_dir():
            raise at(path, None, "is a folder; name a file")
        if _identities([path]) & guarded:
            refuse_shipped(path, registry)
            refuse_overwriting(path, read)
        if path.resolve().suffix == ".model" and not model:
            raise at(path, None, "is a model; choose another output")
        if not os.access(path, os.W_OK):
            raise at(path, None, "is write-protected")


def prepare_folder(folder: Path, files: Sequence[inputs.File], resolver: Resolver) -> None:
    """Make the folder for these files' targets, unless one of them may not be written."""
    with reported(folder):
        targets = (file.target for file in files if file.target)
        _refuse_replacing(targets, read_by(files, resolver), resolver.registry)
        folder.mkdir(parents=True, exist_ok=True)


@contextmanager
def claimed(
    path: Path | None, read: Iterable[Path], registry: Registry, model: bool = False
) -> Iterator[None]:
    """Keep other runs from a file that may be written. Only a `model` replaces a model."""
    if path and path.is_dir():
        raise at(path, None, "is a folder; name a file")
    if not path or is_special(path):
        yield
        return
    with reported(path):
        target = path.resolve()
        if not target.parent.is_dir():
            raise at(path, None, "its folder doesn't exist")
        _refuse_replacing([path], read, registry, model)
    with locked(target.with_name(f".{target.name}.lock"), path):
        yield


@contextmanager
def text_to(path: Path | None) -> Iterator[IO[str]]:
    """Standard output, or a claimed file, which appears whole or not at all."""
    if not path:
        yield sys.stdout
        return
    with atomic(path) as stream, TextIOWrapper(stream, "utf-8", "replace", newline="") as text:
        yield text
