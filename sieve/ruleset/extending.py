"""Merge a ruleset's files, each into what it extends, while they are still YAML."""

from copy import deepcopy
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from sieve.data.errors import SieveError, unknown
from sieve.extension.functions import Call, label
from sieve.extension.registry import Registry
from sieve.ruleset import paths
from sieve.ruleset.checking import check
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.shapes import keys_of, typed
from sieve.ruleset.source import Yaml, read
from sieve.ruleset.specs import LINK, PassSpec, kind_of, spec_type
from sieve.ruleset.writing import inline

Written = dict[str, Any]
DECLARATIONS = ("entities", "never_merge", "quotations", "corrections", "forbid")
"""The top-level lists that `Knowledge` takes in."""
_CONDITIONS = ("match", "anaphor", "antecedent")


@dataclass
class Draft:
    """Checked YAML with all that it inherits. Only what reads or writes YAML looks at it."""

    name: str
    description: str = ""
    mentions: Written = field(default_factory=dict)
    confidence: Written = field(default_factory=dict)
    constraints: list[Any] = field(default_factory=list)
    passes: list[Written] = field(default_factory=list)
    rules: list[Written] = field(default_factory=list)
    knowledge: Knowledge = field(default_factory=Knowledge)
    sources: list[Yaml] = field(default_factory=list)
    shipped: set[str] = field(default_factory=set)
    merged: list[Yaml] = field(default_factory=list)
    """Each file's data, with the lists that it names read in, less what later files drop."""

    def declared(self, section: str) -> list[Any]:
        """The items of one top-level list as they are written, the inherited ones first."""
        return [item for each in self.merged for item in each.data.get(section, ())]


def typed_pass(written: Written, registry: Registry) -> tuple[str, PassSpec]:
    """A merged pass's kind and spec."""
    kind = registry.rule("pass kind", kind_of(written, registry) or LINK)
    return kind.name, typed(spec_type(kind), written)


def merge(draft: Draft, source: Yaml, registry: Registry, extending: bool) -> None:
    """Check a file, and take it in."""
    check(source, registry)
    data = source.data
    mentions, passes = (
        deepcopy(data.get("mentions", {})),
        list(map(deepcopy, data.get("passes", ()))),
    )
    confidence = paths.confidence(data, source.path.parent)
    parts = {"mentions": mentions, "passes": passes, "confidence": confidence}
    _anchor(parts, draft, source, registry)
    draft.description = data.get("description", "")
    draft.mentions |= mentions
    draft.confidence |= confidence
    _drop(draft, source, registry)
    constraints = draft.constraints + data.get("constraints", [])
    draft.constraints = list({label(c): c for c in constraints}.values())
    draft.knowledge.add(source, registry)
    for section in ("conditions", "forbid"):
        written = data.get(section, ())
        for key, item in written.items() if isinstance(written, dict) else enumerate(written):
            try:
                _check_lists(item, draft.knowledge)
            except SieveError as error:
                raise source.error((section, key), str(error)) from None
    draft.merged.append(_whole(source))
    front, inherited = 0, len(draft.rules)
    for index, spec in enumerate(passes):
        if any(earlier["name"] == spec["name"] for earlier in passes[:index]):
            raise source.error(("passes", index), f"a second pass named {spec['name']!r}")
        try:
            _check_lists(spec, draft.knowledge)
            if extending and not kind_of(spec, registry):
                _check_meant(spec, draft)
            front = _merge_pass(draft, spec, registry, front)
        except SieveError as error:
            raise source.error(("passes", index), f"pass {spec['name']!r}: {error}") from None
    if "rule_features" in data:
        _add_rule_features(draft, source, inherited)


def _whole(source: Yaml) -> Yaml:
    data = dict(source.data)
    for key in paths.SECTIONS:
        if isinstance(data.get(key), str):
            data[key] = read(paths.named(data[key], source.path)).data
    return Yaml(source.path, data, {})


def _add_rule_features(draft: Draft, source: Yaml, inherited: int) -> None:
    """A name stands for a pass of this file. Those that aren't named come last."""
    own, listed = {each["name"]: each for each in draft.rules[inherited:]}, []
    for index, item in enumerate(source.data["rule_features"]):
        try:
            if not isinstance(item, str):
                _check_lists(item, draft.knowledge)
            elif item not in own:
                raise SieveError(unknown("link pass", item, own))
        except SieveError as error:
            raise source.error(("rule_features", index), str(error)) from None
        listed.append(own.pop(item) if isinstance(item, str) else deepcopy(item))
    draft.rules[inherited:] = [*listed, *own.values()]


