"""The decorators and annotations with which a plugin describes its functions."""

from collections.abc import Callable, Collection, Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NewType, TypeVar

Function = TypeVar("Function", bound=Callable[..., Any])
Keys = Callable[[Any], Iterable[Hashable]]
Attribute = NewType("Attribute", str)
"""Annotates a parameter that names an attribute, so that the schema can check it."""


def marked(**marks: Any) -> Callable[[Function], Function]:
    """A decorator that leaves these for the registry to read."""

    def mark(function: Function) -> Function:
        function.__dict__.setdefault("sieve", {}).update(marks)
        return function

    return mark


def same_key(function: Function) -> Function:
    """A matcher `(mention) -> key` that holds when two keys are equal and not None."""
    return marked(style="key")(function)


def compatible(function: Function) -> Function:
    """A matcher `(mention) -> set` that holds when two sets meet, or one is None."""
    return marked(style="sets")(function)


def points_to(function: Function) -> Function:
    """A matcher `(mention) -> mentions` that names the antecedents itself."""
    return marked(style="pointer")(function)


def arithmetic(function: Function) -> Function:
    """A matcher of two mentions in operators alone (`<`, `==`, `&`), so that it runs on arrays."""
    return marked(style="arithmetic")(function)


def sharing(keys: Keys, lookup: tuple[Keys, Keys] | None = None) -> Callable[[Function], Function]:
    """A matcher of two mentions that is asked only when they share one of their `keys`.

    An entity matcher's `lookup` is a sharper index for collections: the keys that an entity
    seeks, and those that the other offers.
    """
    return marked(style="sharing", keys=keys, lookup=lookup)


def values(*names: str, many: bool = False) -> Callable[[Function], Function]:
    """An attribute's possible values; with `many`, it returns a frozenset of them."""
    return marked(values=names, many=many)


def rare_as(attribute: str) -> Callable[[Function], Function]:
    """A lexical attribute, for whose rare values features use `attribute` instead."""
    return marked(rare_as=attribute)


def group(*members: Callable[..., Any]) -> Callable[[Function], Function]:
    """A feature that is the union of other features."""
    return marked(members=[member.__name__ for member in members])


def cacheable(version: Callable[..., str]) -> Callable[[Function], Function]:
    """An annotator whose output depends only on its input and on `version()`.

    `version` gets those of the annotator's parameters that it names.
    """
    return marked(version=version)


def for_features(*labels: str) -> Callable[[Function], Function]:
    """An annotator with large labels that only features read. A command frees them early."""
    return marked(for_features=labels)


def with_model(
    name: Callable[..., str], prepare: Callable[..., object] = lambda: None
) -> Callable[[Function], Function]:
    """An annotator with a choice of models. Both functions get the parameters that they name.

    A trained ranker records `name()`, and opens under no other. `prepare()` is called before a run.
    """
    return marked(model=name, prepare=prepare)


@dataclass(frozen=True, eq=False)
class Shape:
    """In `Annotated`, adds to the JSON Schema that a type has."""

    schema: dict[str, Any]


@dataclass(frozen=True)
class OnDisk:
    """In `Annotated`, marks a setting of a pass or an annotator as a path from the ruleset's file.

    It arrives absolute, and counts among the ruleset's files.
    """

    files: Callable[[str], Iterable[Path]] = lambda path: [Path(path)]
    """The file, or those directly in the folder. A `SieveError` from it is given the line."""
    names: Callable[[], Collection[str]] = tuple
    """Values that are no paths, such as the names of shipped models."""


File = Annotated[str | None, OnDisk()]
