"""`resolve` and `rewrite`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from sieve.cli import options as o


def resolve(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    format: Annotated[
        str,
        Option(
            "--format", "-f", help="report, json, html, conll, conllu, jsonlines or antecedents."
        ),
    ] = "report",
    singletons: o.Singletons = False,
    output: Annotated[
        str | None, Option("--output", "-o", metavar="PATH", help="Write to this file.")
    ] = None,
    jobs: o.Jobs = 1,
    full: Annotated[bool, Option("--full", help="Report every link of a long text.")] = False,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    max_mentions: o.MaxMentions = None,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    model: o.Model = None,
    cache: o.Cache = False,
    no_cache: o.NoCache = False,
    watch: o.Watch = False,
    scheduler: o.Scheduler = None,
) -> None:
    """Find the clusters of texts, and the reason for each link."""
    from sieve.batch import inputs
    from sieve.batch.jobs import Resolve
    from sieve.cli import running, shared
    from sieve.data.errors import SieveError
    from sieve.io.rows import Fields
    from sieve.scoring.setting import Setting

    writable = [name for name, found in shared.registry().formats.items() if found.write]
    shared.choice("format", format, ["report", "html", *writable])
    if format == "antecedents" and not gold_mentions:
        raise SieveError("an antecedent list counts gold mentions; add --gold-mentions")
    setting = Setting(raw, gold_mentions, max_mentions, singletons)
    path = (Path if scheduler else o.output_file)(output) if output else None
    look = {"full": full} | shared.look(path, 100)

    def run() -> int:
        job = Resolve(shared.resolver(ruleset, no_cache, model), format, setting, look)
        fields = Fields(text_field, id_field, markup)
        files = inputs.find(paths, shared.registry(), input_format, fields=fields)
        ending = {"json": "jsonl", "report": "txt"}.get(format, format)
        return running.run(job, files, path, jobs, scheduler, ending, cache)

    shared.repeat(run, watch, ruleset, paths)


def rewrite(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    descriptions: Annotated[bool, Option("--descriptions", help='Replace "the city" too.')] = False,
    first_only: Annotated[
        bool, Option("--first-only", help="Replace only an entity's first mention in a sentence.")
    ] = False,
    speakers: Annotated[
        bool, Option("--speakers", help='In a transcript, replace "I" and "you" by names too.')
    ] = False,
    min_margin: Annotated[
        float, Option(min=0, help="Follow no ranked link with a smaller margin.")
    ] = 0.0,
    min_confidence: Annotated[
        float | None,
        Option(min=0, max=1, help="Leave less sure mentions; the default is the ruleset's floor."),
    ] = None,
    style: Annotated[
        str, Option(help="replace; annotate, which adds the name; or placeholders: PERSON_1.")
    ] = "replace",
    key: Annotated[
        Path | None, Option(help="Write the names behind the placeholders here; on Dask, a folder.")
    ] = None,
    format: Annotated[
        str | None,
        Option("--format", "-f", help="source: the file's own format; json: with edits; or text."),
    ] = None,
    output: Annotated[
        str | None,
        Option("--output", "-o", metavar="PATH", help="A file, or a FOLDER/ for each input."),
    ] = None,
    jobs: o.Jobs = 1,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    model: o.Model = None,
    cache: o.Cache = False,
    no_cache: o.NoCache = False,
    scheduler: o.Scheduler = None,
) -> None:
    """Replace third-person pronouns by their entity's name."""
    from sieve.batch import inputs
    from sieve.batch.changes import Restore
    from sieve.batch.jobs import Rewrite
    from sieve.cli import restoring, running, shared
    from sieve.data.rewriting import STYLES
    from sieve.engine.rewriting import Options
    from sieve.io.rows import Fields

    registry, fields = shared.registry(), Fields(text_field, id_field, markup)
    files = inputs.find(paths, registry, input_format, fields=fields)
    path, folder = Path(output) if output else None, o.is_folder(output) or bool(scheduler)
    format = restoring.chosen_format(format, files, registry, path, folder, bool(scheduler))
    given: dict[str, object] = {
        "descriptions": descriptions,
        "first_only": first_only,
        "min_margin": min_margin,
    }
    given |= {"min_confidence": min_confidence, "style": shared.choice("style", style, STYLES)}
    if speakers:
        Options(0, style, speakers=True)
        given["speakers"] = True
    if path and not folder:
        restoring.check_name(path, files[0].format if format == "source" else "text", registry)
    if format == "source":
        files = restoring.with_targets(files, registry, path, folder)
    elif key and not scheduler:
        files = [replace(file, target=path) for file in files]
    if key:
        restoring.check_key(key, style, [path, *(file.target for file in files)])
        key = key.absolute() if scheduler else key
    resolver = shared.resolver(ruleset, no_cache, model)
    staged = format == "source" or key
    job = Restore(resolver, given, format, key) if staged else Rewrite(resolver, given, format)
    ending = "txt" if format == "text" else "jsonl"
    raise SystemExit(running.run(job, files, path, jobs, scheduler, ending, cache))
