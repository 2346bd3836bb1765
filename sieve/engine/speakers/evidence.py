"""Each utterance's candidates, and the features of each: what the cues say, and who is about."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from sieve.data.mentions import Mention
from sieve.data.speech import Cue, Utterance
from sieve.engine.pairs import Ints
from sieve.engine.speakers.chain import Chain, Reals
from sieve.engine.speakers.referents import Referents
from sieve.engine.speakers.tables import Events, Table

CueFunction = Callable[[Utterance], Iterable[Cue]]
Cued = dict[str, list[Cue]]
SLOTS = 10
LONE = "in no cluster"
_SPANS = (60, 250, 1000, 5000)
"""Tokens before and after an utterance within which a candidate's mentions are counted."""
_NEAR = 150
_PULL = {"narrated": 1.0, "spoken of": 0.15}
_NOMINATED = 3.5
_DECIDED = 12.0
"""What an earlier pass's choice adds to a score."""


@dataclass
class Evidence:
    """All that a model is told about a text's utterances. It holds nothing of the text."""

    entities: Ints
    """For each utterance, the entity in each slot; -1 for none."""
    chain: Chain
    given: Reals
    """For each slot, as speaker and as addressee, what earlier passes add to its score."""
    slots: Table
    """A row for each slot of each utterance."""
    turns: Table
    bags: dict[str, tuple[Ints, Ints]]
    """Pairs of an utterance and a word or a phrase in it."""


