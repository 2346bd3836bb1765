"""What a ruleset comes to after `extends`: one file that gives the same results."""

import os
from collections.abc import Iterator
from copy import deepcopy
from itertools import count
from pathlib import Path
from typing import Any

from sieve.extension.functions import label
from sieve.extension.registry import Registry
from sieve.ruleset import paths
from sieve.ruleset.extending import Written, dropped
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.phrases import Pattern, pattern
from sieve.ruleset.places import Scope
from sieve.ruleset.schema import VERSION
from sieve.ruleset.source import Keys, Yaml
from sieve.ruleset.writing import dump

_TAKEN = frozenset(
    """version description extends drop mentions confidence constraints passes rule_features
    examples""".split()
)
"""The keys that don't simply add up."""


def flattened(ruleset: Ruleset, registry: Registry) -> str:
    """YAML with no `extends`, no relative path, and each part's origin as a comment."""
    flat = _Flat(ruleset, registry)
    files = " < ".join(flat.origin(source.path) for source in reversed(ruleset.sources))
    return f"# {files}\n{dump(flat.data, flat.comments)}"


class _Flat:
    def __init__(self, ruleset: Ruleset, registry: Registry) -> None:
        self._draft, self._sources = ruleset.written, ruleset.sources
        self._shipped = {path: name for name, path in registry.rulesets.items()}
        self._kinds = registry.rules["pass kind"]
        self._entities: dict[tuple[Pattern, Scope], int] = {}
        self.data: Written = {"version": VERSION}
        self.comments: dict[Keys, str] = {}
        own = self._sources[-1].data
        self._put("description", own.get("description"))
        for key in "mentions", "confidence":
            self._put(key, getattr(self._draft, key))
            layers = [(source.path, source.data.get(key, {})) for source in self._sources]
            for name in self.data.get(key, ()):
                setters = [path for path, given in layers if name in given]
                self.comments[key, name] = self.origin(setters[-1]) if setters else "by its ranker"
        self._constraints()
        self._declarations()
        self._passes()
        self._rule_features()
        self._put("examples", own.get("examples"))
        self.data = deepcopy(self.data)
        shipped = {str(path): name for name, path in paths.shipped(registry).items()}
        for place in paths.places(self.data, registry):
            place.move(shipped.get(place.path, place.path))

    def origin(self, path: Path) -> str:
        """A shipped ruleset's name, or the file's path."""
        name = self._shipped.get(path) or os.path.normpath(path)
        return name if name.isprintable() else ascii(name)

    def _put(self, key: str, value: Any) -> None:
        if value:
            self.data[key] = value

    def _constraints(self) -> None:
        self._put("constraints", self._draft.constraints)
        homes = {label(c): s.path for s in self._sources for c in s.data.get("constraints", ())}
        for index, constraint in enumerate(self._draft.constraints):
            self.comments["constraints", index] = self.origin(homes[label(constraint)])

    def _declarations(self) -> None:
        """Every other key. Items add up, but one with a name replaces another of that name."""
        sections: dict[str, dict[Any, tuple[Any, list[Path]]]] = {}
        numbers = count()
        for source in self._draft.merged:
            for key in (key for key in source.data if key not in _TAKEN):
                section, given = sections.setdefault(key, {}), source.data[key]
                if not isinstance(given, dict | list):
                    self.data[key], self.comments[key,] = given, self.origin(source.path)
                    continue
                for name, item in _by_name(given, numbers):
                    homes = [source.path]
                    if key == "entities":
                        name = self._entity(item, name)
                    if key == "entities" and name in section:
                        item, homes = _joined(section[name][0], item), section[name][1] + homes
                    elif key == "lists" and isinstance(item, dict) and "file" in item:
                        item = item | {
                            "file": str(paths.named(item["file"], source.path).absolute())
                        }
                    section[name] = item, homes
        for key, section in sections.items():
            keyed = any(isinstance(source.data.get(key), dict) for source in self._draft.merged)
            items = {name: item for name, (item, _) in section.items()}
            self._put(key, items if keyed else list(items.values()))
            for index, (name, (_, homes)) in enumerate(section.items()):
                self.comments[key, name if keyed else index] = ", ".join(map(self.origin, homes))

    def _entity(self, item: Written, number: int) -> int:
        """The number of the earlier entity that shares a name with this one, or else its own."""
        names = [(pattern(n), Scope.of(item)) for n in item["names"] if isinstance(n, str)]
        number = next((self._entities[name] for name in names if name in self._entities), number)
        self._entities |= dict.fromkeys(names, number)
        return number

    def _passes(self) -> None:
        self._put("passes", self._draft.passes)
        for index, written in enumerate(self._draft.passes):
            (first, _), *later = self._history(written["name"])
            self.comments["passes", index] = self.origin(first.path)
            for source, change in later:
                self._changed(("passes", index), written, change, source)
            if moves := [s for s, change in later if change.keys() & {"before", "after"}]:
                self.comments["passes", index] += f", moved by {self.origin(moves[-1].path)}"

    def _history(self, name: str) -> list[tuple[Yaml, Written]]:
        """The files that have made a pass what it is, with what each says of it."""
        found: list[tuple[Yaml, Written]] = []
        for source in self._sources:
            found = [] if name in dropped(source.data) else found
            found += [(source, p) for p in source.data.get("passes", ()) if p["name"] == name]
        return found

    def _changed(self, keys: Keys, written: Written, change: Written, source: Yaml) -> None:
        for key in change.keys() & written.keys() - {"name"}:
            if key in self._kinds and isinstance(change[key], dict):
                self._changed((*keys, key), written[key], change[key], source)
            else:
                self.comments[*keys, key] = self.origin(source.path)

    def _rule_features(self) -> None:
        """Listed only if the feature `rules` stands for more than the link passes, in order."""
        running = {each["name"]: each for each in self._draft.passes}
        rules: list[Written] = []
        for rule in self._draft.rules:
            if rule not in rules:
                rules.append(rule)
        if rules == [each for each in running.values() if each in rules]:
            return
        self.data["rule_features"] = [
            rule["name"] if running.get(rule["name"]) == rule else rule for rule in rules
        ]
        self.comments["rule_features",] = "what the feature `rules` stands for; a name is a pass"
        for index, rule in enumerate(self.data["rule_features"]):
            if isinstance(rule, dict):
                fate = "since changed" if rule["name"] in running else "dropped"
                home = next(self._declaring(rule["name"]))
                self.comments["rule_features", index] = f"{self.origin(home)}, {fate}"

    def _declaring(self, name: str) -> Iterator[Path]:
        for source in self._sources:
            for each in *source.data.get("passes", ()), *source.data.get("rule_features", ()):
                if isinstance(each, dict) and each["name"] == name:
                    yield source.path


def _by_name(section: Any, numbers: Iterator[int]) -> Iterator[tuple[Any, Any]]:
    """An item with no name gets the next of the `numbers`."""
    if isinstance(section, dict):
        yield from section.items()
        return
    for item, number in zip(section, numbers, strict=False):
        yield item.get("name", number) if isinstance(item, dict) else number, item


def _joined(old: Written, new: Written) -> Written:
    return old | new | {"names": old["names"] + [n for n in new["names"] if n not in old["names"]]}
