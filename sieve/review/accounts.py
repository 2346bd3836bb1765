"""What `sieve explain` would say of the selected mention or quotation, as plain data."""

from sieve.data.document import Span
from sieve.data.mentions import Mention
from sieve.engine.speakers.speaking import DECLARED
from sieve.engine.state import Said
from sieve.reports.reading import Data
from sieve.reports.terminal import line
from sieve.review.runs import Run

RIVALS = 5


def mention(run: Run, span: Span) -> Data:
    """Its link, with the reasons and the rivals."""
    found = run.mention(span)
    account, (_, members) = run.accounts.of(found), run.state.members.get(found.index, ("", []))
    declared = (each.declared.get("pronouns") for each in found.cluster.mentions)
    return {
        "antecedent": _at(run, account.antecedent),
        "rule": account.rule,
        "decided_by": account.decided_by,
        "why": line(account.why),
        "margin": account.margin,
        "members": [_at(run, member) for member in members] or None,
        "pronouns": "/".join(sorted(next(filter(None, declared), ()))) or None,
        "rivals": [
            {"at": _at(run, rival.mention), "score": rival.score, "veto": rival.veto}
            for rival in account.rivals[:RIVALS]
        ],
    }


def quotation(run: Run, span: Span) -> Data:
    """How its speaker was found; and if a model chose, what weighed most, and who else it saw."""
    said = run.state.said.get(run.utterance(span)) or Said()
    verdicts = said.verdicts() if said.verdicts else []
    chosen = next((each.weights for each in verdicts if each.outcome == "chosen"), ())
    reasons = said.reasons or [name for name, weight in chosen if weight > 0][:3]
    seen, rivals = {said.speaker and said.speaker.cluster}, []
    for verdict in verdicts:
        if verdict.candidate and verdict.candidate.cluster not in seen:
            seen.add(verdict.candidate.cluster)
            rivals.append({"at": _at(run, verdict.candidate), "score": verdict.score})
    return {
        "antecedent": None if verdicts or said.rule == DECLARED else _at(run, said.speaker),
        "rule": said.rule,
        "decided_by": "declaration" if said.rule == DECLARED else "model" if verdicts else "rule",
        "why": line(", ".join(reasons)),
        "rivals": rivals[:RIVALS],
    }


def _at(run: Run, mention: Mention | None) -> Span | None:
    return run.spans[mention.index] if mention else None
