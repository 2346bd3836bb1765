"""The annotator that a ruleset chooses, with its parameters set."""

import inspect
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from sieve.data.document import Annotated, Document
from sieve.data.errors import SieveError
from sieve.extension.registry import Registry
from sieve.ruleset.specs import MentionsSpec


class Origin(NamedTuple):
    """What a model's features rest on. It is the same for each version of an annotator's model."""

    annotator: str
    model: str | None
    scheme: str

    def __str__(self) -> str:
        model = f" ({self.model})" if self.model else ""
        return f"annotator {self.annotator}{model} and scheme {self.scheme}"


def _shared(column: Any) -> Any:
    """A list of strings or of numbers in which equal items are one object, to save memory."""
    if type(column) is not list or set(map(type, column)) not in ({str}, {int}, {float}):
        return column
    return list(map(dict[Any, Any]().setdefault, column, column))


class Annotator:
    """Calls the plugin's function, and what its decorators supply."""

    def __init__(self, spec: MentionsSpec, registry: Registry) -> None:
        self._rule, self._scheme = registry.rule("annotator", spec.annotator.name), spec.scheme
        defaults = {p.name: p.default for p in self._rule.parameters}
        self._parameters = defaults | self._rule.arguments(spec.annotator)
        self.label = f"{spec.annotator.label} {spec.scheme}"

    def __call__(self, document: Document, threads: int) -> Document:
        made: Document = self._rule.function(document, self._scheme, threads, **self._parameters)
        for column in "tokens", "tags", "spans":
            if getattr(made, column) is None:
                raise SieveError(f"annotator {self._rule.name!r} gave no `{column}`")
        return made

    def sealed(self, document: Document) -> Annotated:
        """What it made, now or in an earlier run, as rules see it."""
        columns = {name: _shared(getattr(document, name)) for name in ("tags", "heads", "deps")}
        labels = {name: _shared(column) for name, column in document.labels.items()}
        return Annotated.of(
            replace(document, **columns, labels=labels), parameters=self._parameters
        ).compacted()

    def version(self) -> str | None:
        """Changes whenever the annotations would; None if the annotator doesn't tell."""
        return f"{self.label} {self._ask('version')}" if "version" in self._rule.marks else None

    @property
    def for_features(self) -> Collection[str]:
        """The labels that nothing reads once the links are made and weighed."""
        return self._rule.marks.get("for_features", ())

    def prepare(self) -> None:
        """Fetch or build what annotating needs."""
        self._ask("prepare")

    @cached_property
    def origin(self) -> Origin:
        return Origin(self._rule.name, self._ask("model"), self._scheme)

    def _ask(self, mark: str) -> Any:
        if not (function := self._rule.marks.get(mark)):
            return None
        named = inspect.signature(function).parameters
        return function(
            **{name: value for name, value in self._parameters.items() if name in named}
        )
