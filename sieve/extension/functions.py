"""Rules as plugins declare them: plain functions, with a few decorators."""

import inspect
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from types import NoneType, UnionType
from typing import Any, NewType, TypeVar, Union, get_args, get_origin

Function = TypeVar("Function", bound=Callable[..., Any])
Attribute = NewType("Attribute", str)
"""Annotates a parameter that names an attribute, so that the schema can check it."""


def _marked(**marks: Any) -> Callable[[Function], Function]:
    def mark(function: Function) -> Function:
        function.__dict__.setdefault("sieve", {}).update(marks)
        return function

    return mark


def same_key(function: Function) -> Function:
    """A matcher `(mention) -> key` that holds when two keys are equal and not None."""
    return _marked(style="key")(function)


def compatible(function: Function) -> Function:
    """A matcher `(mention) -> set` that holds when two sets meet, or one is None."""
    return _marked(style="sets")(function)


def points_to(function: Function) -> Function:
    """A matcher `(mention) -> mentions` that names the antecedents itself."""
    return _marked(style="pointer")(function)


def arithmetic(function: Function) -> Function:
    """A matcher of two mentions in operators alone (`<`, `==`, `&`), so that it runs on arrays."""
    return _marked(style="arithmetic")(function)


def sharing(keys: Callable[[Any], Iterable[Hashable]]) -> Callable[[Function], Function]:
    """A matcher of two mentions that is asked only when they share one of their `keys`."""
    return _marked(style="sharing", keys=keys)


def values(*names: str, many: bool = False) -> Callable[[Function], Function]:
    """An attribute's possible values; with `many`, it returns a frozenset of them."""
    return _marked(values=names, many=many)


def rare_as(attribute: str) -> Callable[[Function], Function]:
    """A lexical attribute, for whose rare values features use `attribute` instead."""
    return _marked(rare_as=attribute)


def group(*members: Callable[..., Any]) -> Callable[[Function], Function]:
    """A feature that is the union of other features."""
    return _marked(members=[member.__name__ for member in members])


def cacheable(version: Callable[[], str]) -> Callable[[Function], Function]:
    """An annotator whose output depends only on its input and on `version()`."""
    return _marked(version=version)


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
    def parameters(self) -> list[inspect.Parameter]:
        """What YAML may set: the keyword-only arguments."""
        return [p for p in self.signature.parameters.values() if p.kind is p.KEYWORD_ONLY]

    def bind(self, given: Any) -> Callable[..., Any]:
        """The function with its parameters set; a bare value is for the first of them."""
        if given is None:
            return self.function
        named = given if isinstance(given, dict) else {self.parameters[0].name: given}
        return partial(self.function, **named)


def parse(spec: str | dict[str, Any]) -> tuple[str, Any]:
    """The name and the parameters in `name` or `{name: parameters}`."""
    return (spec, None) if isinstance(spec, str) else next(iter(spec.items()))


def label(spec: Any) -> str:
    """A short, stable name for a rule as YAML calls it."""
    if isinstance(spec, dict):
        return ", ".join(f"{name}({label(given)})" for name, given in sorted(spec.items()))
    return ", ".join(map(label, spec)) if isinstance(spec, list) else _word(spec)


def _word(value: object) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)
