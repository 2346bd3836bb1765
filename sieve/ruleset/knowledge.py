"""What a ruleset declares about the world: entities, pairs to keep apart, and word lists."""

from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from sieve.extension.registry import Registry
from sieve.io.formats import Source
from sieve.ruleset import source as yaml_source
from sieve.ruleset.checking import check
from sieve.ruleset.phrases import Pattern, pattern
from sieve.ruleset.source import Keys, Yaml


@dataclass
class Declared:
    """Phrases, and the attributes that their mentions get."""

    phrases: list[str]
    attributes: dict[str, Any]


class Attributed(NamedTuple):
    """Words of a quotation, and phrases that name its speaker and its addressee."""

    words: str
    speaker: str | None = None
    addressee: str | None = None


@dataclass
class Knowledge:
    """The declarations of a ruleset and of those that it extends."""

    entities: list[Declared] = field(default_factory=list)
    never_merge: list[list[str]] = field(default_factory=list)
    lists: dict[str, Declared] = field(default_factory=dict)
    quotations: list[Attributed] = field(default_factory=list)
    files: list[Path] = field(default_factory=list)
    _entity_of: dict[Pattern, int] = field(default_factory=dict)
    _settings: dict[tuple[Pattern, str], Any] = field(default_factory=dict)
    _places: dict[Pattern, list[tuple[int, int]]] = field(default_factory=dict)
    """Each phrase's lines in `never_merge`, with its place in the line."""
    _taken: dict[tuple[int, int], int] = field(default_factory=dict)
    """For an entity and a line of `never_merge`, the one place where the line names it."""

    def names(self) -> frozenset[str]:
        """The phrases of all but `lists`, each of which is expected in the texts."""
        names = (entity.phrases for entity in self.entities)
        return frozenset(filter(None, chain(*names, *self.never_merge, *self.quotations)))

    def add(self, source: Yaml, registry: Registry) -> None:
        """Take in a file's declarations, refusing any that contradict others."""
        home, inherited = self._section(source, "entities", registry), len(self.entities)
        for index, spec in enumerate(home.data.get("entities", ())):
            given = {name: value for name, value in spec.items() if name != "names"}
            entity = Declared(spec["names"], _attributes(given, registry))
            self._add_entity(entity, inherited, home, ("entities", index))
        home = self._section(source, "never_merge", registry)
        for index, phrases in enumerate(home.data.get("never_merge", ())):
            line = len(self.never_merge)
            self.never_merge.append(phrases)
            for place, found in enumerate(map(pattern, phrases)):
                self._places.setdefault(found, []).append((line, place))
                if found in self._entity_of:
                    self._take(self._entity_of[found], line, place, home, ("never_merge", index))
        for index, spec in enumerate(source.data.get("quotations", ())):
            if len(spec) == 1:
                raise source.error(("quotations", index), "give a `speaker` or an `addressee`")
            self.quotations.append(Attributed(**spec))
        for name, spec in source.data.get("lists", {}).items():
            spec = spec if isinstance(spec, dict) else {"words": spec}
            words = list(spec.get("words", ()))
            if "file" in spec:
                path = self._file(source, ("lists", name, "file"), spec["file"])
                lines = (line.strip() for _, line in Source(path).lines())
                words += [line for line in lines if line and not line.startswith("#")]
            self.lists[name] = Declared(words, _attributes(spec.get("set", {}), registry))
            self._record(self.lists[name], source, ("lists", name))

    def _add_entity(self, new: Declared, inherited: int, source: Yaml, keys: Keys) -> None:
        """A new entity; or, if it shares a name with an inherited one, more about that one."""
        patterns = {name: pattern(name) for name in new.phrases}
        known = {self._entity_of[p]: name for name, p in patterns.items() if p in self._entity_of}
        for number, name in known.items():
            if number >= inherited:
                raise source.error(keys, f"{name!r} names two entities")
        if len(known) > 1:
            first, second, *_ = known.values()
            raise source.error(keys, f"{first!r} and {second!r} are inherited as two entities")
        if not known:
            self.entities.append(Declared([], {}))
        number = next(iter(known), len(self.entities) - 1)
        entity = self.entities[number]
        aliases = [name for name, found in patterns.items() if found not in self._entity_of]
        if new.attributes.items() - entity.attributes.items():
            self._record(Declared(entity.phrases, new.attributes), source, keys)
        entity.phrases += aliases
        entity.attributes |= new.attributes
        self._record(Declared(aliases, entity.attributes), source, keys)
        for found in map(patterns.__getitem__, aliases):
            self._entity_of[found] = number
            for line, place in self._places.get(found, ()):
                self._take(number, line, place, source, keys)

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

    def _take(self, entity: int, line: int, place: int, source: Yaml, keys: Keys) -> None:
        if (other := self._taken.setdefault((entity, line), place)) != place:
            first, second = (self.never_merge[line][n] for n in sorted((place, other)))
            cause = f"{first!r} and {second!r} name one entity, yet may never merge"
            raise source.error(keys, cause)


def _attributes(given: dict[str, Any], registry: Registry) -> dict[str, Any]:
    found = {}
    for name, value in given.items():
        several = isinstance(value, list)
        many = several or registry.rule("attribute", name).gives_sets
        found[name] = frozenset(value if several else [value]) if many else value
    return found
