"""`explain --fix`: print a fix as a ruleset, or write it into the user's."""

import os
import sys
from pathlib import Path

from sieve.cli import shared
from sieve.data.document import Document
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.engine.state import State
from sieve.io.files import is_among
from sieve.reports.terminal import line
from sieve.resolver import Resolver
from sieve.ruleset import editing
from sieve.ruleset.editing import Edit, RulesetFile
from sieve.ruleset.extending import Written
from sieve.ruleset.writing import dump, inline
from sieve.workbench import fixing
from sieve.workbench.effects import Change

SHOWN = 10


def printed(
    resolver: Resolver, document: Document, state: State, pair: fixing.Pair, model: Path | None
) -> None:
    """Print a ruleset that extends the resolver's. It names its files in full."""

    def data(edits: list[Edit]) -> Written:
        return editing.applied(
            [edit for edit in edits if edit.section != "examples" or edit.new], {}
        )

    fix = fixing.reverse(resolver, document, state, pair, lambda e: resolver.changed(data(e)))
    start: Written = {"extends": _reference(resolver)}
    if model:
        from sieve.training.fitting import ranked_pass

        start["passes"] = [
            {"name": ranked_pass(resolver).name, "rank": {"model": str(model.absolute())}}
        ]
    print(dump(start | data(fix.edits)), end="")
    _report(fix, state, pair)


def written(
    path: Path, resolver: Resolver, document: Document, state: State, pair: fixing.Pair
) -> None:
    """Make the file give the opposite of what the resolver does. A new one extends its ruleset."""
    file = RulesetFile.open(path, resolver.registry, _reference(resolver, path))

    def of(each: RulesetFile) -> Resolver:
        return Resolver(each.ruleset, resolver.registry, resolver.cache)

    own = resolver
    if not is_among(path, [resolver.ruleset.sources[-1].path]):
        spans, outcome = [m.span for m in pair], pair[0].cluster is pair[1].cluster
        own = of(file)
        state = own.run(document)
        found = fixing.together(state, spans)
        if found is None:
            raise SieveError(f"{path} doesn't find these mentions; give it as --ruleset")
        if found != outcome:
            shared.say(f"{path} reverses this outcome already, and is left as it is.")
            return
        first, second = (mention for mention in state.mentions if mention.span in spans)
        pair = first, second
    fix = fixing.reverse(own, document, state, pair, lambda edits: of(file.edited(edits)))
    file.edited(fix.edits).save(over=file)
    _report(fix, state, pair)
    shared.say(f"Wrote {path}:")
    for section, *both in fix.edits:
        for sign, item in zip("-+", both, strict=True):
            if item is not None:
                _item(f"{sign} {section}: {inline(item)}")


def _reference(resolver: Resolver, home: Path | None = None) -> str:
    """What `extends` says for the resolver's ruleset: from the file `home`, or from anywhere."""
    name, path = resolver.ruleset.name, resolver.ruleset.sources[-1].path
    if name in resolver.registry.rulesets:
        return name
    path = path.parent.resolve() / path.name
    if not home:
        return str(path)
    relative = Path(os.path.relpath(path, home.parent.resolve())).as_posix()
    return f"./{relative}" if relative in resolver.registry.rulesets else relative


def _item(text: str) -> None:
    print(f"  {line(text)}", file=sys.stderr)


def _report(fix: fixing.Fix, state: State, pair: fixing.Pair) -> None:
    prose = state.mentions.document.prose

    def named(mention: Mention | Change) -> str:
        return f"“{prose.spelt(' '.join(mention.text.split()))}” @{prose.span(mention.span)[0]}"

    verb = "parts" if pair[0].cluster is pair[1].cluster else "links"
    shared.say(f"The fix {verb} {named(pair[0])} and {named(pair[1])}.")
    count = len(fix.changes)
    if not count:
        shared.say("Nothing else changes in this document.")
    else:
        shared.say(f"It also changes {count:,} other mention{'s' * (count > 1)}:")
    for change in fix.changes[:SHOWN]:
        old, new = (f"“{name}”" if name else "no entity" for name in (change.old, change.new))
        _item(f"{named(change)}: from {old} to {new}")
    if count > SHOWN:
        _item(f"and {count - SHOWN:,} more")
    if any(edit.section in ("entities", "never_merge") for edit in fix.edits):
        shared.say("What is declared of names holds in every document.")
    if not fix.guard:
        shared.say("It has no example, since no excerpt shows the fix at work.")
    elif not fix.guard.fails_without:
        shared.say("The example holds without the fix too: no excerpt repeats the mistake.")
    for place, text in fix.broken:
        shared.say(f"The example at {place} no longer holds: {text}")
