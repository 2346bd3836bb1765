"""`compare`, `ablate`, `sweep` and `tune`."""

import os
from collections.abc import Container
from pathlib import Path
from typing import Annotated

from typer import Option

from sieve.cli import options as o

HeldOut = Annotated[float, Option(min=0, max=1, help="The share of documents to report on.")]


def parent_for(ruleset: str, output: Path | None, shipped: Container[str]) -> str:
    """What a file written to `output` gives as `extends`."""
    if ruleset in shipped:
        return ruleset
    path = os.path.relpath(os.path.expanduser(ruleset), output.parent if output else ".")
    return f"./{path}" if path in shipped else path


def compare(
    paths: o.Paths,
    rulesets: o.Rulesets,
    metric: o.Metric = "conll",
    examples: o.Examples = 3,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    seed: o.Seed = 0,
    as_json: o.Json = False,
    no_cache: o.NoCache = False,
) -> None:
    """Show the links that a second ruleset wins and loses against a first."""
    from sieve.cli import shared
    from sieve.data.errors import SieveError
    from sieve.reports import diagnosis
    from sieve.reports.terminal import heading, percent, table
    from sieve.scoring.setting import Setting
    from sieve.workbench import comparison

    if len(rulesets) != 2:
        raise SieveError("give --ruleset twice: the old one, then the new")
    resolvers = [shared.resolver(name, no_cache) for name in rulesets]
    bench = shared.bench(paths, Setting(raw, gold_mentions, max_mentions, singletons))
    first, second = map(bench.evaluate, resolvers)
    scores = first.headline(metric), second.headline(metric)
    gain, changes = scores[1] - scores[0], list(comparison.changes(first, second))
    interval = comparison.interval(first, second, metric, seed) if len(bench.samples) > 1 else None
    if as_json:
        counts = {
            kind: sum(change.kind == kind for change in changes) for kind in comparison.CHANGES
        }
        shared.show_json(
            {"metric": metric, "scores": scores, "difference": gain, "interval": interval} | counts
        )
        return
    spread = "one document gives no interval"
    if interval:
        low, high = (f"{100 * end:+.2f}" for end in interval)
        spread = f"95% interval {low} to {high}, by paired bootstrap"
    rows = zip(rulesets, map(percent, scores), strict=True)
    verdict = heading(f"Difference {100 * gain:+.2f}; {spread}")
    shared.show(
        [table(["ruleset", f">{metric}"], rows), verdict, *diagnosis.changes(changes, examples)]
    )


def ablate(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    metric: o.Metric = "conll",
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    as_json: o.Json = False,
    model: o.Model = None,
    no_cache: o.NoCache = False,
) -> None:
    """Measure what each pass and constraint is worth, by leaving it out."""
    from sieve.cli import shared
    from sieve.reports.terminal import percent, table
    from sieve.scoring.setting import Setting
    from sieve.workbench.ablation import variants

    resolver = shared.resolver(ruleset, no_cache, model)
    bench = shared.bench(paths, Setting(raw, gold_mentions, max_mentions, singletons))
    whole = bench.evaluate(resolver).headline(metric)
    found = [
        (kind, name, bench.evaluate(variant).headline(metric))
        for kind, name, variant in shared.track(list(variants(resolver)), "Leaving out")
    ]
    if as_json:
        parts = [
            {"kind": kind, "name": name, "without": s, "worth": whole - s}
            for kind, name, s in found
        ]
        shared.show_json({"metric": metric, "score": whole, "parts": parts})
    else:
        rows = [(kind, name, percent(s), f"{100 * (whole - s):+.2f}") for kind, name, s in found]
        shared.show(
            [
                table(
                    ["", "left out", f">{metric}", ">worth"],
                    rows,
                    f"With everything: {percent(whole)}",
                )
            ]
        )


def sweep(
    paths: o.Paths,
    rulesets: o.Rulesets = ["default"],  # noqa: B006 - Typer copies it
    parameter: Annotated[
        str,
        Option(
            "--parameter",
            "-p",
            help="Such as window, threshold, floor, mentions.head, PASS.window.sentences.",
        ),
    ] = "window",
    values: Annotated[
        str | None, Option(help="Its values, with commas between; by default, 1 to 100, or floors.")
    ] = None,
    metric: Annotated[
        str | None, Option(help="A metric or `rewriting`; by default pairwise, but not for floor.")
    ] = None,
    plot: Annotated[
        Path | None, Option(help="Draw precision against recall as .png or .svg.")
    ] = None,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    as_json: o.Json = False,
    no_cache: o.NoCache = False,
) -> None:
    """Score rulesets for each value of a parameter."""
    from sieve.cli import outputs, shared
    from sieve.reports import plot as plotting
    from sieve.reports.terminal import percent, table
    from sieve.ruleset.source import scalar
    from sieve.scoring.setting import Setting
    from sieve.workbench import sweep as sweeping

    if plot:
        plotting.check(plot)
    resolvers = [shared.resolver(name, no_cache) for name in rulesets]
    bench = shared.bench(paths, Setting(raw, gold_mentions, max_mentions, singletons))
    usual_values, usual_metric = sweeping.defaults(parameter)
    parsed = [scalar(value.strip()) for value in (values or usual_values).split(",")]
    metric = metric or usual_metric
    with outputs.claimed(plot, outputs.read_from(paths, None, *resolvers), shared.registry()):
        points = list(sweeping.sweep(resolvers, bench, parameter, parsed, metric))
        if plot:
            plotting.write(points, parameter, metric, plot)
    if as_json:
        shared.show_json([point._asdict() for point in points])
    else:
        rows = [(*point[:2], *map(percent, point[2:])) for point in points]
        shared.show(
            [
                table(
                    ["ruleset", parameter, ">precision", ">recall", f">{metric} F1", ">CoNLL"], rows
                )
            ]
        )


def tune(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    output: o.Output = None,
    metric: o.Metric = "conll",
    held_out: HeldOut = 0.3,
    rounds: Annotated[int, Option(min=1, help="Times to go over the passes, at most.")] = 2,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    seed: o.Seed = 0,
    no_cache: o.NoCache = False,
) -> None:
    """Search pass order, windows and thresholds; write a ruleset that extends yours."""
    import yaml

    from sieve.cli import outputs, shared
    from sieve.reports.terminal import console, percent, table
    from sieve.ruleset.schema import VERSION
    from sieve.scoring.setting import Setting
    from sieve.workbench import tuning

    resolver = shared.resolver(ruleset, no_cache)
    with outputs.claimed(output, outputs.read_from(paths, None, resolver), resolver.registry):
        whole = shared.bench(paths, Setting(raw, gold_mentions, max_mentions, singletons))
        benches = dict(
            zip(("tuned on", "held out"), tuning.split(whole, held_out, seed), strict=True)
        )
        tuned = tuning.search(resolver, benches["tuned on"], metric, rounds)
        rows = [
            (
                name,
                len(bench.samples),
                *(percent(bench.evaluate(r).headline(metric)) for r in (resolver, tuned)),
            )
            for name, bench in benches.items()
        ]
        console(stderr=not output).print(
            table(["", ">documents", f">{metric} before", ">after"], rows)
        )
        parent = parent_for(ruleset, output, resolver.registry.rulesets)
        data = {"version": VERSION, "extends": parent, "passes": tuning.difference(resolver, tuned)}
        text = yaml.safe_dump(data, sort_keys=False, default_flow_style=None, allow_unicode=True)
        with outputs.text_to(output) as stream:
            stream.write(text)
