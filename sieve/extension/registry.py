"""Load the plugins and keep their rules by name."""

import logging
import sys
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy

from sieve.data.errors import SieveError, unknown
from sieve.data.mentions import Mention, mention_class
from sieve.extension.functions import Call, Rule
from sieve.extension.hooks import Hooks
from sieve.extension.naming import Naming
from sieve.extension.wording import Wording
from sieve.io.formats import Format

KINDS = (
    "attribute", "matcher", "entity matcher", "constraint", "selector", "head finder", "feature",
    "cue", "outliner", "annotator", "rewriter", "pass kind",
)  # fmt: skip
_KEYWORDS = {
    "all", "any", "not", "rules", "inherited", "new_entity", "product", "pair", "anaphor",
    "antecedent",
}  # fmt: skip
_PASS_KEYS = {
    "name", "description", "before", "after", "constraints", "window", "match", "select", "members",
    "waive",
}  # fmt: skip


class Registry:
    """Everything that plugins supply. A broken plugin is left out whole, and named."""

    def __init__(self, extra: Mapping[str, object] | None = None) -> None:
        """Load the installed plugins and those in `extra`, where None leaves one out."""
        self.rules: dict[str, dict[str, Rule]] = {kind: {} for kind in KINDS}
        self.formats: dict[str, Format] = {}
        self.rulesets: dict[str, Path] = {}
        self.namings: list[Naming] = []
        self.wordings: list[Wording] = []
        self.problems: list[str] = []
        self.extra = dict(extra or {})
        self.owners: dict[tuple[str, str], str] = {}
        self._modules = {__name__}
        # A plugin that ships in Sieve's own distribution keeps its names in a clash.
        points = entry_points(group="sieve")
        ours = {point.value for point in points if point.dist and point.dist.name == "coref-sieve"}
        for point in sorted(points, key=lambda point: (point.value not in ours, point.name)):
            if self.extra.get(point.name, point) is not None:
                self._try(point.name, point.load)
        for name, plugin in self.extra.items():
            if plugin is not None:
                self._try(name, lambda plugin=plugin: plugin)  # type: ignore[misc]

    def _try(self, name: str, load: Callable[[], object]) -> None:
        try:
            self._add(name, load())
        except Exception as error:
            cause = error if isinstance(error, SieveError) else f"{type(error).__name__}: {error}"
            self.problems.append(f"plugin {name!r} is left out: {cause}")
            logging.getLogger("sieve").warning(self.problems[-1])

    def _add(self, plugin: str, module: object) -> None:
        manager = pluggy.PluginManager("sieve")
        manager.add_hookspecs(Hooks)
        manager.register(module, plugin)
        manager.check_pending()
        found: list[tuple[dict[str, Any], str, str, Any]] = []
        for kind in (*KINDS, "format", "ruleset"):
            for items in getattr(manager.hook, f"sieve_{kind.replace(' ', '_')}s")():
                for item in items:
                    if kind == "format":
                        found.append((self.formats, kind, item.name, item))
                    elif kind == "ruleset":
                        found.append((self.rulesets, kind, Path(item).stem, Path(item)))
                    else:
                        rule = Rule(kind, getattr(item, "kind", item.__name__), plugin, item)
                        _check(rule)
                        found.append((self.rules[kind], kind, rule.name, rule))
        namings = [naming for items in manager.hook.sieve_namings() for naming in items]
        wordings = [wording for items in manager.hook.sieve_wordings() for wording in items]
        owners = dict(self.owners)
        for _, kind, name, _ in found:
            # A matcher is a feature too, so the two share their names.
            key = "matcher" if kind == "feature" else kind, name
            if key in owners:
                raise SieveError(f"its {kind} {name!r} has a name that {owners[key]!r} has taken")
            owners[key] = plugin
        self.owners = owners
        self.namings += namings
        self.wordings += wordings
        self._modules.add(getattr(module, "__module__", None) or getattr(module, "__name__", ""))
        for table, _, name, item in found:
            table[name] = item
            if isinstance(item, Rule):
                self._modules.add(item.function.__module__ or "")

    def files(self) -> list[Path]:
        """The code and data of Sieve and its plugins: whole packages, and the rulesets.

        A plugin that is a lone module counts with the imported modules that stand beside it.
        """
        found = set(self.rulesets.values())
        found.update(path.with_suffix(".model") for path in self.rulesets.values())
        for top in {name.partition(".")[0] for name in self._modules}:
            module = sys.modules.get(top)
            for folder in getattr(module, "__path__", ()):
                found.update(_files_under(Path(folder)))
            if not hasattr(module, "__path__") and (own := getattr(module, "__file__", None)):
                loaded = (getattr(other, "__file__", None) for other in list(sys.modules.values()))
                found.update(
                    p for p in map(Path, filter(None, loaded)) if p.parent == Path(own).parent
                )
        return sorted(path for path in found if path.is_file())

    def rule(self, kind: str, name: str) -> Rule:
        """The rule of this kind and name."""
        if name not in self.rules[kind]:
            raise SieveError(unknown(kind, name, self.rules[kind]))
        return self.rules[kind][name]

    def bind(self, kind: str, call: Call) -> Callable[..., Any]:
        """The function that YAML calls for, with its parameters set."""
        return self.rule(kind, call.name).bind(call)

    @cached_property
    def mention(self) -> type[Mention]:
        """The class of mentions that have every plugin's attributes."""
        rules = self.rules["attribute"]
        relations = {name for name, rule in rules.items() if rule.gives_mention}
        return mention_class({name: rule.function for name, rule in rules.items()}, relations)


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if not path.name.startswith((".", "__pycache__")):
            yield from _files_under(path) if path.is_dir() else [path]


def _check(rule: Rule) -> None:
    reserved = rule.kind == "attribute" and rule.name in Mention.RESERVED
    reserved |= rule.kind == "pass kind" and rule.name in _PASS_KEYS
    if reserved or rule.name in _KEYWORDS:
        raise SieveError(f"its {rule.kind} {rule.name!r} has a reserved name")
    if rule.parameters and rule.kind == "attribute":
        raise SieveError(f"its attribute {rule.name!r} has parameters")


@cache
def installed() -> Registry:
    """The registry of the installed plugins, loaded once."""
    return Registry()
