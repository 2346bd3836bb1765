"""A plugin's functions under their names, and the calls that rulesets make of them."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property, partial
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from sieve.data.mentions import Mention

LIST = ""
LOGIC = (LIST, "all", "any", "not")


@dataclass(frozen=True)
class Rule:
    """A plugin's function, under its name."""

    kind: str
    name: str
    plugin: str
    function: Callable[..., Any]

    @property
    def marks(self) -> dict[str, Any]:
        """What the decorators said."""
        return getattr(self.function, "sieve", {})

    @property
    def description(self) -> str:
        """The first paragraph of the docstring."""
        return " ".join((inspect.getdoc(self.function) or "").split("\n\n")[0].split())

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.function, eval_str=True)

    @property
    def returns(self) -> list[Any]:
        """The types that it is annotated to return, None aside; empty if it doesn't say."""
        hint = self.signature.return_annotation
        hints = get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]
        return [h for h in hints if h not in (NoneType, Any, inspect.Signature.empty)]

    @property
    def gives_sets(self) -> bool:
        """Whether an attribute's value is the set of what a mention may be."""
        sets = ((get_origin(hint) or hint) in (set, frozenset) for hint in self.returns)
        return self.marks.get("many") or any(sets)

    @property
    def gives_mention(self) -> bool:
        """Whether an attribute's value is another mention."""
        return self.returns == [Mention]

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """What YAML may set: the keyword-only arguments."""
        return [p for p in self.signature.parameters.values() if p.kind is p.KEYWORD_ONLY]

    def arguments(self, call: "Call") -> dict[str, Any]:
        """What a call sets, by name; a bare value is for the first parameter."""
        if call.given is None:
            return {}
        return call.given if isinstance(call.given, dict) else {self.parameters[0].name: call.given}

    def bind(self, call: "Call") -> Callable[..., Any]:
        """The function with its parameters set."""
        named = self.arguments(call)
        return partial(self.function, **named) if named else self.function


class Named(str):
    """The name of one of a ruleset's conditions, with the YAML that it stands for."""

    body: Any

    @classmethod
    def of(cls, name: str, body: Any) -> "Named":
        made = cls(name)
        made.body = body
        return made


@dataclass(frozen=True)
class Call:
    """A rule as a ruleset calls it, or a combination of such calls."""

    name: str
    """The rule's; or `all`, `any`, `not`, `product`, or `LIST` for a plain list."""
    label: str
    """What reports and models know it by."""
    given: Any = field(default=None, compare=False)
    """The rule's parameters."""
    parts: tuple["Call", ...] = ()

    @classmethod
    def of(cls, written: Any) -> "Call":
        """From `name`, `{name: parameters}` or a list of these."""
        if isinstance(written, list):
            return cls(LIST, label({"all": written}), parts=tuple(map(cls.of, written)))
        name, given = (written, None) if isinstance(written, str) else next(iter(written.items()))
        if isinstance(given, Named):
            return cls("all", label(written), given, (cls.of(given.body),))
        if name in (*LOGIC, "product"):
            parts: Any = [given] if name == "not" else given
            return cls(name, label(written), parts=tuple(map(cls.of, parts)))
        return cls(name, label(written), given)


def label(spec: Any) -> str:
    """A short, stable name for a rule as YAML calls it."""
    if isinstance(spec, dict):
        return ", ".join(f"{name}({label(given)})" for name, given in sorted(spec.items()))
    return ", ".join(map(label, spec)) if isinstance(spec, list) else _word(spec)


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
