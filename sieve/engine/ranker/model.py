"""A trained model as a file: gzipped JSON that names its features."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from sieve.data.errors import at
from sieve.engine.annotator import Origin
from sieve.engine.model_files import damaged, read_model, write_model
from sieve.engine.pairs import Ints
from sieve.engine.ranker.atoms import Reals, Vocabulary
from sieve.engine.ranker.features import Features, Template
from sieve.engine.ranker.scorer import Scorer
from sieve.engine.ranker.space import Alphabet, Space

FORMAT, VERSION = "sieve-model", 1


@dataclass
class Model:
    """Each template has a column of vocabulary indexes for each atom, and one of weights."""

    vocabularies: dict[str, list[str]]
    templates: dict[Template, tuple[list[list[int]], list[float]]]
    origin: Origin | None = None
    """What it was trained with; the first release did not record it."""
    path: Path | None = None

    @classmethod
    def of(cls, scorer: Scorer, origin: Origin) -> "Model":
        """The weights that aren't zero."""
        space, templates = scorer.space, {}
        for start, (template, keys) in zip(space.starts, space.keys.items(), strict=False):
            weights = scorer.weights[start : start + len(keys)].astype(float).round(4)
            digits = np.unravel_index(keys[weights != 0], space.alphabet.shape(template))
            templates[template] = [(d - 1).tolist() for d in digits], weights[weights != 0].tolist()
        atoms = zip(space.alphabet.atoms, space.alphabet.vocabularies, strict=True)
        return cls(
            {atom.name: vocabulary.values[1:] for atom, vocabulary in atoms}, templates, origin
        )

    def write(self, path: Path) -> None:
        """Write atomically; the same model always gives the same bytes."""
        features = [
            {"atoms": template, "values": values, "weights": weights}
            for template, (values, weights) in self.templates.items()
        ]
        data = {
            "trained_with": self.origin and self.origin._asdict(),
            "atoms": self.vocabularies,
            "features": features,
        }
        write_model(path, FORMAT, VERSION, data)

    @classmethod
    def read(cls, path: Path) -> "Model":
        """Read a model, refusing one that is damaged or from a later release."""
        with read_model(path, FORMAT, VERSION) as data:
            templates = {tuple(f["atoms"]): (f["values"], f["weights"]) for f in data["features"]}
            origin = Origin(**data["trained_with"]) if data.get("trained_with") else None
            return cls(dict(data["atoms"]), templates, origin, path)

    def check_origin(self, present: Origin) -> None:
        """Refuse to run on other annotations than those that it learned from."""
        if self.origin != present:
            cause = f"trained with {self.origin}, but the ruleset has {present}"
            advice = "set `mentions` as it was, or train a new model with `sieve train`"
            raise at(self.path, None, f"{cause}; {advice}")

    def scorer(self, features: Features, growing: bool = False) -> Scorer:
        """The weights, for a pass with the model's features; or with more, if it is `growing`."""
        declared = set(features.templates)
        lacking = [template for template in self.templates if template not in declared]
        untrained = [
            template
            for template in features.templates
            if not growing
            and template not in self.templates
            and features.from_rules.isdisjoint(template)
        ]
        for templates, cause in (lacking, "the ruleset lacks"), (untrained, "the model lacks"):
            if templates:
                feature = " × ".join(map(str, templates[0]))
                advice = "train one with `sieve train`"
                raise at(self.path, None, f"made for another ruleset: {cause} {feature}; {advice}")
        try:
            return self._scorer(features)
        except (ValueError, KeyError, TypeError, IndexError) as error:
            raise damaged(self.path, error) from None

    def weights(self, template: Template, alphabet: Alphabet) -> tuple[Ints, Reals]:
        """A template's keys and weights, in an alphabet that starts as the model's does."""
        values, weights = self.templates.get(template) or ([[]] * len(template), [])
        digits = tuple(np.array(values, np.int64) + 1)
        keys = np.ravel_multi_index(digits, alphabet.shape(template))
        return keys, np.array(weights, np.float32).reshape(len(keys))

    def _scorer(self, features: Features) -> Scorer:
        used = [template for template, (_, weights) in self.templates.items() if weights]
        names = list(dict.fromkeys(name for template in used for name in template))
        vocabularies = [Vocabulary(self.vocabularies[name]) for name in names]
        alphabet = Alphabet([features.atoms[name] for name in names], vocabularies)
        keys, weights = {}, [np.zeros(1, np.float32)]
        for template in used:
            keys[template], found = self.weights(template, alphabet)
            weights.append(found)
        scorer = Scorer(Space(alphabet, keys), np.concatenate(weights))
        if not np.isfinite(scorer.weights).all():
            raise ValueError("a weight is not a number")
        return scorer
