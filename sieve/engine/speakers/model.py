"""The weights of a ranked speakers pass, and their file: gzipped JSON that names its features."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from sieve.engine.model_files import read_model, write_model
from sieve.engine.speakers.chain import MOVES, Marginals, Reals
from sieve.engine.speakers.evidence import SLOTS, Evidence
from sieve.engine.speakers.hindsight import with_hindsight

FORMAT, VERSION = "sieve-speakers", 1
ROUNDS = 2
Weights = dict[str, list[float]]


class Round(NamedTuple):
    """A slot's feature has a weight as speaker and as addressee; a turn's, one for each move."""

    slots: Weights
    turns: Weights

    def scores(self, evidence: Evidence) -> Reals:
        """By utterance, slot and role."""
        return evidence.slots.times(self.slots, 2).reshape(-1, SLOTS, 2) + evidence.given

    def marginals(self, evidence: Evidence) -> Marginals:
        chain, moves = evidence.chain, evidence.turns.times(self.turns, len(MOVES))
        return chain.marginals(chain.potentials(self.scores(evidence)), moves)


@dataclass
class SpeakersModel:
    """`cues` are those that it was trained with."""

    cues: list[str]
    rounds: list[Round]
    calibration: tuple[float, float] = (1.0, 0.0)
    """The slope and the intercept from a marginal's log-odds to those of being right."""

    def marginals(self, evidence: Evidence) -> tuple[Evidence, Marginals]:
        """The last round's, with its evidence, which holds what the round before made of it."""
        found = self.rounds[0].marginals(evidence)
        for later in self.rounds[1:]:
            evidence = with_hindsight(evidence, found)
            found = later.marginals(evidence)
        return evidence, found

    def calibrated(self, chances: Reals) -> Reals:
        slope, intercept = self.calibration
        return 1 / (1 + np.exp(-slope * log_odds(chances) - intercept))

    def write(self, path: Path) -> None:
        """Write atomically; the same model always gives the same bytes."""
        data = {
            "cues": self.cues,
            "rounds": [each._asdict() for each in self.rounds],
            "calibration": self.calibration,
        }
        write_model(path, FORMAT, VERSION, data)

    @classmethod
    def read(cls, path: Path) -> "SpeakersModel":
        """Read a model, refusing one that is damaged or from a later release."""
        with read_model(path, FORMAT, VERSION) as data:
            rounds = [
                Round(_weights(each["slots"], 2), _weights(each["turns"], len(MOVES)))
                for each in data["rounds"]
            ]
            if not 0 < len(rounds) <= ROUNDS:
                raise ValueError(f"it has {len(rounds)} rounds")
            slope, intercept = _weights({"": data["calibration"]}, 2)[""]
            return cls(list(map(str, data["cues"])), rounds, (slope, intercept))


def log_odds(chances: Reals) -> Reals:
    chances = chances.clip(1e-3, 1 - 1e-3)
    return np.log(chances / (1 - chances))


def _weights(written: Any, width: int) -> Weights:
    values = np.array([*dict(written).values()], np.float64).reshape(len(written), width)
    if not (np.abs(values) < 100).all():
        raise ValueError("a weight is out of range")
    return dict(zip(written, values.tolist(), strict=True))
