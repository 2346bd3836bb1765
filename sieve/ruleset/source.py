"""Read a YAML file as plain data, remembering the line of every value."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from copy import copy
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml
from yaml.composer import Composer
from yaml.constructor import SafeConstructor
from yaml.resolver import BaseResolver

from sieve.data.errors import SieveError, at
from sieve.io import limits
from sieve.io.decoding import Encoding
from sieve.io.formats import Source

Keys = tuple[str | int, ...]
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9]\d{0,17})")
_REAL = re.compile(r"[-+]?(?:\d{1,18}\.\d*|\.\d+|\d(?=[eE]))(?:[eE][-+]?\d{1,2})?")
_UNQUOTED, _MERGE = "!unquoted", "tag:yaml.org,2002:merge"
_SECTIONS = frozenset(
    """drop conditions constraints forbid entities never_merge quotations lists corrections passes
    examples""".split()
)
"""Keys that may be left with no item under them."""
_unsaved: ContextVar[dict[str, str] | None] = ContextVar("unsaved", default=None)


@dataclass
class Yaml:
    """The data of one file. Only `true` and `false` are flags, so `No` stays a name."""

    path: Path
    data: Any
    lines: dict[Keys, int]

    def error(self, keys: Keys, cause: str) -> SieveError:
        """An error at the value that `keys` lead to."""
        while keys and keys not in self.lines:
            keys = keys[:-1]
        return at(self.path, self.lines.get(keys, 1), cause)


def read(path: Path) -> Yaml:
    """Parse a file, refusing duplicate keys, tags, and nesting or aliases past the limits."""
    text = (_unsaved.get() or {}).get(os.path.realpath(path))
    return parse(path, saved(path)[0] if text is None else text)


def saved(path: Path) -> tuple[str, Encoding]:
    """A file's text as it is on disk, and its encoding."""
    if path.is_file():
        _check_size(path, path.stat().st_size)
    return Source(path).decoded()


def _check_size(path: Path, size: int) -> None:
    if size > limits.RULESET_BYTES:
        raise at(path, None, f"larger than the limit of {limits.RULESET_BYTES:,} bytes")


@contextmanager
def unsaved(texts: Mapping[Path, str]) -> Iterator[None]:
    """Within this, and in this thread, `read` takes these texts for the files' contents."""
    token = _unsaved.set({os.path.realpath(path): text for path, text in texts.items()})
    try:
        yield
    finally:
        _unsaved.reset(token)


def parse(path: Path, text: str) -> Yaml:
    """As `read`, for the text that the file has or will have."""
    _check_size(path, len(text))
    try:
        loader = _Loader(path, text.replace("\u00a0", " "))
        root = loader.get_node()
        if loader.check_node():
            raise loader.error(
                loader.peek_event(), "a second YAML document; a file holds one ruleset"
            )
        data = root and loader.construct_document(root)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise at(path, line, f"not valid YAML: {error.problem}{_advice(text, line)}") from None
    except yaml.YAMLError as error:
        raise at(path, None, f"not valid YAML: {str(error).splitlines()[0]}") from None
    if isinstance(data, dict):
        data = {k: value for k, value in data.items() if value is not None or k not in _SECTIONS}
    return Yaml(path, data, dict(_lines(root, ())))


def _advice(text: str, line: int | None) -> str:
    """For the usual ways to write a line that YAML takes for something else."""
    written = "".join(text.split("\n")[line - 1 : line]) if line else ""
    if written.lstrip(" ").startswith(("\t", "```")):
        return "; indent with spaces, not tabs" if "\t" in written else "; remove the ``` lines"
    if re.search(r'"[^"]*\\', written):
        return "; a backslash needs single quotes"
    return "; a phrase with brackets needs quotes" * bool(re.search(r"\w \[|\] \w", written))


def is_blank(text: str) -> bool:
    """Whether it has nothing but comments and the start of a document."""
    return all(line.partition("#")[0].strip() in ("", "---") for line in text.splitlines())


