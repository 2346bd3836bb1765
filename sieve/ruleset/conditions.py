"""Named conditions: filters and matchers that are written once and used by name."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from sieve.data.errors import SieveError, unknown
from sieve.extension.functions import Named
from sieve.extension.registry import Registry
from sieve.ruleset.checking import references
from sieve.ruleset.source import Yaml

KEY = "condition"
_MOST = 50
"""Conditions within a condition. Without a limit, their number could double at each step."""


@dataclass
class Conditions:
    """They are put in last, so a child's also changes the passes that it inherits."""

    written: dict[str, dict[str, Any]] = field(default_factory=dict)
    """Each has one key: `filter`, `match` or `merge`."""

    def add(self, source: Yaml, registry: Registry) -> None:
        """Take in a file's conditions, and check its uses of any."""
        own = source.data.get("conditions", {})
        for name, new in own.items():
            if len(new) != 1:
                raise source.error(
                    ("conditions", name), "give one of `filter`, `match` and `merge`"
                )
            if (old := self.written.get(name, new)).keys() != new.keys():
                cause = f"{name!r} is inherited as a `{min(old)}`, and must stay one"
                raise source.error(("conditions", name), cause)
        self.written |= own
        for keys, name, kind in references(source, registry) if KEY in repr(source.data) else ():
            if not self.written:
                raise source.error(keys, f"unknown {KEY} {name!r}; define it under `conditions`")
            if name not in self.written:
                raise source.error(keys, unknown(KEY, name, self.written))
            if kind not in self.written[name]:
                found = min(self.written[name])
                sides = f"; write {{anaphor: {{{KEY}: {name}}}}}, or the same for `antecedent`"
                advice = sides * ((found, kind) == ("filter", "match"))
                raise source.error(keys, f"{name!r} is a `{found}`, not a `{kind}`{advice}")
        sizes: dict[str, int] = {}
        for name in [*own, *self.written] if own else ():
            try:
                self._size(name, (), sizes)
            except SieveError as error:
                raise source.error(("conditions", name), str(error)) from None

    def _size(self, name: str, using: tuple[str, ...], known: dict[str, int]) -> int:
        """How many conditions are put in for this one."""
        if name in using:
            raise SieveError(f"a cycle: {' uses '.join([*using, name])}")
        if name not in known and len(using) <= _MOST:
            used = self._uses(self.written[name])
            known[name] = 1 + sum(self._size(each, (*using, name), known) for each in used)
        if known.get(name, _MOST + 1) > _MOST:
            raise SieveError(f"it uses more than {_MOST} conditions, with those that they use")
        return known[name]

    def _uses(self, value: Any) -> Iterator[str]:
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if self._is_use(key, inner):
                yield inner
            elif isinstance(inner, dict | list):
                yield from self._uses(inner)

    def _is_use(self, key: Any, value: Any) -> bool:
        return key == KEY and isinstance(value, str) and value in self.written

    def put_in(self, value: Any) -> Any:
        """A copy of some YAML, in which the name of each condition carries what it stands for."""
        if not self.written or not isinstance(value, dict | list):
            return value
        if isinstance(value, list):
            return list(map(self.put_in, value))
        return {
            key: Named.of(inner, self.put_in(*self.written[inner].values()))
            if self._is_use(key, inner)
            else self.put_in(inner)
            for key, inner in value.items()
        }
