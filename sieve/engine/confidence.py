"""Each mention's confidence: a logistic model over its evidence, kept as readable JSON."""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import repeat
from math import isfinite, tanh
from operator import mul
from pathlib import Path

from sieve.data.errors import at, unknown
from sieve.engine.evidence import GROUPS, Evidence, Witness
from sieve.engine.passes import Context
from sieve.engine.state import State
from sieve.io import limits
from sieve.io.files import atomic

FORMAT, VERSION = "sieve-confidence", 1
GENERAL = Path(__file__).with_name("general.confidence.json")
"""The model of a ruleset that has none."""
MOST = 0.999
"""Only a representative, and what the user declared, is certain."""


@dataclass(frozen=True)
class ConfidenceModel:
    """For each group of mentions, the weight of each input in the log-odds.

    A group that it has none for gets those of the general model.
    """

    weights: dict[str, dict[str, float]]
    passes: list[str] | None = None
    """Those whose links it learned from; None if it is for any ruleset."""

    def shares(self, evidence: Evidence) -> dict[str, float]:
        """What each input adds to the log-odds."""
        return dict(zip(evidence.inputs, self._terms(evidence), strict=True))

    def _terms(self, evidence: Evidence) -> Iterator[float]:
        weights = self.weights.get(evidence.group) or general().weights[evidence.group]
        return map(mul, map(weights.get, evidence.inputs, repeat(0.0)), evidence.inputs.values())

    def probability(self, evidence: Evidence) -> float:
        chance = (1 + tanh(sum(self._terms(evidence)) / 2)) / 2
        return round(min(chance, evidence.ceiling, MOST), 3)

    def to_json(self) -> str:
        data = {"format": FORMAT, "version": VERSION, "passes": self.passes}
        return json.dumps(data | {"weights": self.weights}, indent=1) + "\n"

    def write(self, path: Path) -> None:
        """Write atomically."""
        with atomic(path) as stream:
            stream.write(self.to_json().encode())

    @classmethod
    def read(cls, path: Path) -> "ConfidenceModel":
        """Read a model, refusing one that is damaged or from a later release."""
        try:
            with path.open("rb") as stream:
                data = json.loads(stream.read(limits.RULESET_BYTES))
            if data["format"] != FORMAT:
                raise ValueError(f"its format is {data['format']!r}")
            if data["version"] != VERSION:
                raise at(path, None, f"a model of version {data['version']!r}; upgrade Sieve")
            weights = {group: dict(own) for group, own in dict(data["weights"]).items()}
            if foreign := sorted(weights.keys() - GROUPS):
                raise ValueError(unknown("group", foreign[0], GROUPS))
            for name, weight in (item for own in weights.values() for item in own.items()):
                if type(weight) not in (int, float) or not isfinite(1e6 * weight):
                    raise ValueError(f"the weight of {name!r} is not a number")
            passes = data.get("passes")
            return cls(weights, None if passes is None else list(passes))
        except FileNotFoundError:
            raise at(path, None, "no such confidence model; make it with `sieve train`") from None
        except KeyError as error:
            raise at(path, None, f"not a whole confidence model: it lacks {error}") from None
        except (OSError, ValueError, TypeError, OverflowError, RecursionError) as error:
            raise at(path, None, f"damaged, or not a confidence model ({error})") from None


@cache
def general() -> ConfidenceModel:
    """The model that was fitted on many rulesets' links."""
    return ConfidenceModel.read(GENERAL)


class Confidence:
    """A ruleset's model, with what it needs to weigh a run."""

    def __init__(self, context: Context) -> None:
        self._ruleset = context.ruleset
        feature = context.registry.rules["feature"].get("pair_score")
        self.pair_score = feature.function if feature else None

    @cached_property
    def model(self) -> ConfidenceModel:
        path = self._ruleset.confidence.model
        return ConfidenceModel.read(Path(path)) if path else general()

    def evidence(
        self, state: State, learning: bool = False, since: int = 0, sure: Collection[str] = ()
    ) -> Iterator[Evidence]:
        """A rule that the model has never met was added to overrule it, and so is trusted.

        So are those that the ruleset says to `trust`, and the `sure` ones.
        """
        known = None if learning else self.model.passes
        rules = {spec.name for kind, spec in self._ruleset.passes if kind != "rank"}
        trusted = set() if known is None else rules.difference(known)
        trusted.update(sure, self._ruleset.confidence.trust)
        return Witness(state, self.pair_score, trusted).evidence(since)

    def __call__(self, state: State, since: int = 0, sure: Collection[str] = ()) -> list[float]:
        """The probability that each mention refers to what its cluster's representative does.

        A mention before the index `since` gets 1, unless its representative is a later one.
        """
        found = [1.0] * len(state.mentions)
        for evidence in self.evidence(state, since=since, sure=sure):
            found[evidence.mention.index] = self.model.probability(evidence)
        return found
