"""Find the settings of passes and annotators that name a file or a folder."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple, get_args, get_origin

from sieve.data.errors import SieveError, unknown
from sieve.extension.decorators import OnDisk
from sieve.extension.registry import Registry
from sieve.ruleset.shapes import inner_types, keys_of
from sieve.ruleset.source import Keys
from sieve.ruleset.specs import ConfidenceSpec, kind_of, spec_type

SECTIONS = ("entities", "never_merge")
"""Each may name a YAML file that holds its list."""
SHIPPED = "shipped:"
"""Before the name of a file that lies beside an installed ruleset, wherever that is."""


class Place(NamedTuple):
    """`holder[keys[-1]]` is a path."""

    holder: Any
    keys: Keys
    mark: OnDisk

    @property
    def path(self) -> str:
        return str(self.holder[self.keys[-1]])

    def move(self, path: str) -> None:
        self.holder[self.keys[-1]] = path


def places(data: Mapping[str, Any], registry: Registry) -> Iterator[Place]:
    """Each path in a ruleset's checked YAML."""
    kinds = {name: keys_of(spec_type(rule)) for name, rule in registry.rules["pass kind"].items()}
    of_any = {key: hint for keys in reversed(kinds.values()) for key, hint in keys.items()}
    for index, written in enumerate(data.get("passes", ())):
        hints = kinds.get(kind_of(written, registry) or "", of_any)
        yield from _within(written, {k: hints[k] for k in written if k in hints}, ("passes", index))
    own, hints = data.get("confidence", {}), keys_of(ConfidenceSpec)
    yield from _within(own, {key: hints[key] for key in own}, ("confidence",))
    call = data.get("mentions", {}).get("annotator")
    for name, given in call.items() if isinstance(call, dict) else ():
        hints = {p.name: p.annotation for p in registry.rule("annotator", name).parameters}
        keys: Keys = "mentions", "annotator"
        if isinstance(given, dict):
            yield from _within(given, {key: hints[key] for key in given}, (*keys, name))
        else:
            yield from _within(call, {name: next(iter(hints.values()))}, keys)


def everywhere(data: Mapping[str, Any], registry: Registry) -> Iterator[Place]:
    """`places`, and the files that hold declarations and word lists."""
    for key in SECTIONS:
        if isinstance(data.get(key), str):
            yield Place(data, (key,), OnDisk())
    for name, words in data.get("lists", {}).items():
        if isinstance(words, dict) and "file" in words:
            yield Place(words, ("lists", name, "file"), OnDisk())
    yield from places(data, registry)


def named(name: str, home: Path) -> Path:
    """The path that a name in the file `home` stands for."""
    return home.parent / Path(name).expanduser()


def shipped(registry: Registry) -> dict[str, Path]:
    """The files beside the installed rulesets, by the names that start with `SHIPPED`."""
    folders = dict.fromkeys(path.parent for path in reversed(registry.rulesets.values()))
    files = (file for folder in folders for file in folder.iterdir() if file.is_file())
    return {SHIPPED + file.name: file.absolute() for file in files}


def located(name: str, home: Path, registry: Registry) -> Path:
    """As `named`, for the setting of a pass, which may name a shipped file."""
    if not name.startswith(SHIPPED):
        return named(name, home).absolute()
    if name not in (files := shipped(registry)):
        raise SieveError(unknown("shipped file", name, files))
    return files[name]


def confidence_beside(model: Path) -> Path:
    """Where the confidence model lies that was fitted with a ranker's."""
    return model.parent / f"{model.stem}.confidence.json"


def confidence(data: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """One file's `confidence`. Unless it names a model, one beside its last ranker's is taken."""
    own = dict(data.get("confidence", {}))
    for written in reversed(data.get("passes", ())):
        if model := written.get("rank", {}).get("model"):
            beside = confidence_beside(Path(model).expanduser())
            if (folder / beside).is_file():
                own.setdefault("model", str(beside))
    return own


def _within(holder: Any, hints: Mapping[Any, Any], keys: Keys) -> Iterator[Place]:
    for key, hint in hints.items():
        value, marks = holder[key], get_args(hint)[1:] if get_origin(hint) is Annotated else ()
        for mark in marks:
            if isinstance(mark, OnDisk) and value and value not in mark.names():
                yield Place(holder, (*keys, key), mark)
        yield from _within(value, inner_types(hint, value), (*keys, key))