def _lines(node: yaml.Node | None, keys: Keys) -> Iterator[tuple[Keys, int]]:
    """The line of each key and item. Constructing has put merged keys in their place."""
    children: dict[str | int, tuple[yaml.Node, yaml.Node]] = {}
    if isinstance(node, yaml.MappingNode):
        children = {key.value: (key, value) for key, value in node.value}
    elif isinstance(node, yaml.SequenceNode):
        children = {index: (item, item) for index, item in enumerate(node.value)}
    for key, (first, value) in children.items():
        yield (*keys, key), first.start_mark.line + 1
        yield from _lines(value, (*keys, key))


class _Loader(Composer, SafeConstructor, BaseResolver):
    """PyYAML's loader, which checks each node as it is composed, before any alias is expanded."""

    def __init__(self, path: Path, text: str) -> None:
        for part in (Composer, SafeConstructor, BaseResolver):
            part.__init__(self)
        parser = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(text)
        self.check_event, self.peek_event = parser.check_event, parser.peek_event
        self.get_event = parser.get_event
        self.check_node()
        self.path, self.count, self.depth, self.deepest = path, 0, 0, 0
        self.extents: dict[yaml.Node, tuple[int, int]] = {}
        """How many values and levels each finished anchor stands for."""

    def error(self, place: Any, cause: str) -> SieveError:
        return at(self.path, place.start_mark.line + 1, cause)

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        unquoted = kind is yaml.ScalarNode and implicit[0]
        return _UNQUOTED if unquoted else super().resolve(kind, value, implicit)

    def compose_node(self, parent: yaml.Node | None, index: Any) -> yaml.Node:
        event = self.peek_event()
        if isinstance(event, yaml.AliasEvent):
            return self._alias(self.get_event())
        if event.tag:
            raise self.error(event, f"tags such as {event.tag} are not allowed")
        count, deepest, levels = (
            self.count,
            self.deepest,
            isinstance(event, yaml.CollectionStartEvent),
        )
        self.deepest = 0
        self._grow(event, 1, levels)
        self.anchors.pop(event.anchor, None)  # YAML lets an anchor be defined again.
        self.depth += 1
        node = super().compose_node(parent, index)
        self.depth -= 1
        if event.anchor:
            self.extents[node] = self.count - count, self.deepest - self.depth
        self.deepest = max(self.deepest, deepest)
        return node

    def _alias(self, event: Any) -> yaml.Node:
        anchored = self.anchors.get(event.anchor)
        if anchored is None or anchored not in self.extents:
            raise self.error(event, f"*{event.anchor} names no finished anchor")
        self._grow(event, *self.extents[anchored])
        node = copy(anchored)
        node.value, node.start_mark = copy(node.value), event.start_mark
        return node

    def _grow(self, event: yaml.Event, values: int, levels: int) -> None:
        self.count += values
        self.deepest = max(self.deepest, self.depth + levels)
        if self.count > limits.RULESET_VALUES:
            cause = f"more than {limits.RULESET_VALUES:,} values once aliases are expanded"
            raise self.error(event, cause)
        if self.deepest > limits.RULESET_DEPTH:
            raise self.error(event, f"nested more than {limits.RULESET_DEPTH} deep")

    def compose_mapping_node(self, anchor: Any) -> yaml.MappingNode:
        """Keys are text, whatever they look like."""
        node, seen = super().compose_mapping_node(anchor), set()
        for place, (key, value) in enumerate(node.value):
            if not isinstance(key, yaml.ScalarNode):
                raise self.error(key, "a key must be a word")
            if key.value in seen:
                raise self.error(key, f"duplicate key {key.value!r}")
            seen.add(key.value)
            tag = _MERGE if (key.tag, key.value) == (_UNQUOTED, "<<") else self.DEFAULT_SCALAR_TAG
            node.value[place] = yaml.ScalarNode(tag, key.value, key.start_mark), value
        return node


def scalar(text: str) -> Any:
    """The flag, number or text that an unquoted value stands for."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _REAL.fullmatch(text) else text


_Loader.add_constructor(_UNQUOTED, lambda _, node: scalar(node.value))
