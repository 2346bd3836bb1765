"""Tell whoever waits how far a long stage has come."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Listener = Callable[[str, float], None]
"""Gets a stage and the share of it that is done. It may raise, to end the work."""

_current: ContextVar[Listener | None] = ContextVar("progress", default=None)


@contextmanager
def followed(listener: Listener) -> Iterator[None]:
    """Tell the listener of all that is `tracked` in this thread."""
    token = _current.set(listener)
    try:
        yield
    finally:
        _current.reset(token)


def tracked(items: Sequence[Item], stage: str = "Annotating") -> Iterator[Item]:
    """The items, which are steps of about equal length, with a report before each."""
    listener = _current.get()
    for done, item in enumerate(items):
        if listener:
            listener(stage, done / len(items))
        yield item
