"""Write plain data as YAML, laid out as the shipped rulesets are."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from sieve.ruleset.source import Keys, scalar

WIDTH = 100
_BARE = re.compile(r"(?:[^\W\d]|\.{0,2}/)(?:[\w./'’() -]*[\w.'’)])?")
_FLAGS_ELSEWHERE = ("yes", "no", "on", "off")
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t", "\r": "\\r"}


@dataclass(frozen=True)
class Writer:
    """What the file's `codec` lacks is escaped. `comments` go at the keys and items they name."""

    codec: str = "utf-8"
    comments: Mapping[Keys, str] = field(default_factory=dict)

    def inline(self, value: Any) -> str:
        """A value on one line."""
        if isinstance(value, dict):
            pairs = (f"{self.inline(key)}: {self.inline(item)}" for key, item in value.items())
            return f"{{{', '.join(pairs)}}}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.inline, value))}]"
        if isinstance(value, str):
            return self._text(value)
        return "null" if value is None else str(value).lower()

    def _text(self, text: str) -> str:
        if all(map(self._writable, text)):
            ambiguous = scalar(text) != text or text.lower() in _FLAGS_ELSEWHERE
            if _BARE.fullmatch(text) and not ambiguous:
                return text
            if '"' in text or "\\" in text:
                return "'{}'".format(text.replace("'", "''"))
        return '"{}"'.format("".join(map(self._escaped, text)))

    def _writable(self, character: str) -> bool:
        return character.isprintable() and bool(character.encode(self.codec, "ignore"))

    def _escaped(self, character: str) -> str:
        if character in _ESCAPES or self._writable(character):
            return _ESCAPES.get(character, character)
        code = ord(character)
        return f"\\u{code:04x}" if code <= 0xFFFF else f"\\U{code:08x}"

    def block(self, value: Any, column: int = 0, keys: Keys = ()) -> Iterator[str]:
        """The lines of a mapping's keys or of a list's items, which start in this column."""
        is_list = isinstance(value, list)
        for key, item in enumerate(value) if is_list else value.items():
            own = (*keys, key)
            lead = " " * column + ("-" if is_list else f"{self.inline(key)}:")
            note = f"  # {self.comments[own]}" if own in self.comments else ""
            line = f"{lead} {self.inline(item)}"
            if not self._spreads(item, own, len(line), section=not is_list and not keys):
                yield line + note
            elif is_list:
                first, *rest = self.block(item, column + 2, own)
                yield from (f"{lead} {first.lstrip()}{note}", *rest)
            else:
                yield from (lead + note, *self.block(item, column + 2, own))

    def _spreads(self, value: Any, keys: Keys, length: int, section: bool) -> bool:
        if not value or not isinstance(value, dict | list):
            return False
        return section or keys in self._holding_comments or length > WIDTH

    @cached_property
    def _holding_comments(self) -> set[Keys]:
        return {keys[:depth] for keys in self.comments for depth in range(len(keys))}


def inline(value: Any) -> str:
    """A value as one line of YAML."""
    return Writer().inline(value)


def dump(data: Mapping[str, Any], comments: Mapping[Keys, str] | None = None) -> str:
    """A whole file."""
    return "".join(f"{line}\n" for line in Writer(comments=comments or {}).block(data))
