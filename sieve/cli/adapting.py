"""`train --encoder`: fine-tune a ruleset's encoder, refit its rankers, and write a folder."""

import json
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from sieve.cli import outputs, shared
from sieve.data.errors import SieveError, at
from sieve.engine.confidence import general
from sieve.engine.ranker.model import Model
from sieve.engine.ranking import RankPass
from sieve.extension.networks import Adaptation, Labelled
from sieve.io.files import locked, reported
from sieve.reports.terminal import console, percent, table
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench
from sieve.scoring.setting import Setting
from sieve.training import calibration, fitting, holding

RULESET, ENCODER, CONFIDENCE = "ruleset.yaml", "encoder", "confidence.json"
_STATE, _ORDER = "state", "order"
SETTLING = 30
"""Seconds kept for writing the encoder and refitting, beside the time that annotating takes."""


@dataclass(frozen=True)
class Order:
    """What the command was told."""

    ruleset: str
    output: Path | None
    minutes: float
    metric: str
    seed: int
    force: bool
    base: Path | None
    no_cache: bool


def run(
    order: Order,
    paths: list[str],
    dev_paths: list[str],
    format: str | None,
    setting: Setting,
    unsuited: dict[str, object],
) -> None:
    """Write `order.output`, which appears whole or not at all. No `unsuited` option may be set."""
    began = time.monotonic()
    if option := next((option for option, value in unsuited.items() if value), None):
        raise SieveError(f"{option} is for a ranker alone, and doesn't go with --encoder")
    if setting.gold_mentions or setting.max_mentions:
        raise SieveError("an encoder learns to find mentions, so it can't be given the gold ones")
    resolver = shared.resolver(order.ruleset, order.no_cache, annotating=False)
    call = resolver.ruleset.mentions.annotator
    rule = resolver.registry.rule("annotator", call.name)
    if "networks" not in rule.marks:
        raise SieveError(f"the annotator {call.name!r} has no network to train")
    if not order.output:
        raise SieveError("say where the encoder and its ruleset go, with --output FOLDER")
    given = rule.arguments(call)
    model = given.get("model", rule.signature.parameters["model"].default)
    adapt = rule.marks["networks"].adapter(model)
    corpus = shared.bench(paths, setting, format)
    dev = shared.bench(dev_paths, setting, format) if dev_paths else None
    read = outputs.read_from(paths + dev_paths, format, resolver)
    train, held = (Bench(s, setting, shared.track) for s in holding.split(corpus.samples))
    judge = dev or held
    with _claimed(order, resolver, read) as folder:
        rule.marks["networks"].fetch(model, order.base)
        _forget_other_runs(folder, order, resolver, corpus)
        labelled, scoring = _labelled(train, resolver), time.monotonic()
        before, checked = judge.evaluate(resolver), _labelled(held, resolver)
        spent = 2 * time.monotonic() - began - scoring + SETTLING
        with _progress() as report:
            adapt(
                Adaptation(
                    labelled,
                    checked,
                    resolver.ruleset.mentions.scheme,
                    f"{resolver.annotator.origin.model}+{order.output.resolve().name}",
                    folder / ENCODER,
                    folder / _STATE,
                    max(60 * order.minutes - spent, 30 * order.minutes),
                    order.seed,
                    order.base,
                    report,
                )
            )
        adapted = _refitted(
            order, resolver, {call.name: given | {"model": f"./{ENCODER}"}}, held, folder
        )
        after = judge.evaluate(adapted)
    metric = order.metric if judge.samples[0].question is None else next(iter(after.scores))
    row = (
        "dev" if dev else "held out",
        *(percent(each.headline(metric)) for each in (before, after)),
    )
    shared.show([table([metric, ">before", ">after"], [row])])
    if not dev:
        shared.say("The ranker was refitted on the held-out documents; --dev scores on others.")
    shared.say(f"Wrote {order.output}; use it with --ruleset {order.output / RULESET}")


def _labelled(bench: Bench, resolver: Resolver) -> Labelled:
    return list(zip(bench.samples, bench.documents(resolver), strict=True))


