"""Regular expressions of rulesets. They are RE2's, whose time is linear in the text."""

from functools import lru_cache
from typing import Any

from sieve.data.errors import SieveError

_NOT_LINEAR = ("(?=", "(?!", "(?<", *(f"\\{n}" for n in range(1, 10)))


@lru_cache(maxsize=1000)
def compiled(pattern: str) -> Any:
    """The pattern, or an error that says what is wrong with it."""
    import re2

    if "\b" in pattern:
        raise SieveError("in double quotes \\b is a backspace; write a pattern in single quotes")
    options = re2.Options()
    options.log_errors = False
    try:
        return re2.compile(_encodable(pattern), options)
    except re2.error as error:
        cause = error.args[0].decode(errors="replace")
        linear = "; RE2 has no lookaround or backreference, so use `not`, or `equal`"
        advice = linear if any(mark in cause for mark in _NOT_LINEAR) else ""
        advice = advice or "; a backslash makes a mark plain, in single quotes"
        raise SieveError(f"not a valid pattern: {cause}{advice}") from None


def _encodable(text: str) -> str:
    return text if text.isascii() else text.encode(errors="replace").decode()


@lru_cache(maxsize=10_000)
def captures(pattern: str, text: str) -> frozenset[str]:
    """For each of the first matches, its first group that took part, or else all of it."""
    matches = zip(range(20), compiled(pattern).finditer(_encodable(text)), strict=False)
    return frozenset(next(filter(None, match.groups()), match[0]) for _, match in matches)
