"""The feature space: a number for each combination of values that a template has been seen with.

No feature is hashed, so each keeps its name. A template's values are the digits of one key.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sieve.data.errors import SieveError
from sieve.engine.pairs import Ints, Pairs
from sieve.engine.ranker.atoms import Atom, Reals, Vocabulary
from sieve.engine.ranker.features import Template

DENSE = 1 << 18
"""Templates with more possible keys than this are searched, not looked up in a table."""


class Encoded(NamedTuple):
    """A row of vocabulary numbers for each atom, and the real values of those that have them."""

    numbers: NDArray[np.int32]
    reals: dict[int, Reals]

    def columns(self, chosen: Ints | slice) -> "Encoded":
        """The same for some of the pairs."""
        return Encoded(self.numbers[:, chosen], {a: r[chosen] for a, r in self.reals.items()})


class Alphabet:
    """The atoms in use, with their vocabularies."""

    def __init__(self, atoms: Sequence[Atom], vocabularies: Sequence[Vocabulary]) -> None:
        self.atoms, self.vocabularies = atoms, vocabularies
        self.rows = {atom.name: row for row, atom in enumerate(atoms)}

    def encode(self, pairs: Pairs) -> Encoded:
        encoded = Encoded(np.empty((len(self.atoms), len(pairs)), np.int32), {})
        for row, (atom, vocabulary) in enumerate(zip(self.atoms, self.vocabularies, strict=True)):
            encoded.numbers[row], reals = atom.encode(pairs, vocabulary)
            if reals is not None:
                encoded.reals[row] = reals
        return encoded

    def shape(self, template: Template) -> tuple[int, ...]:
        """How many numbers each of a template's atoms has."""
        shape = tuple(len(self.vocabularies[self.rows[name]].values) for name in template)
        if prod(shape) >= 1 << 62:
            raise SieveError(f"the product {' × '.join(template)} has too many values")
        return shape

    def keys(self, template: Template, encoded: Encoded) -> Ints:
        """The key of each pair that has a value for every atom of the template."""
        digits = encoded.numbers[[self.rows[name] for name in template]]
        return np.ravel_multi_index(tuple(digits[:, digits.all(0)]), self.shape(template))


class Space:
    """Features are numbered from 1, template by template; 0 is the feature that is absent."""

    def __init__(self, alphabet: Alphabet, keys: dict[Template, Ints]) -> None:
        """`keys` has each template's keys, ascending."""
        self.alphabet, self.keys = alphabet, keys
        self.templates = list(keys)
        self.starts = list(accumulate(map(len, keys.values()), initial=1))
        self.size = self.starts[-1]
        self._rows = [[alphabet.rows[name] for name in template] for template in keys]
        self._shapes = [alphabet.shape(template) for template in keys]
        sizes = [prod(shape) for shape in self._shapes]
        self._searched = [n for n, size in enumerate(sizes) if size > DENSE]
        offsets = list(accumulate((size if size <= DENSE else 0 for size in sizes), initial=0))
        self._table = np.zeros(offsets[-1] + 1, np.int32)
        self._groups = []
        for arity in sorted(set(map(len, keys))):
            members = [n for n, t in enumerate(keys) if len(t) == arity and sizes[n] <= DENSE]
            for n in members:
                found = keys[self.templates[n]]
                self._table[offsets[n] + found] = self.starts[n] + np.arange(len(found))
            if members:
                rows = np.array([self._rows[n] for n in members]).T
                radices = np.array([self._shapes[n] for n in members], np.int32).T[..., None]
                shifts = np.array([[offsets[n]] for n in members], np.int32)
                self._groups.append((np.array(members), rows, radices, shifts))
        self.name = lru_cache(maxsize=None)(self._name)

    def features(self, encoded: Encoded) -> NDArray[np.int32]:
        """For each template and pair, the feature's number."""
        numbers = encoded.numbers
        found = np.zeros((len(self.templates), numbers.shape[1]), np.int32)
        for members, rows, radices, shifts in self._groups:
            keys = numbers[rows[0]]
            for row, radix in zip(rows[1:], radices[1:], strict=True):
                keys *= radix
                keys += numbers[row]
            keys += shifts
            found[members] = self._table.take(keys, mode="wrap")
        for n in self._searched:
            if len(known := self.keys[self.templates[n]]):
                wanted = np.ravel_multi_index(tuple(numbers[self._rows[n]]), self._shapes[n])
                places = np.searchsorted(known, wanted).clip(max=len(known) - 1)
                found[n] = np.where(known[places] == wanted, self.starts[n] + places, 0)
        return found

    def scale(self, values: Reals, encoded: Encoded) -> Reals:
        """Multiply, in place, each template's row by the real values of its atoms."""
        if encoded.reals:
            for n, rows in enumerate(self._rows):
                for row in encoded.reals.keys() & rows:
                    values[n] *= encoded.reals[row]
        return values

    def parts(self, feature: int) -> tuple[Template, tuple[str, ...]]:
        """A feature's template, and its value for each atom."""
        n = int(np.searchsorted(self.starts, feature, "right")) - 1
        key = self.keys[self.templates[n]][feature - self.starts[n]]
        digits = zip(self._rows[n], np.unravel_index(key, self._shapes[n]), strict=True)
        return self.templates[n], tuple(self.alphabet.vocabularies[r].values[d] for r, d in digits)

    def _name(self, feature: int) -> str:
        return feature_name(*self.parts(feature))


def feature_name(template: Template, values: Sequence[str]) -> str:
    """As in `same_head × anaphor.kind=proper`."""
    parts = zip(template, values, strict=True)
    return " × ".join(f"{atom}={value}" if value else atom for atom, value in parts)
