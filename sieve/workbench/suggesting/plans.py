"""Suggestions, and the ruleset that a list of them comes to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, count
from typing import Any, Literal

from sieve.resolver import Resolver
from sieve.ruleset.extending import Written
from sieve.workbench.suggesting import conditions
from sieve.workbench.suggesting.conditions import MATCH, Condition


@dataclass(frozen=True)
class Suggestion:
    """One change that stands by itself."""

    kind: Literal["pass", "narrowing", "forbid", "constraint", "drop"]
    name: str
    conditions: tuple[Condition, ...] = ()
    place: int = 0
    """For a new pass, how many inherited ones run before it."""
    select: str | None = None
    call: Any = field(default=None, compare=False)
    """A constraint, as YAML calls it."""


Plan = tuple[Suggestion, ...]
"""New passes stand in the order in which they run."""
SECTIONS = {
    "drop": "drop", "constraint": "constraints", "forbid": "forbid", "narrowing": "passes",
    "pass": "passes",
}  # fmt: skip


def entries(plan: Plan, base: Resolver) -> Iterator[tuple[Suggestion, Any]]:
    """Each suggestion with its item of YAML, in the order of a file."""
    inherited = {written["name"]: written for written in base.ruleset.written.passes}
    dropped = {each.name for each in plan if each.kind == "drop"}
    kept = [(n, each.name) for n, each in enumerate(base.passes) if each.name not in dropped]
    last = kept[-1][1] if kept else None
    for each in sorted(plan, key=lambda each: list(SECTIONS).index(each.kind)):
        if each.kind in ("drop", "constraint"):
            yield each, each.call or each.name
            continue
        item: Written = {"name": each.name}
        if each.kind == "forbid":
            yield (
                each,
                item | {"link": conditions.written([c.as_matcher() for c in each.conditions])},
            )
            continue
        if each.kind == "pass":
            if following := next((name for place, name in kept if place >= each.place), None):
                item["before"] = following
            elif last:
                item["after"], last = last, each.name
        old = inherited[each.name] if each.kind == "narrowing" else None
        item |= conditions.written(each.conditions, old)
        if each.kind == "pass" and item.keys().isdisjoint((*conditions.SIDES, MATCH)):
            item[MATCH] = []
        yield each, item | ({"select": each.select} if each.select else {})


def changes(plan: Plan, base: Resolver) -> Written:
    """What a file that extends `base` would hold."""
    found: Written = {}
    for each, item in entries(plan, base):
        found.setdefault(SECTIONS[each.kind], []).append(item)
    return found


def with_pass(plan: Plan, new: Suggestion, ahead: Sequence[str]) -> Plan:
    """The plan with a new pass that runs straight after the passes named in `ahead`."""
    later = (n for n, each in enumerate(plan) if each.kind == "pass" and each.name not in ahead)
    at = next(later, len(plan))
    return (*plan[:at], new, *plan[at:])


def name_for(found: Sequence[Condition], plan: Plan, base: Resolver, veto: bool = False) -> str:
    """The first matcher; failing that, or if it is taken, with what the anaphor is."""
    held = [condition for condition in found if not condition.negated]
    matchers = [f"{c.key} {c.given or ''}" for c in held if c.part == MATCH]
    anaphor, antecedent = (_word(held, side) for side in conditions.SIDES)
    options = [f"{anaphor or 'mention'} to {antecedent or ('any' if veto else 'nearby')}"]
    if matchers:
        anaphor = "" if anaphor in matchers[0] else anaphor
        options = matchers[:1] * (not veto) + [
            f"{anaphor} {matchers[0]}",
            " and ".join(matchers[:2]),
        ]
    names = ["-".join(["no"] * veto + re.findall(r"[^\W_]+", each.lower())) for each in options]
    written = base.ruleset.written
    taken = {each["name"] for each in (*written.passes, *written.rules)}
    taken |= {each.name for each in plan} | {each.name for each in base.ruleset.vetoes}
    numbered = (f"{names[0]}-{n}" for n in count(2))
    return next(name for name in chain(names, numbered) if name not in taken)


def _word(held: Sequence[Condition], side: str) -> str:
    """The first single value that a side must have."""
    for condition in (c for c in held if c.part == side):
        match condition.given:
            case (True,):
                return condition.key
            case (str(value),) if value.isalpha():
                return value
    return ""


def carried(proposed: Plan, old: Plan, present: Plan) -> Plan:
    """The one change that leads from `old` to `proposed`, made to a plan that has moved on."""
    at, new = next((n, each) for n, each in enumerate(proposed) if each not in old)
    if len(proposed) == len(old):
        return tuple(new if each == old[at] else each for each in present)
    later = {each.name for each in proposed[at + 1 :] if each.kind == "pass"}
    behind = (
        n
        for n, each in enumerate(present)
        if each.kind == new.kind == "pass" and (each.name in later or each.place > new.place)
    )
    at = next(behind, len(present))
    return (*present[:at], new, *present[at:])