@contextmanager
def _claimed(order: Order, resolver: Resolver, read: Sequence[Path]) -> Iterator[Path]:
    """A hidden folder beside the output, which takes its place at the end and survives a kill."""
    assert order.output
    target = order.output.resolve()
    if not target.parent.is_dir():
        raise at(order.output, None, "its folder doesn't exist")
    if any(target in path.resolve().parents for path in (*read, *resolver.registry.files())):
        raise at(order.output, None, "holds files that this run reads; choose another --output")
    partial = target.with_name(f".{target.name}.partial")

    def check() -> None:
        if target.exists() and (not target.is_dir() or any(target.iterdir())):
            if not (target / ENCODER).is_dir():
                raise at(order.output, None, "exists; name a new or empty folder")
            if not order.force:
                raise at(order.output, None, "exists; give --force to replace it")

    with reported(order.output), locked(target.with_name(f".{target.name}.lock"), order.output):
        check()
        partial.mkdir(exist_ok=True)
        yield partial
        check()
        for name in _STATE, _ORDER:
            (partial / name).unlink()
        # The user's other files in an earlier output stay.
        for path in target.iterdir() if target.exists() else ():
            if not (partial / path.name).exists():
                path.rename(partial / path.name)
        shutil.rmtree(target, ignore_errors=True)
        partial.rename(target)


def _forget_other_runs(folder: Path, order: Order, resolver: Resolver, corpus: Bench) -> None:
    """A state is only of use to the same corpus, encoder and seed. The time may differ."""
    texts = [(sample.document.text, sample.gold) for sample in corpus.samples]
    described = [texts, resolver.annotator.version(), repr(corpus.setting), order.seed]
    digest = sha256(json.dumps(described).encode()).hexdigest()
    if not (folder / _ORDER).exists() or (folder / _ORDER).read_text() != digest:
        (folder / _STATE).unlink(missing_ok=True)
        (folder / _ORDER).write_text(digest)
    elif (folder / _STATE).exists():
        shared.say("Going on from the run that was cut short.")


@contextmanager
def _progress() -> Iterator[Callable[[float, dict[str, float]], None]]:
    """A bar on a terminal, and anywhere a line for each new score."""
    from rich.progress import Progress

    last: list[dict[str, float]] = [{}]
    with Progress(
        console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    ) as bar:
        task = bar.add_task("Training", total=1)

        def report(share: float, scores: dict[str, float]) -> None:
            bar.update(task, completed=share)
            if scores is not last[0]:
                last[0] = scores
                shown = ", ".join(f"{name} F1 {percent(score)}" for name, score in scores.items())
                shared.say(f"{share:4.0%} done; held out: {shown}")

        yield report


def _refitted(
    order: Order, old: Resolver, annotator: dict[str, Any], held: Bench, folder: Path
) -> Resolver:
    """Write the ruleset, with each ranker trained on from its present weights."""
    starts = {
        each.name: Model.read(Path(each.settings.model))
        for each in old.passes
        if isinstance(each, RankPass) and each.settings.model
    }
    files = {name: f"ranker-{number}.model" for number, name in enumerate(starts, 1)}
    parent = order.ruleset
    if parent not in old.registry.rulesets:
        parent = Path(os.path.relpath(old.ruleset.sources[-1].path, folder)).as_posix()
    data: dict[str, Any] = {"version": 1, "extends": parent, "mentions": {"annotator": annotator}}
    data["confidence"] = {"model": CONFIDENCE}
    if files:
        # What was safe to skip under the old encoder need not be under this one.
        ranks = {name: {"model": file, "skip": {}} for name, file in files.items()}
        data["passes"] = [{"name": name, "rank": rank} for name, rank in ranks.items()]
    text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True)
    (folder / RULESET).write_text(text, "utf-8")
    new = shared.resolver(str(folder / RULESET), no_cache=True, trained=False)
    new.confidence.model = general()  # Its own doesn't exist yet.
    for name, start in starts.items():
        ranked = fitting.ranked_pass(new, name)
        for _ in fitting.train(new, ranked, held, start=start, seed=order.seed):
            pass
        ranked.save(folder / files[name])
    calibration.fit(list(calibration.examples(new, held))).write(folder / CONFIDENCE)
    return new
