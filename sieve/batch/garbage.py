"""Keep Python's collector from walking a document's objects, which all live to its end."""

import atexit
import gc
from collections.abc import Iterator
from contextlib import contextmanager

LONG = 100_000
"""Characters from which those walks cost more than one full collection."""


def collect_seldom() -> None:
    """For a process of Sieve's own. Nor does it end by freeing each object, which takes seconds."""
    gc.set_threshold(50_000, 5, 20)
    atexit.register(gc.freeze)


def collect() -> None:
    """Free all garbage, that which was set aside too."""
    gc.unfreeze()
    gc.collect()


@contextmanager
def set_aside(spare: int = 0) -> Iterator[None]:
    """What is made within this waits for `collect`.

    The next such block starts with that, if more than `spare` objects are waiting.
    """
    if gc.get_freeze_count() > spare:
        collect()
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
