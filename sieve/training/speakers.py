"""Train a ranked speakers pass on labelled quotations."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from scipy import sparse

from sieve.data.errors import SieveError, unknown
from sieve.engine.pairs import Bools, Ints
from sieve.engine.speakers.chain import MOVES, Chain, Reals
from sieve.engine.speakers.evidence import SLOTS, Evidence
from sieve.engine.speakers.hindsight import with_hindsight
from sieve.engine.speakers.model import ROUNDS, Round, SpeakersModel, Weights, log_odds
from sieve.engine.speakers.speaking import SpeakersPass
from sieve.engine.speakers.tables import Table
from sieve.engine.state import State
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.scoring.setting import Setting
from sieve.scoring.speech import SpeechKey

_RATE, _DECAY = 0.05, 4e-4
_BATCH, _LONGEST = 250, 40
"""Utterances in a step, and in one conversation; longer ones are cut."""
_SLIPS = 1e-4, 1e-2
"""What is left to a speaker, and to an addressee, that the labels rule out."""


@dataclass
class Lesson:
    """One text's evidence, with the slots that its labels allow."""

    evidence: Evidence
    speakers: Bools
    addressees: Bools
    right: Bools
    """The slots that the scorer would take for the speaker."""


def speakers_pass(resolver: Resolver, name: str | None = None) -> SpeakersPass:
    """The speakers pass of this name that has `features`, or the last one."""
    found = {p.name: p for p in resolver.passes if isinstance(p, SpeakersPass) and p.features}
    if not found:
        raise SieveError(f"ruleset {resolver.ruleset.name} has no speakers pass with `features`")
    if name and name not in found:
        raise SieveError(unknown("ranked speakers pass", name, found))
    return found[name] if name else list(found.values())[-1]


def lessons(
    resolver: Resolver, this: SpeakersPass, samples: Iterable[Sample], setting: Setting
) -> list[Lesson]:
    """Run the passes before this one on each text that has speech, and label the candidates."""
    found = []
    for sample in samples:
        if not isinstance(sample.question, SpeechKey):
            raise SieveError(f"document {sample.document.id!r} has no labelled quotations")
        state = resolver.begin(setting.document(sample))
        for earlier in resolver.passes[: resolver.passes.index(this)]:
            earlier.apply(state)
        if this.outermost(state):
            found.append(_lesson(state, this, sample.question))
    return found


def _lesson(state: State, this: SpeakersPass, key: SpeechKey) -> Lesson:
    document, utterances, evidence = (
        state.mentions.document,
        this.outermost(state),
        this.evidence(this.referents(state)),
    )
    entities = np.unique(evidence.entities[evidence.entities >= 0]).tolist()
    votes = {e: key.votes(m.text for m in state.cluster[e].mentions) for e in entities}
    names = {entity: found.most_common(1)[0][0] for entity, found in votes.items() if found}
    main = {names[e]: e for e in sorted(names, key=lambda e: votes[e][names[e]])}
    pieces = [(document.character_span(p), n) for n, u in enumerate(utterances) for p in u.pieces]
    speakers, addressees = np.ones((2, *evidence.entities.shape), np.bool_)
    right = ~speakers
    for spoke, places in key.aligned([span for span, _ in pieces]):
        for row in (pieces[place][1] for place in places if spoke.speaker):
            slots = [names.get(entity) for entity in evidence.entities[row].tolist()]
            speakers[row] = _allowed(slots, [spoke.speaker])
            if others := set(spoke.addressees) - {spoke.speaker}:
                addressees[row] = _allowed(slots, list(others))
            right[row] = evidence.entities[row] == main.get(spoke.speaker or "", -2)
    return Lesson(evidence, speakers, addressees, right)


def _allowed(slots: list[str | None], wanted: list[str | None]) -> list[bool]:
    """If no candidate bears a wanted name, any that bears none of the cast's may be meant."""
    known = any(name in wanted for name in slots)
    return [name in wanted if known else name is None for name in slots]


def train(lessons: Sequence[Lesson], cues: list[str], epochs: int, seed: int = 0) -> SpeakersModel:
    """Each round in turn, by the likelihood of the labels; then the calibration."""
    if not any(each.right.any() for each in lessons):
        raise SieveError("no labelled speaker is among the candidates of any quotation")
    random, rounds = np.random.default_rng(seed), list[Round]()
    found: list[Any] = []
    for _ in range(ROUNDS):
        if found:
            both = zip(lessons, found, strict=True)
            lessons = [replace(x, evidence=with_hindsight(x.evidence, first)) for x, first in both]
        rounds.append(_round(lessons, epochs, random))
        found = [rounds[-1].marginals(each.evidence) for each in lessons]
    chances, right = [], []
    for each, marginals in zip(lessons, found, strict=True):
        rows = np.flatnonzero(~each.speakers.all(1) & ~each.evidence.given[:, :, 0].any(1))
        slots = marginals.speakers[rows, 1:].argmax(1) + 1
        chances.append(marginals.speakers[rows, slots])
        right.append(each.right[rows, slots])
    return SpeakersModel(cues, rounds, _calibration(np.concatenate(chances), np.concatenate(right)))


