"""Read labelled files, fit a ruleset on them and score it: for a plugin's own training scripts."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from sieve.batch import inputs
from sieve.data.errors import SieveError
from sieve.engine.ranking import RankPass
from sieve.extension.registry import installed
from sieve.io.cache import Cache, cache_folder
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.ruleset import loading
from sieve.scoring.evaluation import Bench
from sieve.scoring.setting import Setting, require_labels
from sieve.training import calibration, fitting


def read_samples(paths: Iterable[str | Path], format: str | None = None) -> list[Sample]:
    """The documents behind files, folders and globs; of a folder, the labelled ones."""
    return inputs.samples(inputs.find(paths, installed(), format, gold=True), installed())


def fit(
    ruleset: str | os.PathLike[str], samples: Sequence[Sample], setting: Setting
) -> dict[str, int]:
    """Train each ranked pass in turn, and replace the model file that it names.

    Then refit the confidence model, if the ruleset's own file names one or has one beside its
    ranker's. Both learn from the same documents, which suits a ranker with few features.
    Gives each pass's errors in its last epoch. Annotations go through the user's cache.
    """
    require_labels(samples, "the samples")
    resolver = Resolver(loading.read(ruleset, installed()), installed(), Cache(cache_folder()))
    resolver.annotator.prepare()
    bench, errors = Bench(samples, setting), {}
    for ranked in (each for each in resolver.passes if isinstance(each, RankPass)):
        if not (path := ranked.settings.model):
            raise SieveError(f"pass {ranked.name!r} names no `model` to write")
        *_, last = fitting.train(resolver, ranked, bench)
        ranked.save(Path(path))
        errors[ranked.name] = last.errors
    if own := calibration.own_model(resolver.ruleset):
        calibration.fit(list(calibration.examples(resolver, bench))).write(own)
    return errors


def fit_speakers(
    ruleset: str | os.PathLike[str], samples: Sequence[Sample], setting: Setting
) -> Path:
    """Train the last ranked speakers pass, and replace the model file that it names."""
    from sieve.training import speakers

    resolver = Resolver(loading.read(ruleset, installed()), installed(), Cache(cache_folder()))
    resolver.annotator.prepare()
    this = speakers.speakers_pass(resolver)
    if not (path := this.settings.model):
        raise SieveError(f"pass {this.name!r} names no `model` to write")
    lessons = speakers.lessons(resolver, this, samples, setting)
    speakers.train(lessons, [*this.features], this.settings.epochs).write(Path(path))
    return Path(path)


def evaluate(resolver: Resolver, samples: Sequence[Sample], setting: Setting) -> dict[str, Any]:
    """The scores, as `sieve evaluate --json` gives them."""
    require_labels(samples, "the samples")
    found = Bench(samples, setting).evaluate(resolver)
    return found.scores | found.pronoun_scores
