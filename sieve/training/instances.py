"""Training instances: for each anaphor, its candidates' features and which are right."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import prod

import numpy as np
from numpy.typing import NDArray

from sieve.engine.pairs import Bools, Ints, Pairs
from sieve.engine.ranker.atoms import Reals, Value, Vocabulary
from sieve.engine.ranker.features import Template
from sieve.engine.ranker.model import Model
from sieve.engine.ranker.space import Alphabet, Encoded, Space
from sieve.engine.ranking import RankPass
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench
from sieve.scoring.metrics import owners


@dataclass
class Instance:
    """One anaphor. Row n, a candidate or "new entity", has `features[starts[n]:starts[n + 1]]`."""

    features: NDArray[np.int32]
    values: Reals | None
    starts: NDArray[np.int32]
    right: Bools
    new: int
    """The row of "new entity"."""

    def scores(self, weights: Reals) -> Reals:
        shares = weights.take(self.features)
        return np.add.reduceat(
            shares if self.values is None else shares * self.values, self.starts[:-1]
        )

    def row(self, n: int) -> tuple[NDArray[np.int32], Reals | float]:
        """A row's features and their values."""
        part = slice(self.starts[n], self.starts[n + 1])
        return self.features[part], 1.0 if self.values is None else self.values[part]


def states_before(resolver: Resolver, ranked: RankPass, bench: Bench) -> Iterator[State]:
    """Each document as the ranked pass finds it."""
    for document in bench.documents(resolver):
        state = resolver.begin(document)
        for earlier in resolver.passes[: resolver.passes.index(ranked)]:
            earlier.run(state)
        yield state


def labelled_pairs(
    resolver: Resolver, ranked: RankPass, bench: Bench
) -> Iterator[tuple[Pairs, Bools]]:
    """The pass's candidates, and whether each is right; "new entity" is if no other is."""
    states = states_before(resolver, ranked, bench)
    for sample, key, state in zip(
        bench.track(bench.samples, "Pairing"), bench.keys, states, strict=True
    ):
        entity_of, last = owners(key), bench.setting.last(sample)
        spans = [mention.span for mention in state.mentions]
        entity = np.array([entity_of.get(span, -1 - n) for n, span in enumerate(spans)])
        for index, span in enumerate(spans):
            if (last and span > last) or (sample.judged is not None and span not in sample.judged):
                state.undecided[index] = False
        for pairs in ranked.candidates(state):
            right = (entity[pairs.anaphor.index] == entity[pairs.antecedent.index]) & ~pairs.new
            right[pairs.new] = ~np.logical_or.reduceat(right, pairs.edges[:-1])
            yield pairs, right


def growing_alphabet(
    resolver: Resolver, ranked: RankPass, bench: Bench, start: Model | None
) -> Alphabet:
    """An alphabet that takes in every value it meets, but for rare words."""
    atoms = list(ranked.features.atoms.values())
    known = start.vocabularies if start else {}
    vocabularies = [Vocabulary(known.get(atom.name, []), growing=True) for atom in atoms]
    lexical = {n: Counter[str]() for n, a in enumerate(atoms) if isinstance(a, Value) and a.rare_as}
    for document in bench.documents(resolver) if lexical else ():
        mentions = resolver.begin(document).mentions
        for n, counts in lexical.items():
            counts.update(atoms[n].count(mentions))  # type: ignore[attr-defined]
    least = ranked.settings.rare
    for n, counts in lexical.items():
        vocabularies[n].frequent = {w for w, c in counts.items() if c >= least} | set(
            vocabularies[n].numbers
        )
    return Alphabet(atoms, vocabularies)


def collect(
    resolver: Resolver, ranked: RankPass, bench: Bench, start: Model | None = None
) -> tuple[Space, Reals, list[Instance]]:
    """The feature space of a corpus, the weights to start from, and the instances."""
    alphabet = growing_alphabet(resolver, ranked, bench, start)
    blocks = []
    for pairs, right in labelled_pairs(resolver, ranked, bench):
        numbers, reals = alphabet.encode(pairs)
        small = numbers.astype(np.min_scalar_type(numbers.max()))
        blocks.append((Encoded(small, reals), right, pairs.edges, np.flatnonzero(pairs.new)))
    keys, weights = {}, [np.zeros(1, np.float32)]
    for template in ranked.features.templates:
        seen = _seen(
            alphabet,
            template,
            [block[0] for block in blocks],
            ranked.settings.least_count,
        )
        old_keys, old_weights = (
            start.weights(template, alphabet) if start else (seen[:0], weights[0][:0])
        )
        keys[template] = np.union1d(seen, old_keys)
        weights.append(np.zeros(len(keys[template]), np.float32))
        weights[-1][np.searchsorted(keys[template], old_keys)] = old_weights
    for vocabulary in alphabet.vocabularies:
        vocabulary.growing = False
    space, instances = Space(alphabet, keys), list[Instance]()
    blocks.reverse()
    while blocks:
        instances += _instances(space, *blocks.pop())
    return space, np.concatenate(weights), instances


def _seen(alphabet: Alphabet, template: Template, blocks: list[Encoded], least: int) -> Ints:
    keys = np.concatenate(
        [np.zeros(0, np.int64), *(alphabet.keys(template, block) for block in blocks)]
    )
    if prod(alphabet.shape(template)) <= 4 * len(keys):
        return np.flatnonzero(np.bincount(keys) >= max(least, 1))
    found, counts = np.unique(keys, return_counts=True)
    return found[counts >= least]


def _instances(
    space: Space, encoded: Encoded, right: Bools, edges: Ints, new: Ints
) -> Iterator[Instance]:
    features = space.features(Encoded(encoded.numbers.astype(np.int32), encoded.reals))
    kept = np.ascontiguousarray(features.T != 0)
    kept[:, 0] |= ~kept.any(1)  # No row may be empty; feature 0 has no weight.
    values = (
        space.scale(np.ones(features.shape, np.float32), encoded).T[kept] if encoded.reals else None
    )
    flat, starts = features.T[kept], np.concatenate([[0], kept.sum(1).cumsum()]).astype(np.int32)
    for (first, end), own in zip(pairwise(edges.tolist()), new.tolist(), strict=True):
        if end - first > 1:
            part = slice(starts[first], starts[end])
            inner = starts[first : end + 1] - starts[first]
            yield Instance(
                flat[part],
                None if values is None else values[part],
                inner,
                right[first:end],
                own - first,
            )
