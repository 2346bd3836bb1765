"""Which model a command starts from, and where it puts the new one."""

from collections.abc import Sequence
from pathlib import Path

from sieve.cli import shared
from sieve.engine.ranking import RankPass
from sieve.errors import SieveError, at
from sieve.files import refuse_overwriting
from sieve.learning.model import Model
from sieve.learning.training import ranked_pass
from sieve.resolver import Resolver


def starting_point(start: str, ranked: RankPass) -> Model:
    """The model in a file or of a ruleset. The pass may have more features, not fewer."""
    path = Path(start)
    if start in shared.registry().rulesets or path.suffix.lower() in (".yaml", ".yml"):
        other = shared.resolver(start)
        named = ranked.name if any(each.name == ranked.name for each in other.passes) else None
        path = Path(ranked_pass(other, named).settings["model"])
    model = Model.read(path)
    model.scorer(ranked.features, growing=True)
    return model


def destination(
    output: Path | None,
    resolver: Resolver,
    ranked: RankPass,
    paths: Sequence[str],
    start: Model | None,
) -> Path:
    """`--output`, or the model that the user's own file names; never a shipped one by default."""
    own, model = resolver.ruleset.sources[-1], ranked.settings.get("model")
    names_it = any(
        p["name"] == ranked.name and "model" in p.get("rank", {})
        for p in own.data.get("passes", ())
    )
    if not output and not (
        model and names_it and own.path not in resolver.registry.rulesets.values()
    ):
        raise SieveError("say where the model goes, with --output FILE")
    path = output or Path(str(model))
    read = [file for file in shared.input_files(paths, resolver) if str(file) != model]
    refuse_overwriting(path, [*read, *([start.path] if start and start.path else [])])
    if not path.parent.is_dir():
        raise at(path, None, "its folder doesn't exist")
    return path


def with_features(resolver: Resolver, name: str | None) -> tuple[Resolver, RankPass]:
    """The ranked pass; a ruleset without one gets one that has its rules as features."""
    if not name and not any(isinstance(each, RankPass) for each in resolver.passes):
        ranked = {"window": {"mentions": 50}, "rank": {"features": ["rules", "new_entity"]}}
        passes = [each.name for each in resolver.passes]
        resolver = resolver.changed(
            {"passes": [{"name": "(features)"} | ranked]} | ({"drop": passes} if passes else {})
        )
    return resolver, ranked_pass(resolver, name)
