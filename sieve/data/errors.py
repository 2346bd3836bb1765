"""The one exception that users see, and advice for misspelt names."""

from collections.abc import Iterable
from difflib import get_close_matches


class SieveError(Exception):
    """A fault in what the user supplied. The message is one line: place, cause, advice."""


def at(path: object, line: int | None, cause: str) -> SieveError:
    """An error that names a file and, if it is known, the line."""
    return SieveError(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")


def unknown(what: str, name: object, valid: Iterable[str]) -> str:
    """Say that `name` is no known `what`, and offer the nearest valid name."""
    choices = sorted(valid)
    nearest = get_close_matches(str(name), choices, n=1, cutoff=0.5)
    nearest = nearest or get_close_matches(str(name).lower(), choices, n=1, cutoff=0.5)
    if nearest:
        return f"unknown {what} {name!r}; did you mean {nearest[0]!r}?"
    listed = ", ".join(choices[:30]) + (", ..." if len(choices) > 30 else "")
    return f"unknown {what} {name!r}; " + (
        f"choose from {listed}" if choices else "none is allowed"
    )
