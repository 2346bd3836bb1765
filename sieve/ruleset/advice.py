"""What the author of a faulty ruleset may have meant."""

import re
from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import Any

from sieve.data.errors import unknown

Schema = Mapping[str, Any]
_PATTERN = re.compile(r"^\^[A-Za-z(\[\\]|^/.*[$^|*+].*/[a-z]?$|\w\.\*|\.\*\w|\\[bdsw]")
_COMPARISON = re.compile(r"[<>]=? ?\d+")
_STEM = 5
_SLIP = 0.87
"""How alike two names are that differ by a slip of the keys."""


def unknown_key(key: str, around: Schema, root: Schema) -> str:
    """Where a key belongs that is valid a level away, or else the nearest valid one."""
    title, valid = around["title"], around["properties"]
    if title.startswith("test") and key == "not":
        return "`not` goes around a filter, as in {not: {kind: pronoun}}"
    if get_close_matches(key, valid, cutoff=_SLIP):
        return unknown(title, key, valid)
    if home := next((name for name in valid if key in _keys(valid[name], root)), None):
        return f"unknown {title} {key!r}; it goes a level down, as in {{{home}: {{{key}: ...}}}}"
    if key in root["properties"]:
        return f"unknown {title} {key!r}; it is a key of the whole file, and is not indented"
    return unknown_name(title, key, valid)


def unknown_name(title: str, name: object, valid: Collection[str]) -> str:
    """But for a slip, names that share a word with it beat those spelt alike."""
    stem = str(name)[:_STEM]
    kin = sorted(each for each in valid if any(word[:_STEM] == stem for word in each.split("_")))
    if 0 < len(kin) <= 5 and not get_close_matches(str(name), valid, cutoff=_SLIP):
        return f"unknown {title} {name!r}; did you mean {' or '.join(map(repr, kin))}?"
    return unknown(title, name, valid)


def for_value(found: Any) -> str | None:
    """For a value of a filter that would be compared letter by letter, and is not meant to be."""
    if isinstance(found, str) and _PATTERN.search(found):
        return f"{found!r} would be taken letter by letter; a pattern is written {{matches: '...'}}"
    if isinstance(found, str) and _COMPARISON.fullmatch(found):
        return f"{found!r} is no number; write {{at_most: N}} or {{at_least: N}}"
    if isinstance(found, dict) and _is_reversed(found.get("at_least"), found.get("at_most")):
        return "`at_least` is above `at_most`, so nothing would pass"
    return None


def for_condition(found: Any, data: Any) -> str:
    """For a file's own condition that is used by its bare name."""
    own = data.get("conditions") if isinstance(data, dict) else None
    known = isinstance(found, str) and isinstance(own, dict) and found in own
    return f"{found!r} is a condition, and is used as {{condition: {found}}}" if known else ""


def _is_reversed(least: Any, most: Any) -> bool:
    return isinstance(least, int | float) and isinstance(most, int | float) and least > most


def _keys(schema: Schema, root: Schema) -> set[str]:
    """Those that a value may have."""
    if "$ref" in schema:
        return _keys(root["$defs"][schema["$ref"].rpartition("/")[2]], root)
    return _keys(schema["then"], root) if "then" in schema else set(schema.get("properties", ()))
