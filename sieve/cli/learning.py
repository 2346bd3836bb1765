"""`train` and `features`."""

from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, get_args

from typer import Option

from sieve.cli import options as o


def train(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    output: Annotated[
        Path | None,
        Option("--output", "-o", help="The model file; by default, the one your ruleset names."),
    ] = None,
    force: Annotated[bool, Option("--force", help="Replace the model file if it exists.")] = False,
    dev: Annotated[
        list[str] | None, Option(help="Score each epoch on these, and keep the best.")
    ] = None,
    epochs: Annotated[
        int | None, Option(min=1, help="Instead of the ruleset's, which default to 10.")
    ] = None,
    learner: Annotated[str | None, Option(help="perceptron, loglinear or stumps.")] = None,
    start: Annotated[
        str | None, Option("--continue-from", help="A model file, or a ruleset that has one.")
    ] = None,
    confidence_only: Annotated[
        bool, Option("--confidence-only", help="Keep the passes as they are; fit the confidence.")
    ] = False,
    encoder: Annotated[
        bool, Option("--encoder", help="Fine-tune the encoder too; --output is then a folder.")
    ] = False,
    minutes: Annotated[float, Option(min=0.01, help="With --encoder, the time to take.")] = 15,
    base: Annotated[
        Path | None, Option(help="With --encoder, a folder that has the base model's files.")
    ] = None,
    name: o.Pass = None,
    metric: o.Metric = "conll",
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    seed: o.Seed = 0,
    top: Annotated[int, Option(min=0, help="How many of the strongest weights to show.")] = 15,
    input_format: o.InputFormat = None,
    no_cache: o.NoCache = False,
) -> None:
    """Train a ruleset's ranked pass and its confidence, or its speakers, on a labelled corpus."""
    from sieve.cli import models, outputs, shared, speakers
    from sieve.engine.confidence import general
    from sieve.reports.terminal import percent, table
    from sieve.ruleset.specs import Learner
    from sieve.scoring.setting import Setting
    from sieve.training import calibration, fitting

    setting = Setting(raw, gold_mentions, max_mentions, singletons)
    if encoder:
        from sieve.cli import adapting

        others = {"--epochs": epochs, "--learner": learner, "--continue-from": start}
        more = {"--pass": name, "--confidence-only": confidence_only}
        order = adapting.Order(ruleset, output, minutes, metric, seed, force, base, no_cache)
        adapting.run(order, paths, dev or [], input_format, setting, {**others, **more})
        return
    resolver = shared.resolver(ruleset, no_cache, trained=False)
    resolver.confidence.model = general()  # Its own may not exist yet.
    read = outputs.read_from([*paths, *(dev or ())], input_format, resolver)
    if confidence_only:
        with models.confidence_destination(output, resolver, read, force) as path:
            bench = shared.bench(dev or paths, setting, input_format)
            models.write_confidence(list(calibration.examples(resolver, bench)), path)
        return
    if speakers.wanted(resolver, name, paths, input_format):
        speakers.train(
            resolver, name, paths, dev, input_format, output, force=force, epochs=epochs, seed=seed,
            top=top, setting=setting, foreign=bool(learner or start),
        )  # fmt: skip
        return
    ranked = fitting.ranked_pass(resolver, name)
    learner = learner and shared.choice("learner", learner, get_args(Learner))
    given: dict[str, Any] = {"epochs": epochs, "learner": learner}
    ranked.settings = replace(ranked.settings, **{k: value for k, value in given.items() if value})
    first = models.starting_point(start, ranked) if start else None
    read += [first.path] if first and first.path else []
    with ExitStack() as claims:
        path = claims.enter_context(models.destination(output, resolver, ranked, read, force))
        if beside := models.confidence_with(path, resolver, bool(output)):
            claims.enter_context(models.confidence_destination(beside, resolver, read, force))
        bench, held = (
            shared.bench(paths, setting, input_format),
            dev and shared.bench(dev, setting, input_format),
        )
        found = fitting.train(resolver, ranked, bench, held or None, start=first, seed=seed)
        rows, best = [], None
        for number, epoch in zip(
            shared.track(range(1, fitting.epochs(ranked) + 1), "Training"), found, strict=True
        ):
            score = epoch.dev.headline(metric) if epoch.dev else None
            rows.append([number, epoch.errors, "" if score is None else percent(score), ""])
            if best is None or score is None or score > best[0]:
                best = score or 0.0, number, epoch.scorer
        assert best is not None
        rows[best[1] - 1][-1], ranked.scorer = "kept", best[2]
        ranked.save(path)
        if beside and models.is_whole(resolver):
            unseen = (
                list(calibration.examples(resolver, held))
                if held
                else calibration.crossed(resolver, ranked, bench, first, seed)
            )
            models.write_confidence(unseen, beside)
    parts: list[object] = [table([">epoch", ">errors", f">dev {metric}", ""], rows)]
    if ranked.settings.learner == "stumps":
        links = fitting.classification(resolver, ranked, held or bench)
        row = ["dev" if held else "train", *map(percent, links.values())]
        parts.append(table(["pairs", ">precision", ">recall"], [row]))
    weights = [
        (f"{weight:+.3f}", feature) for feature, weight in fitting.strongest(ranked.scorer, top)
    ]
    shared.show([*parts, table([">weight", "feature"], weights)] if weights else parts)
    shared.say(
        f"Wrote {path}"
        + f"; use it with --model, or as `model:` of pass {ranked.name!r}" * bool(output)
    )


def features(
    paths: o.Paths,
    ruleset: o.Ruleset = "perceptron",
    format: Annotated[
        str, Option("--format", "-f", help="jsonl, csv, svmlight or boostexter.")
    ] = "jsonl",
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file; for BoosTexter, the stem.")
    ] = None,
    test: Annotated[
        list[str] | None, Option(help="For BoosTexter, the documents of STEM.test.")
    ] = None,
    name: o.Pass = None,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    input_format: o.InputFormat = None,
    no_cache: o.NoCache = False,
) -> None:
    """Export each candidate pair's named features."""
    from sieve.cli import models, outputs, shared
    from sieve.data.errors import SieveError
    from sieve.scoring.setting import Setting
    from sieve.training import export

    shared.choice("format", format, ["jsonl", "json", "csv", "svmlight", "boostexter"])
    resolver, ranked = models.with_features(shared.resolver(ruleset, no_cache, trained=False), name)
    setting = Setting(raw, gold_mentions, max_mentions)
    if format == "boostexter" and not output:
        raise SieveError("BoosTexter's files need --output STEM")
    stem = [Path(f"{output}{ending}") for ending in (".data", ".test", ".names")]
    read = outputs.read_from([*paths, *(test or ())], input_format, resolver)
    with ExitStack() as claims:
        for path in stem if format == "boostexter" else [output]:
            claims.enter_context(outputs.claimed(path, read, resolver.registry))
        bench = shared.bench(
            paths, setting, input_format, labelled=format in ("svmlight", "boostexter")
        )
        rows, templates = export.rows(resolver, ranked, bench), ranked.features.templates
        if format == "boostexter":
            held = test and shared.bench(test, setting, input_format)
            writer = export.BoosTexter(templates)
            data, tests, names = (claims.enter_context(outputs.text_to(path)) for path in stem)
            writer.write(rows, data)
            writer.write(export.rows(resolver, ranked, held, bench) if held else (), tests)
            writer.write_names(names)
            return
        with outputs.text_to(output) as stream:
            if format == "csv":
                export.write_csv(rows, templates, stream)
            elif format == "svmlight":
                export.write_svmlight(rows, stream)
            else:
                export.write_jsonl(rows, stream)
