"""`explain`, `check`, `show`, `test`, `rules` and `schema`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option

from sieve.cli import options as o

RulesetArgument = Annotated[str, Argument(help="A shipped ruleset's name, or a YAML file.")]


def explain(
    context: Context,
    path: Annotated[str, Argument(help="A file; - reads standard input.")],
    mention: Annotated[
        list[str] | None,
        Option(
            "--mention",
            "-m",
            help="Its text; 'he#2' for the second 'he', 'because [he] had' by context, or '@120' "
            "by offset. Give two to learn why they are, or are not, together.",
        ),
    ] = None,
    quotation: Annotated[
        str | None,
        Option("--quotation", "-q", help="Words of a quotation, or '@120', to learn who says it."),
    ] = None,
    fix: Annotated[
        bool,
        Option("--fix", help="Print the smallest ruleset that reverses the outcome for a pair."),
    ] = False,
    write: Annotated[
        Path | None,
        Option(help="Add that fix to this ruleset, which is also the default for --ruleset."),
    ] = None,
    ruleset: o.Ruleset = "default",
    document: Annotated[str | None, Option(help="The document's id, if the file has many.")] = None,
    everything: Annotated[
        bool, Option("--all", help="Every attribute, candidate and weight.")
    ] = False,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    input_format: o.InputFormat = None,
    text_field: o.TextField = None,
    id_field: o.IdField = None,
    markup: o.Markup = None,
    model: o.Model = None,
    no_cache: o.NoCache = False,
    watch: o.Watch = False,
) -> None:
    """Show why a mention got its antecedent, or a quotation its speaker."""
    from sieve.batch import inputs
    from sieve.cli import shared
    from sieve.data.errors import SieveError
    from sieve.io.rows import Fields
    from sieve.reports import explanation
    from sieve.scoring.setting import Setting
    from sieve.workbench.lookup import look_up, look_up_speech

    if len(mention or ()) > 2 or bool(mention) == (quotation is not None):
        raise SieveError("give --mention once or twice, or else --quotation")
    if (fix or write) and len(mention or ()) != 2:
        raise SieveError("a fix is for a pair: give --mention twice")
    if write and (watch or model):
        raise SieveError(f"--write doesn't go with {'--watch' if watch else '--model'}")
    given = context.get_parameter_source("ruleset")
    if write and given and given.name == "DEFAULT":
        from sieve.ruleset.editing import RulesetFile

        ruleset = ruleset if RulesetFile.open(write, shared.registry()).is_new() else str(write)

    def run() -> None:
        resolver = shared.resolver(ruleset, no_cache, model)
        samples = inputs.samples(
            inputs.find(
                [path], resolver.registry, input_format, fields=Fields(text_field, id_field, markup)
            ),
            resolver.registry,
        )
        if document:
            shared.choice("document", document, (sample.document.id for sample in samples))
        texts = (
            Setting(raw, gold_mentions).document(s)
            for s in samples
            if document in (None, s.document.id)
        )
        if not mention:
            shared.show(
                explanation.speech(*look_up_speech(resolver, texts, quotation or ""), everything)
            )
            return
        found, annotated, indexes, notes = look_up(resolver, texts, mention)
        for note in notes:
            shared.say(note)
        state = resolver.run(annotated, () if fix or write else indexes)
        first, *others = (state.mentions[index] for index in indexes)
        if fix or write:
            from sieve.cli import fixing

            if write:
                fixing.written(write, resolver, found, state, (first, others[0]))
            else:
                fixing.printed(resolver, found, state, (first, others[0]), model)
        elif others:
            shared.show(explanation.two(state, first, others[0], resolver, everything))
        else:
            shared.show(explanation.one(state, first, resolver, everything))

    shared.repeat(run, watch, ruleset, [path])


def check(ruleset: RulesetArgument) -> None:
    """Validate a ruleset, its examples' markup and its models."""
    from sieve.cli import shared
    from sieve.reports.terminal import line
    from sieve.ruleset.examples import examples

    resolver = shared.resolver(ruleset, annotating=False)
    count = len(examples(resolver.ruleset.sources[-1]))
    passes = ", ".join(each.name for each in resolver.passes) or "none"
    print(line(f"{ruleset} is valid. Examples: {count}. Passes: {passes}."))


def show(ruleset: RulesetArgument) -> None:
    """Print what a ruleset comes to after `extends`, with each part's origin."""
    from sieve.cli import shared
    from sieve.ruleset.flattening import flattened

    resolver = shared.resolver(ruleset, trained=False, annotating=False)
    print(flattened(resolver.ruleset, resolver.registry), end="")


def test(ruleset: RulesetArgument, watch: o.Watch = False) -> None:
    """Run a ruleset's examples, and show missing and spurious links."""
    from sieve.cli import shared
    from sieve.reports.terminal import line
    from sieve.ruleset.examples import examples

    def run() -> int:
        resolver = shared.resolver(ruleset)
        source = resolver.ruleset.sources[-1]
        found, failed = examples(source), 0
        for example in found:
            if faults := example.faults(resolver(example.text)):
                failed += 1
                print(line(f"{source.path}:{example.line}: {example.text}"))
                for fault in faults:
                    print(f"  {line(fault)}")
        print(f"{len(found) - failed} of {len(found)} examples hold")
        return int(failed > 0)

    shared.repeat(run, watch, ruleset)


def rules(
    words: Annotated[list[str] | None, Argument(help="Show only entries with these words.")] = None,
    markdown: Annotated[bool, Option("--markdown", help="Print the rule reference.")] = False,
    as_json: o.Json = False,
) -> None:
    """List every rule, format and ruleset, with its plugin and parameters."""
    from itertools import groupby

    from rich.text import Text

    from sieve.cli import shared
    from sieve.reports import catalogue
    from sieve.reports.terminal import line, table

    if markdown:
        print(catalogue.markdown(shared.registry()), end="")
        return
    entries = catalogue.entries(shared.registry())
    found = [e for e in entries if all(word.lower() in " ".join(e).lower() for word in words or ())]
    if as_json:
        shared.show_json([entry._asdict() for entry in found])
        return
    tables = []
    for kind, group in groupby(found, lambda entry: entry.kind):
        rows = [
            (
                Text(line(e.name), "bold"),
                e.plugin,
                e.description + f" Parameters: {e.parameters}" * bool(e.parameters),
            )
            for e in group
        ]
        tables.append(table([kind, "plugin", "description"], rows))
        tables[-1].columns[0].no_wrap = tables[-1].columns[1].no_wrap = True
    shared.show(tables)


def schema() -> None:
    """Print the JSON Schema of rulesets, with which editors complete rule names."""
    import json

    from sieve.cli import shared
    from sieve.ruleset.schema import build

    print(json.dumps(build(shared.registry()), indent=1))
