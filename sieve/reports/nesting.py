"""Walk a text and its nested mentions, for the terminal and the browser alike."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple, TypeVar

Payload = TypeVar("Payload")


class Edge(NamedTuple, Generic[Payload]):
    """The start or the end of a mention."""

    opens: bool
    payload: Payload


def walk(text: str, marks: Iterable[tuple[int, int, Payload]]) -> Iterator[str | Edge[Payload]]:
    """Stretches of text and edges, well nested: a mention that crosses another is cut short."""
    done, stack = 0, list[tuple[int, Payload]]()
    ordered = sorted((m for m in marks if m[1] <= len(text)), key=lambda mark: (mark[0], -mark[1]))
    for mark in [*ordered, None]:
        while stack and (mark is None or stack[-1][0] <= mark[0]):
            end, payload = stack.pop()
            yield text[done:end]
            yield Edge(False, payload)
            done = end
        yield text[done : mark[0] if mark else None]
        if mark:
            done, end, payload = mark
            stack.append((min(end, stack[-1][0]) if stack else end, payload))
            yield Edge(True, payload)
