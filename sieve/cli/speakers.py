"""`train`, for a speakers pass."""

from collections.abc import Sequence
from pathlib import Path

from sieve.batch import inputs
from sieve.cli import models, outputs, shared
from sieve.data.errors import SieveError
from sieve.reports import scores
from sieve.reports.terminal import table
from sieve.resolver import Resolver
from sieve.scoring.setting import Setting
from sieve.scoring.speech import SpeechKey


def wanted(resolver: Resolver, name: str | None, paths: Sequence[str], format: str | None) -> bool:
    """Whether the pass of this name is a speakers pass, or else the corpus labels speakers."""
    if name:
        return any(each.name == name and each.kind == "speakers" for each in resolver.passes)
    first = inputs.find(paths, resolver.registry, format, gold=True, quiet=True)[:1]
    stored = [file for file in first if not file.source.is_stdin]
    sample = next(inputs.read(stored, resolver.registry), None)
    return isinstance(getattr(sample, "question", None), SpeechKey)


def train(
    resolver: Resolver,
    name: str | None,
    paths: Sequence[str],
    dev: Sequence[str] | None,
    format: str | None,
    output: Path | None,
    *,
    force: bool,
    epochs: int | None,
    seed: int,
    top: int,
    setting: Setting,
    foreign: bool,
) -> None:
    """`foreign` says that options were given which only a rank pass takes."""
    from sieve.training import speakers

    if foreign:
        raise SieveError("a speakers pass takes no --learner and no --continue-from")
    this = speakers.speakers_pass(resolver, name)
    read = outputs.read_from([*paths, *(dev or ())], format, resolver)
    with models.destination(output, resolver, this, read, force) as path:
        bench, held = (
            shared.bench(paths, setting, format),
            dev and shared.bench(dev, setting, format),
        )
        lessons = speakers.lessons(resolver, this, shared.track(bench.samples, "Reading"), setting)
        this.model = speakers.train(lessons, [*this.features], epochs or this.settings.epochs, seed)
        this.model.write(path)
    parts = list(scores.metrics(held.evaluate(resolver).scores)) if held else []
    weights = sorted(this.model.rounds[-1].slots.items(), key=lambda item: -max(map(abs, item[1])))
    rows = [
        (f"{speaks:+.3f}", f"{hears:+.3f}", feature) for feature, (speaks, hears) in weights[:top]
    ]
    shared.show([*parts, table([">speaker", ">addressee", "feature"], rows)] if rows else parts)
    shared.say(f"Wrote {path}" + f"; use it as `model:` of pass {this.name!r}" * bool(output))
