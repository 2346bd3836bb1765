"""Find a ruleset, follow its `extends`, and merge the files into one."""

import os
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sieve.data.errors import SieveError, unknown
from sieve.extension.functions import label, parse
from sieve.extension.registry import Registry
from sieve.io import limits
from sieve.ruleset import source as yaml_source
from sieve.ruleset.checking import check
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.source import Yaml

Spec = dict[str, Any]
_CONDITIONS = ("match", "rank", "anaphor", "antecedent")


@dataclass
class Ruleset:
    """A checked ruleset, with all that it inherits."""

    name: str
    description: str = ""
    mentions: Spec = field(default_factory=dict)
    constraints: list[Any] = field(default_factory=list)
    passes: list[Spec] = field(default_factory=list)
    rules: list[Spec] = field(default_factory=list)
    """Every deterministic pass that was ever declared, dropped or not: the feature `rules`."""
    knowledge: Knowledge = field(default_factory=Knowledge)
    sources: list[Yaml] = field(default_factory=list)
    """The files that were merged; the ruleset's own is last."""

    def files(self) -> list[Path]:
        """Every file that the ruleset is read from."""
        models = [Path(p["rank"]["model"]) for p in self.passes if p.get("rank", {}).get("model")]
        return [source.path for source in self.sources] + self.knowledge.files + models

    def extended(self, changes: Spec, registry: Registry) -> "Ruleset":
        """A copy, as a file with these changes would extend it."""
        changed = deepcopy(self)
        _merge(changed, Yaml(Path(self.name), changes, {}), registry, bool(self.sources))
        changed.sources = self.sources
        return changed


def locate(name: str | os.PathLike[str], registry: Registry, folder: Path = Path()) -> Path:
    """The file of a shipped name, or of a path from `folder`."""
    if isinstance(name, str) and name in registry.rulesets:
        return registry.rulesets[name]
    path = folder / Path(name).expanduser()
    if os.path.isfile(path):
        return path
    if path.suffix or len(Path(name).parts) > 1:
        raise SieveError(f"no ruleset file {path}")
    raise SieveError(unknown("ruleset", str(name), registry.rulesets))


def read(name: str | os.PathLike[str], registry: Registry) -> Ruleset:
    """Load a shipped ruleset or a file."""
    chain = [yaml_source.read(locate(name, registry))]
    while isinstance(chain[-1].data, dict) and isinstance(chain[-1].data.get("extends"), str):
        child = chain[-1]
        try:
            parent = locate(child.data["extends"], registry, child.path.parent)
        except SieveError as error:
            raise child.error(("extends",), str(error)) from None
        if any(parent.samefile(earlier.path) for earlier in chain):
            cycle = " extends ".join(path.name for path in [*(s.path for s in chain), parent])
            raise child.error(("extends",), f"a cycle: {cycle}")
        if len(chain) > limits.RULESET_DEPTH:
            raise child.error(("extends",), f"more than {limits.RULESET_DEPTH} files deep")
        chain.append(yaml_source.read(parent))
    ruleset = Ruleset(str(name), sources=chain[::-1])
    for source in ruleset.sources:
        _merge(ruleset, source, registry, source is not ruleset.sources[0])
    return ruleset


def _merge(ruleset: Ruleset, source: Yaml, registry: Registry, extending: bool) -> None:
    check(source, registry)
    data = source.data
    ruleset.description = data.get("description", "")
    ruleset.mentions |= data.get("mentions", {})
    dropped = data.get("drop", [])
    dropped = [dropped] if isinstance(dropped, str) else dropped
    names = [p["name"] for p in ruleset.passes]
    names += [name for c in ruleset.constraints for name in (parse(c)[0], label(c))]
    for index, name in enumerate(dropped):
        if name not in names:
            raise source.error(("drop", index), unknown("pass or constraint", name, names))
    ruleset.passes = [p for p in ruleset.passes if p["name"] not in dropped]
    kept = [c for c in ruleset.constraints if not {parse(c)[0], label(c)}.intersection(dropped)]
    ruleset.constraints = list({label(c): c for c in kept + data.get("constraints", [])}.values())
    ruleset.knowledge.add(source, registry)
    front = 0
    for index, spec in enumerate(data.get("passes", ())):
        if any(earlier["name"] == spec["name"] for earlier in data["passes"][:index]):
            raise source.error(("passes", index), f"a second pass named {spec['name']!r}")
        try:
            _check_lists(spec, ruleset.knowledge)
            if extending:
                _check_meant(spec, ruleset)
            front = _merge_pass(ruleset, deepcopy(spec), source.path.parent, front)
        except SieveError as error:
            raise source.error(("passes", index), f"pass {spec['name']!r}: {error}") from None


def _check_meant(spec: Spec, ruleset: Ruleset) -> None:
    """A new pass without conditions is most often a change to one that isn't there."""
    name, names = spec["name"], [each["name"] for each in ruleset.passes]
    if name in names or any(key in spec for key in _CONDITIONS):
        return
    dropped = any(each["name"] == name for each in ruleset.rules)
    cause = "it has been dropped" if dropped else "no inherited pass has this name"
    near = get_close_matches(name.lower(), names, cutoff=0.5)
    listed = ", ".join(map(repr, near or names)) or "none"
    raise SieveError(
        f"{cause}, and as a new pass it would link any two mentions; "
        f"{'near names' if near else 'the passes'} are {listed}; "
        "give it a `match`, or `match: []` if that is meant"
    )


def _check_lists(spec: Any, knowledge: Knowledge) -> None:
    for key, value in spec.items() if isinstance(spec, dict) else enumerate(spec):
        if key in ("lists", "same_list"):
            names = list(value.values()) if isinstance(value, dict) else value
            for name in [names] if isinstance(names, str) else names:
                if name not in knowledge.lists:
                    raise SieveError(unknown("list", name, knowledge.lists))
        elif isinstance(value, dict | list):
            _check_lists(value, knowledge)


def _merge_pass(ruleset: Ruleset, spec: Spec, folder: Path, front: int) -> int:
    """Change or insert a pass. New ones go in at `front`, ahead of all that is inherited."""
    passes = ruleset.passes
    place = next((n for n, old in enumerate(passes) if old["name"] == spec["name"]), None)
    old = {} if place is None else passes.pop(place)
    if place is not None and place < front:
        front -= 1
    if "rank" in spec:
        spec["rank"] = _merge_rank(old.get("rank", {}), spec["rank"], folder)
    if "before" in spec and "after" in spec:
        raise SieveError("give `before` or `after`, not both")
    names = [other["name"] for other in passes]
    for offset, key in enumerate(("before", "after")):
        if neighbour := spec.pop(key, None):
            if neighbour not in names:
                raise SieveError(unknown("pass", neighbour, names))
            place = names.index(neighbour) + offset
    merged = old | spec
    if "rank" in merged and merged.get("members"):
        raise SieveError("a ranked pass can't list `members`")
    if place is None:
        place = front = len(passes) if "rank" in merged else front
        front += 1
    elif place < front:
        front += 1
    passes.insert(place, merged)
    if "rank" not in merged:
        ruleset.rules.append(merged)
    return front


def _merge_rank(old: Spec, new: Spec, folder: Path) -> Spec:
    if new.get("model"):
        new["model"] = str((folder / Path(new["model"]).expanduser()).absolute())
    if "features" in new:
        if "inherited" in new["features"] and not old:
            raise SieveError("there are no `inherited` features")
        new["features"] = [old["features"] if f == "inherited" else f for f in new["features"]]
    elif not old:
        raise SieveError("`rank` needs `features`")
    return old | new
