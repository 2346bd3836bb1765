"""`entities` and `quotations`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from sieve.cli import options as o

_ENDINGS = {"json": "jsonl", "table": "txt", "ruleset": "yaml"}


def entities(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    format: Annotated[str, Option("--format", "-f", help="table, csv, json or graphml.")] = "table",
    declare: Annotated[
        bool, Option("--declare", help="Print a ruleset that declares them, to correct and reuse.")
    ] = False,
    across: Annotated[
        bool, Option("--across", help="Merge them over all the texts, or stored JSON results.")
    ] = False,
    explain: Annotated[
        list[str] | None,
        Option(metavar="NAME", help="With --across: how it merged. Twice: why two are apart."),
    ] = None,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="With --across: make no merge that is less sure.")
    ] = 0.0,
    min_mentions: Annotated[int, Option(min=1, help="Leave out those with fewer mentions.")] = 1,
    top: Annotated[int, Option(min=1, help="How many the table shows.")] = 30,
    output: o.Output = None,
    jobs: o.Jobs = 1,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    model: o.Model = None,
    cache: o.Cache = False,
    no_cache: o.NoCache = False,
) -> None:
    """List the named entities of texts: a novel's cast, its network, or those of a collection."""
    from itertools import islice

    from sieve.batch import inputs
    from sieve.batch.listings import Entities
    from sieve.cli import running, shared
    from sieve.data.errors import SieveError
    from sieve.io.rows import Fields

    shared.choice("format", format, ["table", "csv", "json", "graphml"])
    registry, fields = shared.registry(), Fields(text_field, id_field, markup)
    files = inputs.find(paths, registry, input_format, fields=fields)
    if not across and (explain or min_confidence):
        raise SieveError("--explain and --min-confidence need --across")
    if across:
        from sieve.cli.across import Wanted, run

        if declare or (explain and format != "table"):
            cause = "--declare takes one document" if declare else "--explain takes no --format"
            raise SieveError(f"{cause}; `--across --format json` lists every merge")
        resolver = shared.resolver(ruleset, no_cache, model, annotating=False)
        running.limit_cache(resolver, cache)
        wanted = Wanted(format, min_mentions, min_confidence, top, explain or ())
        raise SystemExit(run(resolver, files, wanted, output, jobs))
    if declare:
        if format != "table":
            raise SieveError("--declare prints YAML, and takes no --format")
        stored = [file for file in files if not file.source.is_stdin]
        if len(files) > 1 or len(list(islice(inputs.read(stored, registry), 2))) > 1:
            raise SieveError("--declare takes one document")
        format = "ruleset"
    extends = ruleset if ruleset in registry.rulesets else str(Path(ruleset).absolute())
    resolver = shared.resolver(ruleset, no_cache, model)
    job = Entities(resolver, format, shared.look(output, 120), min_mentions, top, extends)
    ending = _ENDINGS.get(format, format)
    raise SystemExit(running.run(job, files, output, jobs, None, ending, cache))


def quotations(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    format: Annotated[str, Option("--format", "-f", help="table, csv or json.")] = "table",
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="Name nobody for a quotation that is less sure.")
    ] = 0.0,
    output: o.Output = None,
    jobs: o.Jobs = 1,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    model: o.Model = None,
    cache: o.Cache = False,
    no_cache: o.NoCache = False,
) -> None:
    """List who says what to whom."""
    from sieve.batch import inputs
    from sieve.batch.listings import Quotations
    from sieve.cli import running, shared
    from sieve.data.errors import SieveError
    from sieve.io.rows import Fields

    shared.choice("format", format, ["table", "csv", "json"])
    resolver = shared.resolver(ruleset, no_cache, model)
    if not any(each.kind == "speakers" for each in resolver.passes):
        raise SieveError(f"ruleset {ruleset} has no pass with `speakers`; `default` has")
    fields = Fields(text_field, id_field, markup)
    files = inputs.find(paths, resolver.registry, input_format, fields=fields)
    job = Quotations(resolver, format, shared.look(output, 120), min_confidence)
    ending = _ENDINGS.get(format, format)
    raise SystemExit(running.run(job, files, output, jobs, None, ending, cache))
