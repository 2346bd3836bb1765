"""The report of `sieve explain`, made from the engine's trace."""

from collections import Counter
from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from sieve.data.mentions import Mention, shown
from sieve.data.speech import Utterance
from sieve.engine.entities import representative
from sieve.engine.speakers.speaking import utterance_at
from sieve.engine.state import Grounds, Link, Said, State, Step, Verdict
from sieve.reports import confidence
from sieve.reports.resolution import sentence
from sieve.reports.terminal import PALETTE, heading, in_context, line, table
from sieve.resolver import Resolver

BRIEF = 8
"""Candidates shown for a pass, unless all are asked for."""
_ORDER = ["chosen", "same entity", "vetoed", "lost", "failed", "filtered", "out of reach"]
_STYLES = {"chosen": f"bold {PALETTE[2]}", "vetoed": PALETTE[0]}


def _name(mention: Mention | None) -> str:
    if not mention:
        return "(new entity)"
    prose = mention.document.prose
    return f"{line(prose.spelt(mention.text), 32)} @{prose.span(mention.span)[0]}"


def _in_context(mention: Mention) -> Text:
    prose = mention.document.prose
    span = prose.span(mention.span)
    return in_context(prose.source, span, 36) + Text(f"  @{span[0]}")


def _outcome(verdict: Verdict) -> Text:
    joiner = {"vetoed": " by ", "failed": " ", "filtered": " by "}.get(verdict.outcome, ": ")
    cause = joiner + verdict.cause if verdict.cause else ""
    return Text(line(verdict.outcome + cause), _STYLES.get(verdict.outcome, ""))


def _grounds(grounds: Grounds, link: Link, mention: Mention) -> Text:
    """Each reason in words, with the name by which a ruleset knows it."""
    margin = "" if link.margin is None else f", by a margin of {link.margin:.1f}"
    lines = [f"Decided by: {grounds.decided_by}{margin}"]
    for name, words in grounds.reasons:
        if words:
            lines.append(f"Reason: {words}" + (f" ({name})" if name not in words else ""))
    lines.append(f"Rival: {_name(grounds.rival) if grounds.rival else 'none'}")
    return Text("\n".join(line(mention.document.prose.spelt(each)) for each in lines))


def _why(state: State, mention: Mention, resolver: Resolver) -> str:
    grounds = resolver.reasons(state).of(mention)
    named = [name for name, words in grounds.reasons if words and name not in words]
    words = mention.document.prose.spelt(grounds.why) + (f" [{', '.join(named)}]" if named else "")
    return sentence(words, grounds.decided_by, _name(grounds.rival) if grounds.rival else None)


def one(
    state: State, mention: Mention, resolver: Resolver, everything: bool
) -> Iterator[RenderableType]:
    """A mention's attributes, and what each pass made of its candidates."""
    yield _in_context(mention)
    attributes = [("head", mention.document.words[mention.head])]
    for name, rule in resolver.registry.rules["attribute"].items():
        value = (
            getattr(mention, name)
            if everything or "values" in rule.marks or state.mentions.knows(mention, name)
            else None
        )
        simple = isinstance(value, str) or value is True or "values" in rule.marks
        if everything or (simple and not name.endswith(("_word", "_tag"))):
            attributes.append((name, shown(value)))
    yield Text(line("; ".join(f"{name}: {value}" for name, value in attributes)))
    if link := state.links.get(mention.index):
        grounds = resolver.reasons(state).of(mention)
        yield heading(f"Linked to {_name(link.antecedent)} by {link.rule}")
        yield _grounds(grounds, link, mention)
    elif mention.index in state.members:
        rule_name, members = state.members[mention.index]
        yield heading(f"Stands for {' + '.join(map(_name, members))}, by {rule_name}")
    else:
        yield heading("No pass gave it an antecedent")
    yield from confidence.account(state, mention, resolver, everything)
    holding = state.outline and utterance_at(state.outline, mention.start)
    if holding and (said := state.said.get(holding)) and said.speaker:
        yield Text(line(f"In a quotation. {_said(said)}; --quotation says why"))
    idle, (steps, folded) = [], _steps(state, mention, everything)
    for step in steps:
        if any(everything or verdict.outcome in _ORDER[:4] for verdict in step.verdicts):
            yield from _step(step, everything)
        else:
            stopped = Counter(_outcome(verdict).plain for verdict in step.verdicts).most_common(3)
            causes = "; ".join(f"{count} {outcome}" for outcome, count in stopped)
            idle.append((step.rule, step.skipped or causes or "there is no earlier mention"))
    if idle:
        yield table(["pass", "why it did nothing"], idle)
    yield from folded


def _steps(state: State, mention: Mention, everything: bool) -> tuple[list[Step], list[Text]]:
    """Those to show; and if many passes skipped the mention, one line in place of theirs."""
    steps = [step for step in state.trace if step.anaphor is mention]
    skipped = [step.rule for step in steps if step.skipped]
    if everything or len(skipped) <= BRIEF:
        return steps, []
    words = f"{len(skipped)} passes did not apply to it; --all says why: {', '.join(skipped)}"
    return [step for step in steps if not step.skipped], [Text(line(words), style="italic")]