class Witness:
    """Gathers the evidence."""

    def __init__(self, utterances: list[Utterance], referents: Referents) -> None:
        self.utterances, self.referents = utterances, referents
        self._starts, self._ends = np.array([(u.start, u.end) for u in utterances]).T

    def evidence(self, cues: Mapping[str, CueFunction], nominating: Collection[str]) -> Evidence:
        utterances, referents = self.utterances, self.referents
        cued = [{name: list(cues[name](u)) for name in nominating} for u in utterances]
        events = self._events(cued, nominating)
        decided = [self._decided(utterance) for utterance in utterances]
        entities = self._candidates(events, decided, cued, nominating)
        turn_taking = Chain(entities, np.array([u.previous is None for u in utterances]))
        chosen = np.array([[_entity(referents, m) for m in pair] for pair in decided])
        given = _DECIDED * (entities[:, :, None] == chosen[:, None, :])
        slots, turns = self._tables(entities, cues, cued)
        self._add_presence(slots, entities, events)
        bags = {"words": _bags(utterances, False), "phrases": _bags(utterances, True)}
        return Evidence(entities, turn_taking, given, slots, turns, bags)

    def _decided(self, utterance: Utterance) -> tuple[Mention | None, Mention | None]:
        said = self.referents.state.said.get(utterance)
        return (said.speaker, said.addressee) if said else (None, None)

    def _events(self, cued: list[Cued], nominating: Collection[str]) -> dict[str, Events]:
        referents = self.referents
        spoken = {mention for utterance in self.utterances for mention in utterance.mentions}
        known = [mention for mention in referents.people if mention.index not in referents.beliefs]
        groups = {
            "narrated": [mention for mention in referents.people if mention not in spoken],
            "spoken of": [mention for mention in known if mention in spoken],
        }
        for name in nominating:
            groups[name] = [m for cues in cued for _, m in cues[name] if m is not None]
        return {name: self._weighed(group) for name, group in groups.items()}

    def _weighed(self, mentions: list[Mention]) -> Events:
        beliefs = list(map(self.referents.__getitem__, mentions))
        starts = np.array([mention.start for mention in mentions], np.int64)
        return Events(
            starts.repeat(np.fromiter(map(len, beliefs), np.int64)),
            np.fromiter(chain.from_iterable(beliefs), np.int64),
            np.fromiter(chain.from_iterable(map(dict.values, beliefs)), np.float64),
        )

    def _candidates(
        self,
        events: dict[str, Events],
        decided: list[tuple[Mention | None, Mention | None]],
        cued: list[Cued],
        nominating: Collection[str],
    ) -> Ints:
        """Those who are chosen or nominated for an utterance, then those most mentioned near it."""
        referents = self.referents
        columns = [
            (each.places, each.entities, each.weights * _PULL.get(name, _NOMINATED))
            for name, each in events.items()
        ]
        places, entities, weights = map(np.concatenate, zip(*columns, strict=True))
        order = np.argsort(places, kind="stable")
        places, entities, weights = places[order], entities[order], weights[order]
        reach = np.where(referents.sizes[entities] > 1, 60, 25)
        found, spot = np.full((len(cued), SLOTS), -1), np.zeros(len(referents.sizes), np.int64)
        edges = np.array([self._starts, self._ends])
        stretches = np.vstack([edges, places.searchsorted(edges)]).T.tolist()
        for row, (start, end, first, last) in enumerate(stretches):
            near = slice(max(first - 3 * _NEAR, 0), min(last, first + _NEAR) + 2 * _NEAR)
            distances = np.maximum(np.maximum(start - places[near], 1.5 * (places[near] - end)), 0)
            own, slack = entities[near], 1 + distances / reach[near]
            spot[own] = np.arange(len(own))  # Each entity's pull is summed at one of its places.
            pull = np.bincount(spot[own], weights[near] / (slack * np.sqrt(slack)), len(own))
            strongest = np.lexsort((own, -pull))[: min(SLOTS, np.count_nonzero(pull))]
            nominated = (m for name in nominating for _, m in cued[row][name] if m is not None)
            chosen = [_entity(referents, m) for m in decided[row] if m is not None]
            chosen += [e for m in nominated for e, share in referents[m].items() if share > 0.3]
            chosen += own[strongest].tolist()
            chosen = list(dict.fromkeys(chosen))[: SLOTS - 1]
            found[row, 1 : len(chosen) + 1] = chosen
        return found

    def _tables(
        self, candidates: Ints, cues: Mapping[str, CueFunction], cued: list[Cued]
    ) -> tuple[Table, Table]:
        referents, tables = self.referents, (Table(candidates.size), Table(len(cued)))
        for row, (utterance, known) in enumerate(zip(self.utterances, cued, strict=True)):
            entities = enumerate(candidates[row].tolist(), row * SLOTS)
            slots = {entity: slot for slot, entity in entities if entity >= 0}
            cells, turns = {(row * SLOTS, "nobody"): 1.0}, {(row, "any turn"): 1.0}
            for name, cue in cues.items():
                found = known[name] if name in known else list(cue(utterance))
                for label, mention in found:
                    feature = f"{name}: {label}"
                    if mention is None:
                        turns[row, feature] = cells[row * SLOTS, f"{feature}, nobody"] = 1.0
                        continue
                    for entity, share in referents[mention].items():
                        if entity in slots and share > cells.get((slots[entity], feature), 0):
                            cells[slots[entity], feature] = share
                if found and (first := found[0][1]) and first.index in referents.beliefs:
                    for entity in referents.clashing(first.index, slots):
                        cells[slots[entity], f"{name}: disagrees"] = 1.0
            tables[0].add_cells(cells)
            tables[1].add_cells(turns)
        return tables

    def _add_presence(self, slots: Table, entities: Ints, events: dict[str, Events]) -> None:
        spans = np.array([0, *_SPANS])
        edges = np.hstack([self._starts[:, None] - spans, self._ends[:, None] + spans])
        for name, each in events.items():
            back, ahead = each.running(entities, edges).reshape(2, len(spans), *entities.shape)
            before, after, columns = back[0] - back[1:], ahead[1:] - ahead[0], {}
            counts = np.log1p(before), np.log1p(after), np.minimum(before + after, 1)
            for span, earlier, later, present in zip(_SPANS, *counts, strict=True):
                columns[f"{name}: in the {span} words before"] = earlier
                columns[f"{name}: in the {span} words after"] = later
                if span > _SPANS[0]:
                    columns[f"{name}: within {span} words"] = present
            slots.add_columns(columns)
        lone = (entities >= 0) & (np.append(self.referents.sizes, 0)[entities] == 1)
        slots.add_columns({LONE: lone})


def _bags(utterances: list[Utterance], phrases: bool) -> tuple[Ints, Ints]:
    """Rows and numbers of the recurring words; or of short phrases that punctuation sets off."""
    lower = utterances[0].peers.document.lower
    bags = []
    for utterance in utterances:
        words = [word for start, end in utterance.pieces for word in lower[start:end]]
        if phrases:
            stops = [n for n, word in enumerate(words) if not word[0].isalnum() and word != "."]
            stops += [n for n, word in enumerate(words) if word == "." and len(words[n - 1]) > 3]
            words = [
                " ".join(words[a + 1 : b]) for a, b in pairwise(sorted(stops)) if 1 < b - a < 6
            ]
        bags.append(dict.fromkeys(words))
    counts = Counter(word for bag in bags for word in bag)
    numbers = {word: n for n, (word, count) in enumerate(counts.most_common(4000)) if count > 2}
    cells = [(row, numbers[w]) for row, bag in enumerate(bags) for w in bag if w in numbers]
    rows, columns = np.array(cells, np.int64).reshape(-1, 2).T
    return rows, columns


def _entity(referents: Referents, mention: Mention | None) -> int:
    """The likeliest; for no mention, a number that no slot has."""
    belief = {} if mention is None else referents[mention]
    return max(belief, key=belief.__getitem__, default=-2)
