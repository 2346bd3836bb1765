"""From a correction in the page to edits of the ruleset."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from sieve.data.document import Span
from sieve.data.errors import SieveError, unknown
from sieve.review.desk import Desk, Paper
from sieve.review.fields import Fields
from sieve.review.runs import Run
from sieve.review.store import Cause
from sieve.ruleset.editing import Edit
from sieve.workbench.corrections import Corrector


class Plan(NamedTuple):
    """What to tell the user, the spans that it changes directly, and how to say it in YAML."""

    message: str
    spans: Sequence[Span]
    edits: Callable[[Corrector], list[Edit]]


def accept(run: Run, given: Fields) -> Plan:
    span, to = given.span("mention"), given.span("to")
    mention, other = run.mention(span), run.mention(to)
    message = f"Accepted {run.quoted(span)} as {run.name(to)}."
    if mention.cluster is not other.cluster:  # The entity has changed since the page showed it.
        return move(run, given)._replace(message=message)
    return Plan(message, [span], lambda c: c.confirm(mention, other))


def reject(run: Run, given: Fields) -> Plan:
    span, to = given.span("mention"), given.span("to")
    mention, other = run.mention(span), run.mention(to)
    message = f"Rejected {run.quoted(span)} as {run.name(to)}."
    return Plan(message, [span], lambda c: c.separate(mention, other))


def move(run: Run, given: Fields) -> Plan:
    span, to = given.span("mention"), given.get("to") and given.span("to")
    mention, other = run.mention(span), run.mention(to) if to else None
    message = f"Moved {run.quoted(span)} to {run.name(to) if to else 'a new entity'}."
    return Plan(message, [span], lambda c: c.move(mention, other))


def merge(run: Run, given: Fields) -> Plan:
    span, to = given.span("mention"), given.span("to")
    mention, other = run.mention(span), run.mention(to)
    own = [run.spans[index] for each in (mention, other) for index in each.cluster.indexes]
    message = f"Merged {run.name(span)} with {run.name(to)}."
    return Plan(message, own, lambda c: c.merge(mention, other))


def split(run: Run, given: Fields) -> Plan:
    spans = sorted(set(given.spans("mentions")))
    mentions = list(map(run.mention, spans))
    what = run.quoted(spans[0]) + f" and {len(spans) - 1:,} more" * (len(spans) > 1)
    return Plan(f"Split {what} off {run.name(spans[0])}.", spans, lambda c: c.split(mentions))


def rename(run: Run, given: Fields) -> Plan:
    span, name = given.span("mention"), " ".join(given.text("name").split())
    mention = run.mention(span)
    return Plan(f"Renamed {run.name(span)} to {name}.", [span], lambda c: c.rename(mention, name))


def pronouns(run: Run, given: Fields) -> Plan:
    span, value = given.span("mention"), given.text("pronouns")
    mention, message = run.mention(span), f"Set the pronouns of {run.name(span)} to “{value}”."
    return Plan(message, [span], lambda c: c.set_pronouns(mention, value))


def add(run: Run, given: Fields) -> Plan:
    tokens, to = run.tokens(given.span("mention")), given.get("to") and given.span("to")
    span, other = run.shown(tokens), run.mention(to) if to else None
    if not to and span in run.mentions and span not in run.names:
        cause = "is a mention already, which this ruleset lists only once it is linked"
        raise SieveError(f"{run.quoted(span)} {cause}; choose an entity for it")
    characters = run.state.mentions.document.character_span(tokens)
    message = f"Added {run.quoted(span)} as {run.name(to) if to else 'a new entity'}."
    return Plan(message, [span], lambda c: c.add_mention(characters, other))


def remove(run: Run, given: Fields) -> Plan:
    mention = run.mention(span := given.span("mention"))
    return Plan(f"Removed {run.quoted(span)}.", [span], lambda c: c.remove_mention(mention))


def speaker(run: Run, given: Fields) -> Plan:
    span, to = given.span("quotation"), given.span("to")
    utterance, who = run.utterance(span), run.mention(to)
    message = f"Set the speaker of {run.quoted(span)} to {run.name(to)}."
    pieces = list(map(run.shown, utterance.pieces))
    return Plan(message, pieces, lambda c: c.set_speaker(utterance.start, who))


_ACTIONS = {
    each.__name__: each
    for each in (accept, reject, move, merge, split, rename, pronouns, add, remove, speaker)
}


def _is_outdated(run: Run, given: Fields, since: Sequence[Cause]) -> bool:
    """Whether the changes since a run may have put what is corrected into another entity."""
    if given["action"] in ("merge", "split") or any(cause.document is None for cause in since):
        return bool(since)
    named = {given.span(key) for key in ("mention", "to") if given.get(key)}
    return any(not named.isdisjoint(cause.spans) for cause in since)


def correct(desk: Desk, paper: Paper, given: Fields) -> str:
    """Save a correction, and say what it was. It waits for a run only if it rests on that."""
    if not (action := _ACTIONS.get(given.text("action"))):
        raise SieveError(unknown("correction", given["action"], _ACTIONS))
    desk.store.refreshed()
    run = paper.run(fresh=False)
    if _is_outdated(run, given, desk.store.causes[run.revision + 1 :]):
        run = paper.run(fresh=True)
    plan, others = action(run, given), [sample.document for sample in desk.samples]
    desk.store.correct(
        lambda resolver: plan.edits(Corrector(resolver, run.state, others=others)),
        Cause(plan.message, paper.number, plan.spans),
    )
    return plan.message
