"""What a request gives, checked as it is read."""

import json
from collections.abc import Mapping
from typing import Any

from sieve.data.document import Span
from sieve.data.errors import SieveError


class Fields(dict[str, Any]):
    """Those of a request's JSON body and of its address."""

    @classmethod
    def of(cls, body: bytes, address: Mapping[str, Any]) -> "Fields":
        try:
            return cls(json.loads(body or b"{}") | dict(address))
        except (ValueError, TypeError, RecursionError):
            raise SieveError("the request is not a JSON object") from None

    def text(self, key: str) -> str:
        value = self.get(key)
        if not isinstance(value, str) or value != value.encode(errors="replace").decode():
            raise SieveError(f"the request's {key!r} must be text")
        return value

    def number(self, key: str) -> int:
        if not (value := self.text(key)).isdecimal() or len(value) > 12:
            raise SieveError(f"the request's {key!r} must be a number")
        return int(value)

    def span(self, key: str) -> Span:
        return _span(self.get(key), key)

    def spans(self, key: str) -> list[Span]:
        values = self.get(key)
        return [_span(each, key) for each in (values if values and type(values) is list else [0])]


def _span(value: Any, key: str) -> Span:
    match value:
        case [int(start), int(end)] if 0 <= start < end:
            return start, end
    raise SieveError(f"the request's {key!r} must hold a start and an end")
