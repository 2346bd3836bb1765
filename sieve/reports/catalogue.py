"""The list of every rule, format and ruleset, for the terminal and for the manual."""

from collections.abc import Iterator
from typing import NamedTuple

from sieve.extension.functions import Rule
from sieve.extension.registry import Registry
from sieve.ruleset import source


class Entry(NamedTuple):
    kind: str
    name: str
    plugin: str
    parameters: str
    description: str


def _parameters(rule: Rule) -> str:
    return ", ".join(
        p.name if p.default is p.empty else f"{p.name}={p.default}" for p in rule.parameters
    )


def entries(registry: Registry) -> Iterator[Entry]:
    """Kind by kind, each sorted by name."""
    for kind, rules in registry.rules.items():
        for name, rule in sorted(rules.items()):
            values = ", ".join(rule.marks.get("values", ()))
            description = rule.description + (f" Values: {values}." if values else "")
            yield Entry(kind, name, rule.plugin, _parameters(rule), description)
    for name, format in sorted(registry.formats.items()):
        uses = " and ".join(
            use for use, can in (("Read", format.read), ("written", format.write)) if can
        )
        patterns = ", ".join(f"`{pattern}`" for pattern in format.patterns)
        description = f"{format.description} {uses.capitalize()}{'; ' * bool(patterns)}{patterns}."
        yield Entry("format", name, registry.owners["format", name], "", description)
    for name, path in sorted(registry.rulesets.items()):
        description = source.read(path).data.get("description", "").strip()
        yield Entry("ruleset", name, registry.owners["ruleset", name], "", description)


def markdown(registry: Registry) -> str:
    """The rule reference."""
    lines = [
        "# Rule reference",
        "",
        "Made by `sieve rules --markdown` from the plugins' docstrings.",
    ]
    kind = None
    for entry in entries(registry):
        if entry.kind != kind:
            kind = entry.kind
            lines += [
                "",
                f"## {kind.capitalize()}s",
                "",
                "| Name | Plugin | Parameters | Description |",
            ]
            lines.append("|---|---|---|---|")
        cells = (
            f"`{entry.name}`",
            entry.plugin,
            entry.parameters,
            entry.description.replace("|", "\\|"),
        )
        lines.append(f"| {' | '.join(cells)} |")
    return "\n".join(lines) + "\n"
