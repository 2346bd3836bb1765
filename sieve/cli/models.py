"""Which model a command starts from, and where it puts the new one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from sieve.cli import outputs, shared
from sieve.data.errors import SieveError, at
from sieve.engine.ranker.model import Model
from sieve.engine.ranking import RankPass
from sieve.engine.speakers.speaking import SpeakersPass
from sieve.io.files import is_among, is_special
from sieve.resolver import Resolver
from sieve.ruleset.paths import confidence_beside
from sieve.training import calibration
from sieve.training.calibration import own_model
from sieve.training.fitting import ranked_pass


def starting_point(start: str, ranked: RankPass) -> Model:
    """The model in a file or of a ruleset. The pass may have more features, not fewer."""
    path = Path(start)
    if start in shared.registry().rulesets or path.suffix.lower() in (".yaml", ".yml"):
        other = shared.resolver(start, annotating=False)
        named = ranked.name if any(each.name == ranked.name for each in other.passes) else None
        path = Path(str(ranked_pass(other, named).settings.model))
    model = Model.read(path)
    model.scorer(ranked.features, growing=True)
    return model


@contextmanager
def destination(
    output: Path | None,
    resolver: Resolver,
    ranked: RankPass | SpeakersPass,
    read: Sequence[Path],
    force: bool,
) -> Iterator[Path]:
    """Claim `--output`, or the model that the user's own file names.

    Of the files that are `read`, only the pass's present model may be replaced.
    """
    own, model = resolver.ruleset.sources[-1], ranked.settings.model
    names_it = any(
        p["name"] == ranked.name and "model" in p.get(ranked.kind, {})
        for p in own.data.get("passes", ())
    )
    shipped = is_among(own.path, resolver.registry.rulesets.values())
    if not output and (shipped or not (model and names_it)):
        raise SieveError("say where the model goes, with --output FILE")
    with _claimed(output or Path(str(model)), model, resolver, read, force) as path:
        yield path


@contextmanager
def confidence_destination(
    path: Path | None, resolver: Resolver, read: Sequence[Path], force: bool
) -> Iterator[Path]:
    """Claim a file for a confidence model; by default, the one that the user's own file names."""
    if not (path := path or own_model(resolver.ruleset)):
        raise SieveError("say where the confidence model goes, with --output FILE")
    if path.suffix == ".model":
        raise at(path, None, "is a name for a ranker's model; end it in .confidence.json")
    with _claimed(path, resolver.ruleset.confidence.model, resolver, read, force):
        yield path


@contextmanager
def _claimed(
    path: Path, present: str | None, resolver: Resolver, read: Sequence[Path], force: bool
) -> Iterator[Path]:
    others = list(read)
    if present:
        others.remove(Path(present))
    with outputs.claimed(path, others, resolver.registry, model=True):
        if path.is_file() and not force:
            raise at(path, None, "exists; give --force to replace it, or another --output")
        yield path


def confidence_with(model: Path, resolver: Resolver, elsewhere: bool) -> Path | None:
    """Where the confidence model goes that is fitted with a ranker's; a pipe has no such place."""
    if is_special(model):
        return None
    return (not elsewhere and own_model(resolver.ruleset)) or confidence_beside(model)


def write_confidence(found: Sequence[calibration.Example], path: Path) -> None:
    """Fit a confidence model, write it, and say so."""
    calibration.fit(found).write(path)
    shared.say(f"Wrote {path}, the confidence model, fitted on {len(found):,} mentions")


def is_whole(resolver: Resolver) -> bool:
    """Whether every pass has its model, so that the ruleset can run."""
    try:
        for each in resolver.passes:
            each.check()
    except SieveError as error:
        shared.say(f"The confidence model is not fitted yet: {error}")
        return False
    return True


def with_features(resolver: Resolver, name: str | None) -> tuple[Resolver, RankPass]:
    """The ranked pass; a ruleset without one gets one that has its rules as features."""
    if not name and not any(isinstance(each, RankPass) for each in resolver.passes):
        ranked = {"window": {"mentions": 50}, "rank": {"features": ["rules", "new_entity"]}}
        passes = [each.name for each in resolver.passes]
        resolver = resolver.changed(
            {"passes": [{"name": "(features)"} | ranked]} | ({"drop": passes} if passes else {})
        )
    return resolver, ranked_pass(resolver, name)
