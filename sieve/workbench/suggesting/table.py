"""Every condition on every candidate pair, packed: a word for each anaphor, a bit for each pair.

The lowest bit is the nearest candidate. So a conjunction is `&`, and a link pass's choice `x & -x`.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from sieve.data.errors import SieveError
from sieve.engine.pairs import Bools, Ints, Pairs
from sieve.engine.passes import Context
from sieve.engine.ranking import RankPass
from sieve.extension.functions import Call
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import Ranking, RankSpec, Window
from sieve.workbench.suggesting.conditions import NEAR, WINDOWS, Condition, Inventory
from sieve.workbench.suggesting.trials import Run, Text, restored

Words = NDArray[np.uint64]
BITS = 64
PER_KEY = 5
"""Beyond the nearest mentions, the candidates that each index adds."""


def pack(flags: Bools) -> Words:
    """One word for each row of `BITS` flags."""
    return np.packbits(flags.ravel(), bitorder="little").view("<u8")


def unpack(words: Words) -> Bools:
    flags = np.unpackbits(words.astype("<u8").view(np.uint8), bitorder="little")
    return flags.reshape(-1, BITS).view(np.bool_)


class Table:
    """A row for each mention of the documents, in order."""

    def __init__(
        self,
        texts: Sequence[Text],
        runs: Sequence[Run],
        context: Context,
        inventory: Inventory,
        track: Callable[[Sequence[int], str], Iterable[int]],
    ) -> None:
        self.texts, self._context = texts, context
        self.mentions = [mention for text in texts for mention in text.mentions]
        self.starts = np.cumsum([0, *(len(text.mentions) for text in texts)])
        calls = {c: Call.of(c.written()) for c in inventory.matchers()}
        self._matchers = {c: context.compiler.matcher(call) for c, call in calls.items()}
        reach = tuple(call for c, call in calls.items() if self._matchers[c].indexed)
        self.unusable: dict[str, str] = {}
        """The matchers that couldn't run, such as for want of their data, and why."""
        self.candidates = np.full((len(self.mentions), BITS), -1, np.int32)
        """For each bit, the candidate's row."""
        columns = {c: np.zeros(len(self.mentions), np.uint64) for c in self._matchers}
        for number in track(range(len(texts)), "Testing conditions"):
            self._fill(runs[number], self.starts[number], reach, columns)
        self.present = pack(self.candidates >= 0)
        entity = np.concatenate([text.entity for text in texts])
        self.right = pack(entity[self.candidates] == entity[:, None]) & self.present
        columns = {c: column for c, column in columns.items() if c.key not in self.unusable}
        columns |= {window: self._within(window) & self.present for window in WINDOWS}
        for condition, mask in self._masks(inventory.filters("antecedent")):
            columns[condition] = pack(mask[self.candidates]) & self.present
        flags = dict(self._masks(inventory.filters("anaphor")))
        self.of_pairs = _distinct(columns, self.present, keep=WINDOWS[0])
        self.of_anaphors = _distinct(flags, np.ones(len(self.mentions), np.bool_))
        self.words = np.stack([columns[c] for c in self.of_pairs], 1)
        self.flags = np.array([flags[c] for c in self.of_anaphors], np.bool_)
        self.flags = self.flags.reshape(-1, len(self.mentions)).T.copy()
        self._places = {c: n for cs in (self.of_pairs, self.of_anaphors) for n, c in enumerate(cs)}
        self.indexed = [c for c in self.of_pairs if c in calls and self._matchers[c].indexed]

    def _fill(
        self, run: Run, start: int, reach: Sequence[Call], columns: dict[Condition, Words]
    ) -> None:
        """Matchers that look at clusters see those that the present ruleset ends with."""
        state = restored(run.marks[-1])
        state.undecided = list(run.marks[0]["undecided"])
        for call in reach:
            try:
                self._context.compiler.matcher(call).index(state.mentions, PER_KEY)
            except SieveError as error:
                self.unusable[call.name] = str(error)
        usable = tuple(call for call in reach if call.name not in self.unusable)
        window = Window(mentions=NEAR, per_key=PER_KEY)
        spec = RankSpec(name="", window=window, rank=Ranking((), reach=usable))
        for block in RankPass(spec, self._context).candidates(state):
            pairs, bits = _nearest(block)
            if not len(pairs):
                continue
            rows, edges = start + pairs.anaphor.index, pairs.edges[:-1]
            self.candidates[rows, bits] = start + pairs.antecedent.index
            values = np.uint64(1) << bits.astype(np.uint64)
            for condition, matcher in self._matchers.items():
                if condition.key in self.unusable:
                    continue
                try:
                    held = pairs.shared(matcher.over)
                except SieveError as error:
                    self.unusable[condition.key] = str(error)
                else:
                    columns[condition][rows[edges]] = np.add.reduceat(values * held, edges)

    def _within(self, window: Condition) -> Words:
        places = np.arange(len(self.mentions))
        if window.key == "sentences":
            places = np.array([mention.sentence for mention in self.mentions])
        return pack(places[:, None] - places[self.candidates] <= window.given)

    def _masks(self, conditions: Iterable[Condition]) -> Iterator[tuple[Condition, Bools]]:
        for condition in conditions:
            mask = Filter(condition.written()).mask
            yield condition, np.concatenate([mask(text.mentions) for text in self.texts])

    def narrowed(self, rows: Ints, words: Words, condition: Condition) -> tuple[Ints, Words]:
        """The rows that still have a candidate under a further condition, and their candidates."""
        place = self._places[~condition if condition.negated else condition]
        if condition.part == "anaphor":
            kept = self.flags[rows, place] != condition.negated
        else:
            held = self.words[rows, place]
            words = words & (~held if condition.negated else held)
            kept = words != 0
        return rows[kept], words[kept]


def _nearest(pairs: Pairs) -> tuple[Pairs, Ints]:
    """The pairs that fit in a word, and their bits. Candidates that lie ahead come last."""
    pairs = pairs.subset(~pairs.new)
    own, other = pairs.anaphor.index, pairs.antecedent.index
    order = np.lexsort((np.where(other < own, own - other, len(pairs.mentions) + other), own))
    bits = np.empty(len(pairs), np.int64)
    bits[order] = np.arange(len(pairs)) - np.searchsorted(own, own)
    return pairs.subset(bits < BITS), bits[bits < BITS]


def _distinct(
    columns: Mapping[Condition, NDArray[np.generic]],
    always: NDArray[np.generic],
    keep: Condition | None = None,
) -> list[Condition]:
    """Of the conditions that hold for the same pairs, the first; none that hold for all or none."""
    trivial = always, np.zeros_like(always)
    seen, found = {blake2b(column.tobytes()).digest() for column in trivial}, []
    for condition, column in columns.items():
        if (digest := blake2b(column.tobytes()).digest()) not in seen or condition == keep:
            seen.add(digest)
            found.append(condition)
    return found
