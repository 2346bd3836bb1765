"""Decide what `rewrite` writes, and where each file goes."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from sieve.batch.inputs import File, named_format
from sieve.cli.shared import choice
from sieve.data.errors import SieveError, at
from sieve.extension.registry import Registry
from sieve.io.source import Source

FORMATS = "source", "json", "text"


def chosen_format(
    asked: str | None,
    files: Sequence[File],
    registry: Registry,
    output: Path | None,
    folder: bool,
    cluster: bool,
) -> str:
    """`source` if the files come back one by one, or else a format of the `Rewrite` job."""
    formats = [registry.formats[file.format] for file in files]
    if asked:
        if choice("format", asked, FORMATS) != "source" and folder and not cluster:
            raise SieveError(f"--format {asked} writes one file, and the output is a folder")
        own = asked == "text" and len(files) == 1 and formats[0].prose and not cluster
        return "source" if own else asked
    named = bool(files[0].source.fields.text or files[0].source.fields.id)
    lines = (
        not named and bool(format.is_lines and format.is_lines(file.source))
        for file, format in zip(files, formats, strict=True)
    )
    if cluster:
        texts = (file.format in ("text", "markdown") for file in files)
        own = not all(map(max, texts, lines))
    else:
        converted = formats[0].table and _named(output, registry) == "jsonl"
        own = len(files) == 1 and not next(lines) and not converted
    if (folder and not cluster) or (own and all(format.rewritable for format in formats)):
        return "source"
    for file, format in zip(files, formats, strict=True):
        if format.restore and format.table:
            cause = "its columns can't come back in JSON Lines"
            raise at(file.source, None, f"{cause}; give --output FOLDER/, or --format json")
    return "rows" if named else "records"


def _named(output: Path | None, registry: Registry) -> str | None:
    return named_format(Source(output), registry.formats) if output else None


def check_name(output: Path, written: str, registry: Registry) -> None:
    """Raise if the output's name promises a binary format other than the one that is written."""
    named = _named(output, registry)
    if named and named != written and registry.formats[named].restore:
        raise at(output, None, f"would hold {written}, not {named}; give it another ending")


def check_key(key: Path, style: str, outputs: Iterable[Path | None]) -> None:
    """Raise unless the placeholders' key can be written there."""
    if style != "placeholders":
        raise SieveError("--key needs --style placeholders")
    if key.resolve() in {path.resolve() for path in outputs if path}:
        raise at(key, None, "is the output too; choose another --key")


def with_targets(
    files: Sequence[File], registry: Registry, output: Path | None, folder: bool
) -> list[File]:
    """The files, each with the path to which it is written."""
    for file in files:
        if not registry.formats[file.format].rewritable:
            raise at(file.source, None, "can't come back in its own format; give --format json")
    if folder and not output:
        raise SieveError("--scheduler needs --output, a folder")
    if output and folder:
        return _in_folder(files, output)
    if len(files) > 1:
        raise SieveError("several files come back only into a folder; give --output FOLDER/")
    if registry.formats[files[0].format].restore and (
        not output or _named(output, registry) not in (None, files[0].format)
    ):
        name = f"new{files[0].source.name.suffix}"
        cause = f"comes back as a binary file; give --output {name}, or --format text or json"
        raise at(files[0].source, None, cause)
    return [replace(files[0], target=output)]


def _in_folder(files: Sequence[File], output: Path) -> list[File]:
    """Each keeps its path below the folder that holds all the inputs."""
    if any(file.source.is_stdin for file in files):
        raise at(output, None, "is a folder, and standard input has no name; name a file")
    for given in {file.folder for file in files if file.folder}:
        if output.resolve().is_relative_to(given.resolve()):
            raise at(output, None, f"is within the input {given}; choose another folder")
    homes = {os.path.abspath(file.folder or file.source.path.parent) for file in files}
    base = os.path.commonpath(list(homes))
    targets = {output / os.path.relpath(file.source.path, base): file for file in files}
    return [replace(file, target=target) for target, file in targets.items()]
