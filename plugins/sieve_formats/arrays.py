"""Take the values of a JSON array, or indented values one after another, as they are read."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sieve.plugin import Buffer, SieveError
from sieve_formats.records import DECODER

_SPACE = re.compile(r"[ \t\r\n]*")


class Value(NamedTuple):
    """A value, as it is written, after the brackets, commas and spaces before it."""

    before: str
    raw: str
    value: Any
    line: int


def _space(buffer: Buffer) -> str:
    taken = ""
    while buffer.left() and (found := _SPACE.match(buffer.text, buffer.at)) and found[0]:
        taken += buffer.take(found.end())
    return taken


def _mark(buffer: Buffer, mark: str) -> str:
    """That mark and the spaces after it, if it comes next."""
    if buffer.left() and buffer.text[buffer.at] == mark:
        return buffer.take(buffer.at + 1) + _space(buffer)
    return ""


def _value(buffer: Buffer, before: str) -> Value:
    while True:
        try:
            value, end = DECODER.raw_decode(buffer.text, buffer.at)
        except json.JSONDecodeError as error:
            line = buffer.line + buffer.text.count("\n", buffer.at, error.pos)
            cut = error.msg.startswith("Unterminated") or not buffer.text[error.pos :].strip()
            if not (cut and buffer.more()):
                cause = "the file is cut short" if cut else error.msg.removesuffix(" at")
                raise SieveError(f"not valid JSON on line {line}: {cause}") from None
        except (RecursionError, ValueError):
            raise SieveError(
                f"JSON too deep, or a number too long, on line {buffer.line}"
            ) from None
        else:
            line = buffer.line
            return Value(before, buffer.take(end), value, line)


def values(buffer: Buffer) -> Iterator[Value | str]:
    """Each value, and last whatever follows them."""
    before = _space(buffer)
    if opened := _mark(buffer, "["):
        before, first = before + opened, True
        while not (closed := _mark(buffer, "]")):
            comma = "" if first else _mark(buffer, ",")
            if not (first or comma):
                cause = "expected `,` or `]`" if buffer.left() else "the file is cut short"
                raise SieveError(f"not valid JSON on line {buffer.line}: {cause}")
            yield _value(buffer, before + comma)
            before, first = _space(buffer), False
        before += closed
        if buffer.left():
            raise SieveError(f"not valid JSON on line {buffer.line}: more follows the array")
    while buffer.left():
        yield _value(buffer, before)
        before = _space(buffer)
    yield before
