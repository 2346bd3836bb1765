"""`suggest`."""

from typing import Annotated

from typer import Option

from sieve.cli import options as o
from sieve.cli.improving import HeldOut, parent_for

TEACHING, SEARCHING = 0.5, 0.85
"""The shares of the time by which labelling and searching end. Measuring gets the rest."""


def suggest(
    paths: o.Paths,
    ruleset: o.Ruleset = "default",
    teacher: Annotated[
        str | None, Option(help="A ruleset, such as `large`, whose links stand in for labels.")
    ] = None,
    output: o.Output = None,
    minutes: Annotated[float, Option(min=0, help="The time to take, at most.")] = 10,
    most: Annotated[int, Option(min=1, help="Suggestions to make, at most.")] = 20,
    without: Annotated[
        list[str] | None, Option(help="A rule or an attribute not to use; give it again for each.")
    ] = None,
    metric: Annotated[
        str | None, Option(help="The score to raise; conll, or a test set's own, by default.")
    ] = None,
    held_out: HeldOut = 0.2,
    examples: o.Examples = 3,
    input_format: o.InputFormat = None,
    raw: o.Raw = False,
    gold_mentions: o.GoldMentions = False,
    singletons: o.Singletons = False,
    seed: o.Seed = 0,
    no_cache: o.NoCache = False,
) -> None:
    """Learn passes and vetoes that mend a ruleset's mistakes; write a ruleset that extends it."""
    import time

    from sieve.cli import outputs, shared
    from sieve.data.errors import SieveError
    from sieve.reports import suggestions
    from sieve.scoring.setting import Setting, require_labels
    from sieve.workbench.suggesting import corpus, findings, plans
    from sieve.workbench.suggesting.conditions import KINDS
    from sieve.workbench.suggesting.search import OutOfTime, Search

    start, seconds = time.monotonic(), 60 * minutes
    if teacher and gold_mentions:
        raise SieveError("give --teacher or --gold-mentions, not both")
    setting = Setting(raw, gold_mentions, singletons=singletons)
    resolver = shared.resolver(ruleset, no_cache)
    known = [name for kind in KINDS for name in resolver.registry.rules[kind]]
    left_out = {shared.choice("rule", name, known) for name in without or ()}
    teaching = shared.resolver(teacher, no_cache) if teacher else None
    read = outputs.read_from(paths, input_format, *filter(None, (resolver, teaching)))
    with outputs.claimed(output, read, resolver.registry):
        whole = shared.bench(paths, setting, input_format, labelled=False)
        if not teaching:
            try:
                require_labels(whole.samples, ", ".join(paths))
            except SieveError as error:
                raise SieveError(f"{error}; to learn without labels, add --teacher large") from None
        parts = corpus.deal(whole, held_out, seed, teaching, start + TEACHING * seconds)
        search = Search(
            resolver, parts, metric=metric, most=most, without=left_out, seed=seed,
            deadline=start + SEARCHING * seconds, say=shared.say,
        )  # fmt: skip
        try:
            search.run()
            ending = "The search found no more."
            if search.full:
                ending = f"The search reached --most {most}."
        except OutOfTime:
            ending = f"The search was cut short by --minutes {minutes:g}."
        except KeyboardInterrupt:
            ending = "The search was interrupted."
        if not search.plan:
            cause = "no change gained on both the searched and the checked documents"
            shared.say(f"Nothing to suggest, and nothing written: {cause}. {ending}")
            return
        try:
            shared.say(f"{ending} Measuring on the held-out documents; Ctrl-C skips that.")
            found = findings.measure(resolver, search.plan, parts, search.metric, seed)
        except KeyboardInterrupt:
            found = None
        entries = plans.entries(search.plan, resolver)
        parent = parent_for(ruleset, output, resolver.registry.rulesets)
        with outputs.text_to(output) as stream:
            stream.write(suggestions.preface(found, parts, teacher, ending))
            stream.write(suggestions.ruleset(parent, entries, found, examples))
        shared.say(suggestions.summary(found))
