"""Keep count of which declared names the texts of a run have held."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field

_IN = "\0"


def scoped(phrase: str, documents: Iterable[str]) -> str:
    """What is tallied for a phrase that is sought in some documents; with "", for meeting one."""
    return f"{phrase}{_IN}{', '.join(documents)}" if documents else phrase


@dataclass
class Tally:
    """The names of each ruleset that was run, and the phrases that were found."""

    sought: set[frozenset[str]] = field(default_factory=set)
    found: set[str] = field(default_factory=set)

    def unmatched(self) -> list[str]:
        """The names that no text has held, and each `in` that no text has met."""
        missing = (name.partition(_IN) for name in frozenset().union(*self.sought) - self.found)
        due = (each for each in missing if not (each[0] and each[1]) or self._met(each[2]))
        return sorted({phrase or f"in: {documents}" for phrase, _, documents in due})

    def _met(self, documents: str) -> bool:
        return scoped("", [documents]) in self.found


_current: ContextVar[Tally | None] = ContextVar("tally", default=None)


@contextmanager
def kept(tally: Tally) -> Iterator[Tally]:
    """Count in this tally what any resolver meets in this thread."""
    token = _current.set(tally)
    try:
        yield tally
    finally:
        _current.reset(token)


def note(sought: frozenset[str], found: Iterable[str]) -> None:
    """Record which of these names were found, if a tally is being kept."""
    if tally := _current.get():
        tally.sought.add(sought)
        tally.found.update(sought.intersection(found))
