"""Load the plugins and keep their rules by name."""

import logging
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from importlib.metadata import entry_points
from pathlib import Path
from typing import Any

import pluggy

from sieve.errors import SieveError, unknown
from sieve.formats import Format
from sieve.hooks import Hooks
from sieve.mentions import Mention, mention_class
from sieve.rule import Rule, parse

KINDS = (
    "attribute", "matcher", "constraint", "selector", "head finder", "feature", "annotator",
    "rewriter",
)  # fmt: skip
_KEYWORDS = {
    "all", "any", "not", "rules", "inherited", "new_entity", "product", "pair", "anaphor",
    "antecedent",
}  # fmt: skip


class Registry:
    """Everything that plugins supply. A broken plugin is left out whole, and named."""

    def __init__(self, extra: Mapping[str, object] | None = None) -> None:
        """Load the installed plugins, and the modules or objects in `extra`."""
        self.rules: dict[str, dict[str, Rule]] = {kind: {} for kind in KINDS}
        self.formats: dict[str, Format] = {}
        self.rulesets: dict[str, Path] = {}
        self.problems: list[str] = []
        self.extra = dict(extra or {})
        self.owners: dict[tuple[str, str], str] = {}
        # A plugin that ships in Sieve's own distribution keeps its names in a clash.
        points = entry_points(group="sieve")
        ours = {point.value for point in points if point.dist and point.dist.name == "coref-sieve"}
        for point in sorted(points, key=lambda point: (point.value not in ours, point.name)):
            self._try(point.name, point.load)
        for name, plugin in self.extra.items():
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
                        rule = Rule(kind, item.__name__, plugin, item)
                        _check(rule)
                        found.append((self.rules[kind], kind, rule.name, rule))
        owners = dict(self.owners)
        for _, kind, name, _ in found:
            # A matcher is a feature too, so the two share their names.
            key = "matcher" if kind == "feature" else kind, name
            if key in owners:
                raise SieveError(f"its {kind} {name!r} has a name that {owners[key]!r} has taken")
            owners[key] = plugin
        self.owners = owners
        for table, _, name, item in found:
            table[name] = item

    def rule(self, kind: str, name: str) -> Rule:
        """The rule of this kind and name."""
        if name not in self.rules[kind]:
            raise SieveError(unknown(kind, name, self.rules[kind]))
        return self.rules[kind][name]

    def bind(self, kind: str, spec: str | dict[str, Any]) -> Callable[..., Any]:
        """The function that YAML calls for, with its parameters set."""
        name, given = parse(spec)
        return self.rule(kind, name).bind(given)

    @cached_property
    def mention(self) -> type[Mention]:
        """The class of mentions that have every plugin's attributes."""
        return mention_class({name: r.function for name, r in self.rules["attribute"].items()})


def _check(rule: Rule) -> None:
    reserved = rule.kind == "attribute" and rule.name in Mention.RESERVED
    if reserved or rule.name in _KEYWORDS:
        raise SieveError(f"its {rule.kind} {rule.name!r} has a reserved name")
    if rule.parameters and rule.kind == "attribute":
        raise SieveError(f"its attribute {rule.name!r} has parameters")


@cache
def installed() -> Registry:
    """The registry of the installed plugins, loaded once."""
    return Registry()