def _calibration(chances: Reals, right: Bools) -> tuple[float, float]:
    """Logistic regression by Newton's method, held near "no change" where labels are few."""
    inputs = np.column_stack([log_odds(chances), np.ones(len(chances))])
    neutral, weights = np.array([1.0, 0.0]), np.zeros(2)
    for _ in range(20):
        guess = 1 / (1 + np.exp(-inputs @ weights))
        curvature = (inputs.T * guess * (1 - guess)) @ inputs + 5 * np.eye(2)
        weights += np.linalg.solve(curvature, inputs.T @ (right - guess) + 5 * (neutral - weights))
    return round(float(weights[0]), 4), round(float(weights[1]), 4)


def _stacked(tables: list[Table]) -> tuple[list[str], Any]:
    names = sorted({name for table in tables for name in table.names})
    place, blocks = {name: number for number, name in enumerate(names)}, []
    for table in tables:
        rows, columns, values = table.cells()
        moved = np.array([place[name] for name in table.names])[columns]
        blocks.append(sparse.csr_matrix((values, (rows, moved)), (table.height, len(names))))
    return names, sparse.vstack(blocks, format="csr")


def _batches(opens: Bools, random: np.random.Generator) -> Iterator[tuple[Ints, Bools]]:
    """Rows of conversations of like length, and which of them open one."""
    whole = np.split(np.arange(len(opens)), np.flatnonzero(opens)[1:])
    cut = [rows[n : n + _LONGEST] for rows in whole for n in range(0, len(rows), _LONGEST)]
    cut.sort(key=lambda rows: len(rows) + 8 * random.random())
    batch: list[Ints] = []
    for rows in cut:
        batch.append(rows)
        if sum(map(len, batch)) > _BATCH or rows is cut[-1]:
            yield np.concatenate(batch), np.concatenate([each == each[0] for each in batch])
            batch = []


def _round(lessons: Sequence[Lesson], epochs: int, random: np.random.Generator) -> Round:
    """Adam, with a rate that falls to nothing."""
    evidence = [each.evidence for each in lessons]
    slot_names, slots = _stacked([each.slots for each in evidence])
    turn_names, turns = _stacked([each.turns for each in evidence])
    entities = np.concatenate([each.entities for each in evidence])
    speakers = np.concatenate([each.speakers for each in lessons]) + _SLIPS[0]
    addressees = np.concatenate([each.addressees for each in lessons]) + _SLIPS[1]
    batches = [
        (
            Chain(entities[rows], opens),
            slots[(rows[:, None] * SLOTS + np.arange(SLOTS)).ravel()],
            turns[rows],
            speakers[rows, :, None] * addressees[rows, None, :],
        )
        for rows, opens in _batches(np.concatenate([e.chain.opens for e in evidence]), random)
    ]
    weights = [np.zeros((len(slot_names), 2)), np.zeros((len(turn_names), len(MOVES)))]
    moments = [np.zeros((2, *each.shape)) for each in weights]
    order = np.concatenate([random.permutation(len(batches)) for _ in range(epochs)]).tolist()
    for step, number in enumerate(order, 1):
        gradients = _gradients(weights, *batches[number])
        for own, gradient, (mean, square) in zip(weights, gradients, moments, strict=True):
            gradient = gradient / _BATCH - _DECAY * own
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.99**step)) + 1e-4
            own += _RATE * (1 - (step - 1) / len(order)) * mean / (1 - 0.9**step) / size
    return Round(_named(slot_names, weights[0]), _named(turn_names, weights[1]))


def _gradients(
    weights: list[Reals], chain: Chain, slots: Any, turns: Any, labels: Reals
) -> list[Reals]:
    """The features' expected counts given the labels, less those without them."""
    potentials = chain.potentials((slots @ weights[0]).reshape(-1, SLOTS, 2))
    free, told = (
        chain.marginals(p, turns @ weights[1], True) for p in (potentials, potentials * labels)
    )
    roles = np.stack([told.speakers - free.speakers, told.addressees - free.addressees], 2)
    return [slots.T @ roles.reshape(-1, 2), turns.T @ (told.moves - free.moves)]


def _named(names: list[str], weights: Reals) -> Weights:
    return dict(zip(names, weights.round(3).tolist(), strict=True))
