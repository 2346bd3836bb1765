"""Read a YAML file as plain data, remembering the line of every value."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from sieve import limits
from sieve.errors import SieveError, at
from sieve.formats import Source

Keys = tuple[str | int, ...]
_WORDS = {"true": True, "false": False, "null": None, "~": None, "": None}
_INTEGER = re.compile(r"[-+]?(?:0|[1-9]\d{0,17})")
_REAL = re.compile(r"[-+]?(?:\d{1,18}\.\d*|\.\d+|\d(?=[eE]))(?:[eE][-+]?\d{1,2})?")
_NO_KEY = object()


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
    if path.is_file() and path.stat().st_size > limits.RULESET_BYTES:
        raise at(path, None, f"larger than the limit of {limits.RULESET_BYTES:,} bytes")
    builder, text = _Builder(path), Source(path).text().replace("\u00a0", " ")
    try:
        for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
            builder.take(event)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise at(path, line, f"not valid YAML: {error.problem}") from None
    except yaml.YAMLError as error:
        raise at(path, None, f"not valid YAML: {str(error).splitlines()[0]}") from None
    return Yaml(path, builder.documents[0] if builder.documents else None, builder.lines)


@dataclass
class _Open:
    value: Any
    keys: Keys
    anchor: str | None
    count: int
    depth: int = 0
    key: Any = _NO_KEY


class _Builder:
    def __init__(self, path: Path) -> None:
        self.path, self.line, self.count = path, 1, 0
        self.documents: list[Any] = []
        self.lines: dict[Keys, int] = {}
        self.stack: list[_Open] = []
        self.anchors: dict[str | None, tuple[Any, int, int]] = {}

    def take(self, event: Any) -> None:
        self.line = event.start_mark.line + 1
        if getattr(event, "tag", None):
            raise at(self.path, self.line, f"tags such as {event.tag} are not allowed")
        if isinstance(event, yaml.ScalarEvent):
            is_key = self.stack and self._wants_key(self.stack[-1])
            value = event.value if is_key or event.style else scalar(event.value)
            self._place(value, 1, 0)
            self.anchors[event.anchor] = value, 1, 0
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise at(self.path, self.line, f"*{event.anchor} names no finished anchor")
            self._place(*self.anchors[event.anchor])
        elif isinstance(event, yaml.CollectionStartEvent):
            value = {} if isinstance(event, yaml.MappingStartEvent) else []
            self.stack.append(_Open(value, self._place(value, 1, 1), event.anchor, self.count))
        elif isinstance(event, yaml.CollectionEndEvent):
            done = self.stack.pop()
            self.anchors[done.anchor] = done.value, self.count - done.count + 1, done.depth + 1
            if self.stack:
                self.stack[-1].depth = max(self.stack[-1].depth, done.depth + 1)

    @staticmethod
    def _wants_key(parent: _Open) -> bool:
        return isinstance(parent.value, dict) and parent.key is _NO_KEY

    def _place(self, value: Any, size: int, depth: int) -> Keys:
        self.count += size
        if self.count > limits.RULESET_VALUES:
            cause = f"more than {limits.RULESET_VALUES:,} values once aliases are expanded"
            raise at(self.path, self.line, cause)
        if len(self.stack) + depth > limits.RULESET_DEPTH:
            raise at(self.path, self.line, f"nested more than {limits.RULESET_DEPTH} deep")
        if not self.stack:
            if self.documents:
                raise at(self.path, self.line, "a second YAML document; a file holds one ruleset")
            self.documents.append(value)
            return ()
        parent = self.stack[-1]
        parent.depth = max(parent.depth, depth)
        if self._wants_key(parent):
            if not isinstance(value, str):
                raise at(self.path, self.line, "a key must be a word")
            if value in parent.value:
                raise at(self.path, self.line, f"duplicate key {value!r}")
            key = parent.key = value
        elif isinstance(parent.value, dict):
            key, parent.key = parent.key, _NO_KEY
            parent.value[key] = value
        else:
            key = len(parent.value)  # type: ignore[assignment]
            parent.value.append(value)
        self.lines.setdefault((*parent.keys, key), self.line)
        return (*parent.keys, key)


def scalar(text: str) -> Any:
    """The flag, number or text that an unquoted value stands for."""
    if text.lower() in _WORDS:
        return _WORDS[text.lower()]
    if _INTEGER.fullmatch(text):
        return int(text)
    return float(text) if _REAL.fullmatch(text) else text
