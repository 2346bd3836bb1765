"""Keep a ruleset that is typed into the page from naming files outside its folder."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from sieve.extension.registry import Registry
from sieve.io.files import is_special
from sieve.ruleset import paths, source
from sieve.ruleset.checking import check
from sieve.ruleset.editing import RulesetFile
from sieve.ruleset.source import Keys, Yaml

Use = tuple[str | int, Path]
"""A top-level key, and the real path of something that is named under it."""


def uses(file: RulesetFile) -> set[Use]:
    """What a file names. If the user wrote it elsewhere, the page may go on naming the same."""
    own = source.parse(file.path, file.text)
    return {(keys[0], _real(path)) for keys, path in _named(own, file.registry)}


def confine(file: RulesetFile, allowed: Collection[Use]) -> None:
    """Raise if it leads out of its folder by any key, link or parent. Nothing there is opened."""
    folder, seen = _real(file.path.parent), {_real(file.path)}
    chain = [source.parse(file.path, file.text)]
    for own in chain:
        for keys, path in _named(own, file.registry):
            real = _real(path)
            if (keys[0], real) in allowed:
                continue
            if not all(_real(each).is_relative_to(folder) for each in _opened(path, keys)):
                cause = "leads outside the ruleset's folder; only your own editor may name it"
                raise own.error(keys, f"{_written(own, keys)!r} {cause}")
            if is_special(real) and not real.is_dir():
                raise own.error(keys, f"{_written(own, keys)!r} is neither a file nor a folder")
            if keys == ("extends",) and real.is_file() and real not in seen:
                seen.add(real)
                chain.append(source.read(path))


def _named(own: Yaml, registry: Registry) -> Iterator[tuple[Keys, Path]]:
    check(own, registry)
    every = [place.keys for place in paths.everywhere(own.data, registry)]
    if "extends" in own.data and own.data["extends"] not in registry.rulesets:
        every.append(("extends",))
    for keys in every:
        try:
            path = paths.named(_written(own, keys), own.path)
            _real(path)
        except (RuntimeError, ValueError):
            raise own.error(keys, f"{_written(own, keys)!r} is no path") from None
        yield keys, path


def _written(own: Yaml, keys: Keys) -> str:
    value = own.data
    for key in keys:
        value = value[key]
    return str(value)


def _opened(path: Path, keys: Keys) -> Iterator[Path]:
    """The path first, so that only a folder inside is listed; then all that comes with it."""
    yield path
    if path.is_dir():
        yield from path.iterdir()
    elif "rank" in keys:
        yield paths.confidence_beside(path)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
