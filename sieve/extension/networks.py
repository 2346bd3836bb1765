"""What an annotator offers so that `sieve models` and `sieve train --encoder` can work on it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Protocol

from sieve.data.document import Annotated
from sieve.extension.decorators import Function, marked
from sieve.io.formats import Sample

Labelled = Sequence[tuple[Sample, Annotated]]
"""Gold labels, each beside what the present network makes of the text."""


class Listing(NamedTuple):
    """A network that can be used, or that takes up room."""

    name: str
    base: str
    state: str
    size: int
    """Bytes on disk."""
    folder: Path


@dataclass(frozen=True)
class Adaptation:
    """An order to fine-tune a network."""

    train: Labelled
    held_out: Labelled
    scheme: str
    name: str
    """What the new network is to be called."""
    folder: Path
    """Where it is to be written."""
    state: Path
    """A file for the run's state. If it exists, the same run was cut short and goes on from it."""
    seconds: float
    seed: int
    base: Path | None
    """A folder that has the pretrained model, in place of a download."""
    report: Callable[[float, dict[str, float]], None]
    """Takes the share that is done, and the latest scores on the held-out documents."""


class Networks(Protocol):
    """The choices for an annotator's parameter `model`."""

    def listed(self) -> Iterable[Listing]: ...

    def fetch(self, model: str, base: Path | None) -> Listing:
        """Make it ready for use offline."""

    def remove(self, model: str) -> int:
        """Undo `fetch`, and give the number of bytes that this frees."""

    def adapter(self, model: str) -> Callable[[Adaptation], None]:
        """What fine-tunes it, or an error that says what is missing."""


def with_networks(networks: Networks) -> Callable[[Function], Function]:
    """An annotator whose parameter `model` names one of these."""
    return marked(networks=networks)
