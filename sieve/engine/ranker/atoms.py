"""Atoms: the simple features of which products are made. Each has one value a pair, or none."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.data.mentions import Mentions, shown
from sieve.engine.pairs import Pairs, column

Reals = NDArray[np.float32]
LARGEST = 1000
"""A category above this counts as this."""


class Vocabulary:
    """Numbers an atom's values from 1; 0 is for no value, or for one that has no weight."""

    def __init__(self, values: list[str], growing: bool = False) -> None:
        self.values, self.growing = ["", *values], growing
        self.numbers = {value: number for number, value in enumerate(values, 1)}
        self.frequent: set[str] | None = None
        """While training, the words that are common enough to keep."""
        self._categories = np.zeros(0, np.int32)
        self._known: dict[Any, int] = {}

    def number(self, value: str) -> int:
        if self.growing and value not in self.numbers:
            self.numbers[value] = len(self.values)
            self.values.append(value)
        return self.numbers.get(value, 0)

    def of_value(self, value: Any) -> int:
        """The number for an attribute's value."""
        if isinstance(value, str):
            return self.number(value)
        if value not in self._known:
            self._known[value] = self.number(shown(value))
        return self._known[value]

    def of_categories(self, categories: NDArray[np.integer]) -> NDArray[np.int32]:
        """The numbers for an array of small whole numbers, of which -1 is no value."""
        top = min(int(categories.max(initial=0)), LARGEST)
        if top + 2 > len(self._categories):
            self._categories = np.array(
                [0, *(self.number(str(n)) for n in range(top + 1))], np.int32
            )
        return self._categories[: top + 2].take(categories + 1, mode="clip")


class Atom:
    """A function from pairs to flags, categories or real values. "New entity" has none of them."""

    def __init__(self, name: str, function: Callable[[Pairs], NDArray[Any]]) -> None:
        self.name, self.function = name, function

    def encode(self, pairs: Pairs, vocabulary: Vocabulary) -> tuple[NDArray[Any], Reals | None]:
        """Each pair's number in the vocabulary, and its real value if the atom has those."""
        found = np.asarray(pairs.shared(self.function))
        if found.dtype.kind in "iu":
            return vocabulary.of_categories(np.where(pairs.new, -1, found)), None
        present = pairs.links if vocabulary.number("") else np.zeros(len(pairs), np.bool_)
        if found.dtype.kind == "b":
            return found & present, None
        return present, found.astype(np.float32)


class NewEntity(Atom):
    """Set for the choice of no antecedent, and only for that."""

    def __init__(self) -> None:
        self.name = "new_entity"

    def encode(self, pairs: Pairs, vocabulary: Vocabulary) -> tuple[NDArray[Any], Reals | None]:
        return pairs.new * vocabulary.number(""), None


class Value(Atom):
    """An attribute of the anaphor or of the antecedent."""

    def __init__(self, side: str, attribute: str, rare_as: str | None) -> None:
        self.name = f"{side}.{attribute}"
        self.side, self.attribute, self.rare_as = side, attribute, rare_as

    def count(self, mentions: Mentions) -> Counter[str]:
        """How often each word occurs, if this is a lexical attribute."""
        return Counter(column(mentions, self.attribute).tolist() if self.rare_as else ())

    def _numbers(self, mentions: Mentions, vocabulary: Vocabulary) -> NDArray[np.int32]:
        values = column(mentions, self.attribute).tolist()
        if not self.rare_as:
            return np.fromiter(map(vocabulary.of_value, values), np.int32, len(values))
        kept = vocabulary.numbers if vocabulary.frequent is None else vocabulary.frequent
        others = column(mentions, self.rare_as).tolist()
        words = (v if v in kept else f"<{o}>" for v, o in zip(values, others, strict=True))
        return np.fromiter(map(vocabulary.number, words), np.int32, len(values))

    def encode(self, pairs: Pairs, vocabulary: Vocabulary) -> tuple[NDArray[Any], Reals | None]:
        known = pairs.mentions.shared(_numbered)
        if vocabulary not in known:
            known[vocabulary] = self._numbers(pairs.mentions, vocabulary)
        if self.side == "anaphor":
            return known[vocabulary][pairs.anaphor.index], None
        return known[vocabulary][pairs.antecedent.index] * pairs.links, None


def _numbered(_: Mentions) -> dict[Vocabulary, NDArray[np.int32]]:
    return {}
