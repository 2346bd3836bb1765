"""Keep Python's collector from walking a document's objects, which all live to its end."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

LONG = 100_000
"""Characters from which those walks cost more than one full collection."""


def collect_seldom() -> None:
    """For a process of Sieve's own. Nor does it end by freeing each object, which takes seconds."""
    gc.set_threshold(200_000, 5, 20)
    atexit.register(gc.freeze)


@contextmanager
def set_aside() -> Iterator[None]:
    """What is made within this is collected when the next such block starts, or never."""
    if gc.get_freeze_count():
        gc.unfreeze()
        gc.collect()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