def _anchor(data: Written, draft: Draft, source: Yaml, registry: Registry) -> None:
    """Make the paths absolute."""
    for place in paths.places(data, registry):
        by_name = place.path.startswith(paths.SHIPPED)
        try:
            place.move(str(paths.located(place.path, source.path, registry)))
            list(place.mark.files(place.path))
        except SieveError as error:
            raise source.error(place.keys, str(error)) from None
        homes = {source.path, Path(place.path).with_suffix(".yaml")}
        if by_name or not homes.isdisjoint(registry.rulesets.values()):
            draft.shipped.add(place.path)


def dropped(data: Written) -> list[Any]:
    """What a file's `drop` lists."""
    given = data.get("drop") or []
    return given if isinstance(given, list) else [given]


def _drop(draft: Draft, source: Yaml, registry: Registry) -> None:
    items = dropped(source.data)
    known = [(c, {Call.of(c).name, label(c)}) for c in draft.constraints]
    names = [p["name"] for p in draft.passes] + [name for _, both in known for name in both]
    vetoes = draft.declared("forbid")
    names += [veto["name"] for veto in vetoes]
    withdrawn = [veto for veto in vetoes if veto["name"] in items]
    for veto in withdrawn:
        _withdraw(draft, "forbid", veto)
    for index, item in enumerate(items):
        if isinstance(item, dict):
            if not _withdraw(draft, *next(iter(item.items()))):
                cause = f"no inherited declaration is written as {inline(item)[1:-1]:.200}"
                raise source.error(("drop", index), cause)
        elif item not in names:
            raise source.error(("drop", index), unknown("pass or constraint", item, names))
    gone = {item for item in items if isinstance(item, str)}
    draft.passes = [p for p in draft.passes if p["name"] not in gone]
    draft.constraints = [c for c, both in known if both.isdisjoint(gone)]
    if withdrawn or any(isinstance(item, dict) for item in items):
        files, draft.knowledge = draft.knowledge.files, Knowledge()
        for each in draft.merged:
            draft.knowledge.add(each, registry)
        draft.knowledge.files = files


def _withdraw(draft: Draft, section: str, item: Any) -> bool:
    """Take a declaration out of the files that have it, and say whether any does."""
    if section not in DECLARATIONS or item not in draft.declared(section):
        return False
    for each in draft.merged:
        each.data[section] = [other for other in each.data.get(section, ()) if other != item]
    return True


def _check_meant(spec: Written, draft: Draft) -> None:
    """A new pass without conditions is most often a change to one that isn't there."""
    name, names = spec["name"], [each["name"] for each in draft.passes]
    if name in names or any(key in spec for key in _CONDITIONS):
        return
    gone = any(each["name"] == name for each in draft.rules)
    cause = "it has been dropped" if gone else "no inherited pass has this name"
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


def _merge_pass(draft: Draft, spec: Written, registry: Registry, front: int) -> int:
    """Change or insert a pass. New link passes go in at `front`, ahead of all that is inherited."""
    passes = draft.passes
    place = next((n for n, old in enumerate(passes) if old["name"] == spec["name"]), None)
    old = {} if place is None else passes.pop(place)
    if place is not None and place < front:
        front -= 1
    if "before" in spec and "after" in spec:
        raise SieveError("give `before` or `after`, not both")
    names = [other["name"] for other in passes]
    for offset, key in enumerate(("before", "after")):
        if neighbour := spec.pop(key, None):
            if neighbour not in names:
                raise SieveError(unknown("pass", neighbour, names))
            place = names.index(neighbour) + offset
    merged = _changed(old, spec, registry)
    kind, _ = typed_pass(merged, registry)
    if place is None:
        place = front = front if kind == LINK else len(passes)
        front += 1
    elif place < front:
        front += 1
    passes.insert(place, merged)
    if kind == LINK:
        draft.rules.append(merged)
    return front


def _changed(old: Written, new: Written, registry: Registry) -> Written:
    """What stands under the kind's own key changes key by key too."""
    kind = kind_of(new, registry) or kind_of(old, registry) or LINK
    keys = keys_of(spec_type(registry.rule("pass kind", kind)))
    if foreign := next((key for key in new if key not in keys), None):
        raise SieveError(f"a {kind} pass takes no `{foreign}`")
    merged = {key: value for key, value in old.items() if key in keys} | new
    if isinstance(new.get(kind), dict):
        inherited = old.get(kind, {})
        merged[kind] = inherited | new[kind]
        for key, items in new[kind].items():
            if (kind, key) == ("rank", "weights"):
                both = [*inherited.get(key, ()), *items]
                merged[kind][key] = list({each.get("name"): each for each in both}.values())
            if key == "features" and "inherited" in items:
                if key not in inherited:
                    raise SieveError(f"there are no `inherited` {key}")
                merged[kind][key] = [inherited[key] if x == "inherited" else x for x in items]
    return merged