def _person(mention: Mention) -> str:
    """Its cluster's best name."""
    best = representative(sorted(mention.cluster.mentions, key=lambda each: each.index))
    return line(best.document.prose.spelt(getattr(best, "alias", None) or best.text), 32)


def _said(said: Said) -> str:
    if not said.speaker:
        return "No pass found its speaker"
    to = f" to {_person(said.addressee)}" if said.addressee else ""
    why = ", ".join([said.rule or "", *said.reasons])
    return f"Said by {_person(said.speaker)}{to} ({why}; confidence {said.confidence:.2f})"


def speech(state: State, utterance: Utterance, everything: bool) -> Iterator[RenderableType]:
    """Who says an utterance; and if a model chose, how each candidate fared."""
    prose = state.mentions.document.prose
    span, said = prose.span(utterance.span), state.said.get(utterance) or Said()
    yield in_context(prose.source, span, 36) + Text(f"  @{span[0]}")
    yield heading(_said(said))
    if said.speaker and not said.verdicts:
        yield Text(f"The cue points to {_name(said.speaker)}")
    rows = []
    for verdict in (said.verdicts() if said.verdicts else [])[: None if everything else 4]:
        why = _outcome(verdict)
        for name, weight in verdict.weights[: None if everything else 4]:
            why.append(f"\n  {weight:+.2f} {line(name)}", "not bold default")
        who = "(someone else)"
        if verdict.candidate:
            who = (_name if verdict.cause else _person)(verdict.candidate)
        rows.append([who, f"{verdict.score:.2f}", why])
    if rows:
        yield table(["candidate", ">share", "outcome"], rows, f"Pass {said.rule}")


def _step(step: Step, everything: bool) -> Iterator[RenderableType]:
    ranked = step.verdicts[0].score is not None
    verdicts = (
        step.verdicts if ranked else sorted(step.verdicts, key=lambda v: _ORDER.index(v.outcome))
    )
    listed = [v for n, v in enumerate(verdicts) if everything or n < BRIEF or v.outcome == "chosen"]
    rows = []
    for verdict in listed:
        outcome = _outcome(verdict)
        for name, weight in verdict.weights[: None if everything else 3]:
            outcome.append(f"\n  {weight:+.2f} {line(name)}", "not bold default")
        score = "" if verdict.score is None else f"{verdict.score:+.2f}"
        rows.append([_name(verdict.candidate), *[score] * ranked, outcome])
    yield table(["candidate", *[">score"] * ranked, "outcome"], rows, f"Pass {step.rule}")
    if rest := Counter(v.outcome for v in verdicts) - Counter(v.outcome for v in listed):
        counts = ", ".join(f"{count} {outcome}" for outcome, count in rest.items())
        yield Text(f"and {counts}; --all lists them", style="italic")


def two(
    state: State, first: Mention, second: Mention, resolver: Resolver, everything: bool = False
) -> Iterator[RenderableType]:
    """Why two mentions are, or are not, in one cluster."""
    earlier, later = sorted((first, second), key=lambda mention: mention.index)
    for mention in earlier, later:
        yield _in_context(mention)
    if state.cluster[earlier.index] is state.cluster[later.index]:
        ours, theirs = _ancestry(state, earlier), _ancestry(state, later)
        path = [m for m in theirs if m not in ours] + [m for m in ours if m not in theirs]
        links = [(mention, state.links[mention.index]) for mention in path]
        rows = [
            (_name(m), _name(link.antecedent), link.rule, _why(state, m, resolver))
            for m, link in links
        ]
        yield table(["mention", "refers to", "rule", "why"], rows, "Together, through these links")
        for mention in earlier, later:
            yield confidence.verdict(state, mention, resolver)
        return
    yield heading("Not together")
    constraints = dict(
        state.constraints + [c for each in resolver.passes for c in each.constraints]
    )
    a, b = state.cluster[earlier.index], state.cluster[later.index]
    if against := [name for name, allows in constraints.items() if not allows(a, b)]:
        yield Text(line(f"Their clusters may not merge: {'; '.join(against)}"))
    decided, (steps, folded) = [], _steps(state, later, everything)
    for step in steps:
        verdict = next((v for v in step.verdicts if v.candidate is earlier), None)
        score = "" if not verdict or verdict.score is None else f"{verdict.score:+.2f}"
        decided.append((step.rule, _outcome(verdict) if verdict else step.skipped or "", score))
    yield table(
        ["pass", f"{_name(earlier)} as its antecedent", ">score"], decided, f"For {_name(later)}"
    )
    yield from folded
    if link := state.links.get(later.index):
        why = _why(state, later, resolver)
        yield Text(line(f"It went to {_name(link.antecedent)} by {link.rule}: {why}"))


def _ancestry(state: State, mention: Mention) -> list[Mention]:
    chain = [mention]
    while link := state.links.get(chain[-1].index):
        chain.append(link.antecedent)
    return chain
