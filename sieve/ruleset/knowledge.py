"""What a ruleset declares beside its passes: entities, lists, corrections, vetoes and the like."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from sieve.data.errors import SieveError
from sieve.extension.registry import Registry
from sieve.io.formats import Source
from sieve.ruleset import source as yaml_source
from sieve.ruleset import tally
from sieve.ruleset.checking import check
from sieve.ruleset.conditions import Conditions
from sieve.ruleset.corrections import Correction
from sieve.ruleset.phrases import Pattern, pattern
from sieve.ruleset.places import EVERYWHERE, SCOPE_KEYS, Place, Scope
from sieve.ruleset.shapes import typed
from sieve.ruleset.source import Keys, Yaml
from sieve.ruleset.specs import Veto


@dataclass
class Declared:
    """Phrases, and the attributes that their mentions get."""

    phrases: list[str]
    attributes: dict[str, Any]
    scope: Scope = EVERYWHERE
    called: str | None = None
    owner: int | None = None
    """For a name with a scope of its own, the number of its entity."""


class Attributed(NamedTuple):
    """Words of a quotation, and what names its speaker and its addressee."""

    words: Place
    speaker: Place | None
    addressee: Place | None
    scope: Scope

    def places(self) -> list[Place]:
        return [*filter(None, (self.words, self.speaker, self.addressee))]


class Forbidden(NamedTuple):
    """An item of `forbid`, and where it stands."""

    written: dict[str, Any]
    path: Path
    line: int | None


@dataclass
class Knowledge:
    """The declarations of a ruleset and of those that it extends."""

    entities: list[Declared] = field(default_factory=list)
    never_merge: list[Declared] = field(default_factory=list)
    lists: dict[str, Declared] = field(default_factory=dict)
    quotations: list[Attributed] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    conditions: Conditions = field(default_factory=Conditions)
    forbidden: dict[str, Forbidden] = field(default_factory=dict)
    files: list[Path] = field(default_factory=list)
    _entity_of: dict[tuple[Pattern, Scope], int] = field(default_factory=dict)
    _settings: dict[tuple[Pattern, Scope, str], Any] = field(default_factory=dict)
    _places: dict[Pattern, list[tuple[int, int]]] = field(default_factory=dict)
    """Each phrase's lines in `never_merge`, with its place in the line."""
    _taken: dict[tuple[int, int], int] = field(default_factory=dict)
    """For an entity and a line of `never_merge`, the one place where the line names it."""

    def expected(self) -> Iterator[tuple[Place, Scope]]:
        """What should stand in the texts: all phrases but the words of `lists`."""
        items = [(list(map(Place, d.phrases)), d.scope) for d in self.entities + self.never_merge]
        items += [(each.places(), each.scope) for each in self.quotations]
        items += [(each.places(), each.scope) for each in self.corrections]
        items += [([], words.scope) for words in self.lists.values()]
        for places, scope in items:
            yield from ((place, scope) for place in (*places, scope.start, scope.end) if place)

    def names(self) -> frozenset[str]:
        """What is `expected`, as a tally counts it."""
        found = {(str(place), scope.documents) for place, scope in self.expected()}
        found |= {("", documents) for _, documents in found if documents}
        return frozenset(tally.scoped(*each) for each in found)

    def add(self, source: Yaml, registry: Registry) -> None:
        """Take in a file's declarations, refusing any that contradict others."""
        home, inherited = self._section(source, "entities", registry), len(self.entities)
        for index, spec in enumerate(home.data.get("entities", ())):
            self._add_names(spec, registry, inherited, home, ("entities", index))
        home = self._section(source, "never_merge", registry)
        for index, spec in enumerate(home.data.get("never_merge", ())):
            self._add_apart(spec, home, ("never_merge", index))
        for index, spec in enumerate(source.data.get("quotations", ())):
            people = [Place.of(spec[k]) if k in spec else None for k in ("speaker", "addressee")]
            if not any(people):
                raise source.error(("quotations", index), "give a `speaker` or an `addressee`")
            words = Place(spec["words"], spec.get("nth"))
            self.quotations.append(Attributed(words, people[0], people[1], Scope.of(spec)))
        for name, spec in source.data.get("lists", {}).items():
            self._add_list(name, spec, source, registry)
        for index, spec in enumerate(source.data.get("corrections", ())):
            try:
                attributes = _attributes(spec.get("set", {}), registry)
                self.corrections.append(Correction.of(spec, attributes))
            except SieveError as error:
                raise source.error(("corrections", index), str(error)) from None
        self.conditions.add(source, registry)
        self._add_vetoes(source)

    def _add_vetoes(self, source: Yaml) -> None:
        own: dict[str, Forbidden] = {}
        for index, spec in enumerate(source.data.get("forbid", ())):
            keys, name = ("forbid", index), spec["name"]
            try:
                typed(Veto, spec)
            except SieveError as error:
                raise source.error(keys, f"forbid {name!r}: {error}") from None
            if name in own:
                raise source.error(keys, f"a second item named {name!r}")
            own[name] = Forbidden(spec, source.path, source.lines.get(keys))
        self.forbidden |= own

    def _add_list(self, name: str, spec: Any, source: Yaml, registry: Registry) -> None:
        spec = spec if isinstance(spec, dict) else {"words": spec}
        words = list(spec.get("words", ()))
        if "file" in spec:
            path = self._file(source, ("lists", name, "file"), spec["file"])
            lines = (line.strip() for _, line in Source(path).lines())
            words += [line for line in lines if line and not line.startswith("#")]
        attributes = _attributes(spec.get("set", {}), registry)
        self.lists[name] = Declared(words, attributes, Scope.of(spec))
        self._record(self.lists[name], source, ("lists", name))

    def _add_apart(self, spec: Any, source: Yaml, keys: Keys) -> None:
        spec = spec if isinstance(spec, dict) else {"names": spec}
        line, scope = len(self.never_merge), Scope.of(spec)
        self.never_merge.append(Declared(spec["names"], {}, scope))
        for place, found in enumerate(map(pattern, spec["names"])):
            self._places.setdefault(found, []).append((line, place))
            for key in {(found, EVERYWHERE), (found, scope)} & self._entity_of.keys():
                self._take(self._entity_of[key], line, place, source, keys)

    def _add_names(
        self, spec: dict[str, Any], registry: Registry, inherited: int, source: Yaml, keys: Keys
    ) -> None:
        """An item of `entities`. A name with a scope of its own becomes a further one."""
        given = {k: v for k, v in spec.items() if k not in ("names", "called", *SCOPE_KEYS)}
        names = [name if isinstance(name, dict) else {"name": name} for name in spec["names"]]
        scope, scopes = Scope.of(spec), [(n["name"], Scope.of(spec | n)) for n in names]
        phrases = [name for name, own in scopes if own == scope]
        entity = Declared(phrases, _attributes(given, registry), scope, spec.get("called"))
        number = self._add_entity(entity, inherited, source, keys)
        for name, own in scopes:
            if own != scope:
                taken = self._entity_of.setdefault((pattern(name), own), number)
                if taken != number:
                    raise source.error(keys, f"{name!r} names two entities")
                self.entities.append(Declared([name], {}, own, owner=number))

    def _add_entity(self, new: Declared, inherited: int, source: Yaml, keys: Keys) -> int:
        """A new entity; or, if it shares a name with an inherited one, more about that one."""
        patterns = {name: (pattern(name), new.scope) for name in new.phrases}
        known = {self._entity_of[p]: name for name, p in patterns.items() if p in self._entity_of}
        for number, name in known.items():
            if number >= inherited or self.entities[number].scope != new.scope:
                raise source.error(keys, f"{name!r} names two entities")
        if len(known) > 1:
            first, second, *_ = known.values()
            raise source.error(keys, f"{first!r} and {second!r} are inherited as two entities")
        if not known:
            self.entities.append(Declared([], {}, new.scope))
        number = next(iter(known), len(self.entities) - 1)
        entity = self.entities[number]
        aliases = [name for name, found in patterns.items() if found not in self._entity_of]
        if new.attributes.items() - entity.attributes.items():
            self._record(Declared(entity.phrases, new.attributes, new.scope), source, keys)
        entity.phrases += aliases
        entity.attributes |= new.attributes
        entity.called = new.called or entity.called
        self._record(Declared(aliases, entity.attributes, new.scope), source, keys)
        for found in map(patterns.__getitem__, aliases):
            self._entity_of[found] = number
            for line, place in self._places.get(found[0], ()):
                if new.scope in (EVERYWHERE, self.never_merge[line].scope):
                    self._take(number, line, place, source, keys)
        return number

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
                key = pattern(phrase), declared.scope, name
                if self._settings.setdefault(key, value) != value:
                    raise source.error(keys, f"{phrase!r} is given two values for {name!r}")

    def _take(self, entity: int, line: int, place: int, source: Yaml, keys: Keys) -> None:
        if (other := self._taken.setdefault((entity, line), place)) != place:
            first, second = (self.never_merge[line].phrases[n] for n in sorted((place, other)))
            cause = f"{first!r} and {second!r} name one entity, yet may never merge"
            raise source.error(keys, cause)


def _attributes(given: dict[str, Any], registry: Registry) -> dict[str, Any]:
    found = {}
    for name, value in given.items():
        several = isinstance(value, list)
        many = several or registry.rule("attribute", name).gives_sets
        found[name] = frozenset(value if several else [value]) if many else value
    return found
