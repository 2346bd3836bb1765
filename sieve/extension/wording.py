"""How a plugin's conditions are put into words, for the reasons of a link."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sieve.data.mentions import Mention


class Trait(NamedTuple):
    """A class of mentions, of which an antecedent may be the only one nearby, or the nearest."""

    words: str
    """What follows "the only" or "the nearest", such as "masculine subject"."""
    fits: Callable[[Mention], object]
    """Must accept every mention that a reader might count, since "only" rests on it."""
    article: str = "a"


@dataclass(frozen=True)
class Wording:
    """Every installed one applies."""

    rules: Mapping[str, str] = field(default_factory=dict)
    """Words for rules by name, in place of their docstrings. `{}` stands for the parameters."""
    evidence: Sequence[str] = ()
    """Matchers that speak for a link which a model chose, the most telling first."""
    traits: Callable[[Mention, Mention], Iterable[Trait]] = lambda anaphor, antecedent: ()
    """What is surely true of the antecedent and makes it suit the anaphor, the broadest first."""
