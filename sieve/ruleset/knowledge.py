"""What a ruleset declares about the world: entities, pairs to keep apart, and word lists."""

from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from sieve.formats import Source
from sieve.registry import Registry
from sieve.ruleset import source as yaml_source
from sieve.ruleset.checking import check
from sieve.ruleset.phrases import Pattern, pattern
from sieve.ruleset.source import Keys, Yaml


@dataclass
class Declared:
    """Phrases, and the attributes that their mentions get."""

    phrases: list[str]
    attributes: dict[str, Any]


@dataclass
class Knowledge:
    """The declarations of a ruleset and of those that it extends."""

    entities: list[Declared] = field(default_factory=list)
    never_merge: list[list[str]] = field(default_factory=list)
    lists: dict[str, Declared] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    _entity_of: dict[Pattern, int] = field(default_factory=dict)
    _settings: dict[tuple[Pattern, str], Any] = field(default_factory=dict)

    def add(self, source: Yaml, registry: Registry) -> None:
        """Take in a file's declarations, refusing any that contradict others."""
        home = self._section(source, "entities", registry)
        for index, spec in enumerate(home.data.get("entities", ())):
            given = {name: value for name, value in spec.items() if name != "names"}
            entity = Declared(spec["names"], _attributes(given, registry))
            for name in entity.phrases:
                number = self._entity_of.setdefault(pattern(name), len(self.entities))
                if number != len(self.entities):
                    raise home.error(("entities", index), f"{name!r} names two entities")
            self.entities.append(entity)
            self._record(entity, home, ("entities", index))
            self._check_apart(self.never_merge, home, ("entities", index))
        home = self._section(source, "never_merge", registry)
        for index, phrases in enumerate(home.data.get("never_merge", ())):
            self._check_apart([phrases], home, ("never_merge", index))
            self.never_merge.append(phrases)
        for name, spec in source.data.get("lists", {}).items():
            spec = spec if isinstance(spec, dict) else {"words": spec}
            words = list(spec.get("words", ()))
            if "file" in spec:
                path = self._file(source, ("lists", name, "file"), spec["file"])
                lines = (line.strip() for _, line in Source(path).lines())
                words += [line for line in lines if line and not line.startswith("#")]
            self.lists[name] = Declared(words, _attributes(spec.get("set", {}), registry))
            self._record(self.lists[name], source, ("lists", name))

    def _file(self, source: Yaml, keys: Keys, name: str) -> Path:
        path = source.path.parent / Path(name).expanduser()
        if not path.is_file():
            raise source.error(keys, f"no file {path}")
        self.files.append(path)
        return path

    def _section(self, source: Yaml, key: str, registry: Registry) -> Yaml:
        """The file that holds a section: this one, or the YAML list that it names."""
        if not isinstance(source.data.get(key), str):
            return source
        other = yaml_source.read(self._file(source, (key,), source.data[key]))
        if not isinstance(other.data, list):
            raise other.error((), f"{key!r} takes a list")
        home = Yaml(other.path, {key: other.data}, {(key, *k): n for k, n in other.lines.items()})
        check(home, registry)
        return home

    def _record(self, declared: Declared, source: Yaml, keys: Keys) -> None:
        for phrase in declared.phrases:
            for name, value in declared.attributes.items():
                if self._settings.setdefault((pattern(phrase), name), value) != value:
                    raise source.error(keys, f"{phrase!r} is given two values for {name!r}")

    def _check_apart(self, groups: list[list[str]], source: Yaml, keys: Keys) -> None:
        for phrases in groups:
            for first, second in combinations(phrases, 2):
                entity = self._entity_of.get(pattern(first))
                if entity is not None and entity == self._entity_of.get(pattern(second)):
                    cause = f"{first!r} and {second!r} name one entity, yet may never merge"
                    raise source.error(keys, cause)


def _attributes(given: dict[str, Any], registry: Registry) -> dict[str, Any]:
    found = {}
    for name, value in given.items():
        several = isinstance(value, list)
        many = several or registry.rule("attribute", name).marks.get("many")
        found[name] = frozenset(value if several else [value]) if many else value
    return found
