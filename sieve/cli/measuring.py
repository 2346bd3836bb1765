"""`evaluate`, `score`, `errors` and `stats`."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from sieve.cli import options as o


def evaluate(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    match: o.Match = "exact",
    by_document: Annotated[
        bool, Option("--by-document", help="Show each document's scores.")
    ] = False,
    as_json: o.Json = False,
    trees: Annotated[Path | None, Option(help="A folder with an ID.ptb for each document.")] = None,
    input_format: o.InputFormat = None,
    model: o.Model = None,
    no_cache: o.NoCache = False,
    watch: o.Watch = False,
) -> None:
    """Resolve a labelled corpus and score the result."""
    from sieve.batch.inputs import attach_trees
    from sieve.cli import shared
    from sieve.reports import scores
    from sieve.scoring.setting import Setting

    by_head = shared.choice("match", match, ["exact", "head"]) == "head"
    setting = Setting(raw, gold_mentions, max_mentions, singletons, by_head)

    def run() -> None:
        resolver, bench = (
            shared.resolver(ruleset, no_cache, model),
            shared.bench(paths, setting, input_format),
        )
        if trees:
            attach_trees(bench.samples, trees)
        found = bench.evaluate(resolver, reasons=True)
        if as_json:
            parts = {"passes": found.by_pass(), "documents": found.by_document()}
            reasons = {"reasons": found.reasons()}
            shared.show_json(found.scores | found.pronoun_scores | reasons | parts)
        else:
            shared.show(scores.evaluation(found, by_document))

    shared.repeat(run, watch, ruleset, paths)


def score(
    key: Annotated[str, Argument(help="The gold file or folder.")],
    response: Annotated[str, Argument(help="A resolver's output for the same documents.")],
    singletons: o.Singletons = False,
    match: o.Match = "exact",
    max_mentions: o.MaxMentions = None,
    as_json: o.Json = False,
    input_format: o.InputFormat = None,
) -> None:
    """Score a response against a key."""
    from sieve.batch import inputs
    from sieve.cli import shared
    from sieve.reports import scores
    from sieve.scoring.responses import score as compare
    from sieve.scoring.setting import Setting

    registry = shared.registry()
    keys, responses = (
        inputs.samples(
            inputs.find([path], registry, input_format, gold=True), registry, responses=True
        )
        for path in (key, response)
    )
    parser = (
        shared.resolver("rules")
        if shared.choice("match", match, ["exact", "head"]) == "head"
        else None
    )

    setting = Setting(max_mentions=max_mentions, singletons=singletons)
    found = compare(keys, responses, (key, response), setting, parser)
    if as_json:
        shared.show_json(found)
    else:
        shared.show(scores.metrics(found))


def errors(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    examples: o.Examples = 2,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    singletons: o.Singletons = False,
    as_json: o.Json = False,
    model: o.Model = None,
    no_cache: o.NoCache = False,
    watch: o.Watch = False,
) -> None:
    """Sort the mistakes by class and by pass, and show the worst merges."""
    from sieve.cli import shared
    from sieve.reports import diagnosis
    from sieve.scoring.setting import Setting
    from sieve.workbench import mistakes

    def run() -> None:
        resolver = shared.resolver(ruleset, no_cache, model)
        bench = shared.bench(paths, Setting(raw, gold_mentions, max_mentions, singletons))
        outcomes = bench.evaluate(resolver).outcomes
        pairs = zip(outcomes, bench.documents(resolver), strict=True)
        decisions = [
            d
            for outcome, document in pairs
            for d in mistakes.decisions(outcome, document, resolver)
        ]
        merges = sorted(
            (m for outcome in outcomes for m in mistakes.merges(outcome)), key=lambda m: -m.damage
        )
        if as_json:
            shared.show_json(diagnosis.data(decisions, merges))
        else:
            shared.show(diagnosis.parts(decisions, merges, examples))

    shared.repeat(run, watch, ruleset, paths)


def stats(
    paths: o.Paths,
    entity: Annotated[
        str | None, Option(help="List the mentions of each entity so called.")
    ] = None,
    distances: Annotated[
        str | None, Option(help="For each mention with this text, mentions back to its antecedent.")
    ] = None,
    top: Annotated[int, Option(min=1, help="How many of the commonest mentions to show.")] = 10,
    ruleset: Annotated[
        str | None,
        Option("--ruleset", "-r", help="Count this ruleset's clusters, not the gold ones."),
    ] = None,
    as_json: o.Json = False,
    no_cache: o.NoCache = False,
) -> None:
    """Count mentions: gold ones where a file has them, else predicted ones."""
    from functools import cache

    from sieve.batch import inputs
    from sieve.cli import shared
    from sieve.reports.terminal import line, table
    from sieve.scoring.metrics import distinct
    from sieve.workbench.statistics import Statistics

    resolver = cache(lambda: shared.resolver(ruleset or "default", no_cache))
    found, registry = Statistics(), shared.registry()
    samples = inputs.samples(inputs.find(paths, registry, gold=True), registry)
    labelled = not ruleset and any(sample.gold for sample in samples)
    for sample in shared.track(samples, "Counting"):
        gold = sample.gold if labelled else None
        if (clusters := gold) is None:
            state = resolver().run(sample.document)
            clusters = resolver().result(state, singletons=True, reasons=False).spans()
        found.add(sample.document.text, distinct(clusters, singletons=True))
    totals = {
        "documents": found.documents,
        "entities": found.entities,
        "mentions": found.mentions.total(),
    }
    data: dict[str, Any] = {**totals, "commonest": found.mentions.most_common(top)}
    parts: list[Any] = [", ".join(f"{name}: {count:,}" for name, count in totals.items())]
    parts.append(table(["mention", ">count"], data["commonest"], "The commonest mentions"))
    if entity:
        data["entity"] = [counts.most_common() for counts in found.entity(entity)]
        parts += [
            table(["mention", ">count"], rows, f"An entity called {entity}")
            for rows in data["entity"]
        ]
        parts += [] if data["entity"] else [line(f"No entity has the mention {entity!r}.")]
    if distances:
        data["distances"] = found.distances(distances)
        parts.append(
            line(f"Distances for {distances!r}: {' '.join(map(str, data['distances'])) or 'none'}")
        )
    if as_json:
        shared.show_json(data)
    else:
        shared.show(parts)
