"""What `sieve explain` says of a mention's confidence."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.text import Text

from sieve.data.mentions import Mention
from sieve.engine.entities import representative
from sieve.engine.state import State
from sieve.reports.terminal import line, table
from sieve.resolver import Resolver

BRIEF = 4
"""Inputs shown, unless all are asked for."""


def verdict(state: State, mention: Mention, resolver: Resolver) -> Text:
    """The confidence, and what it is confidence in."""
    best = representative(sorted(mention.cluster.mentions, key=lambda each: each.index))
    confidence, own = resolver.confidence(state)[mention.index], line(mention.text, 32)
    if mention.entity is not None or mention.pinned:
        return Text(f"Confidence 1: “{own}” is declared")
    if mention is best:
        return Text(f"Confidence 1: “{own}” is its cluster's representative")
    floor = resolver.ruleset.confidence.floor
    side = "below" if confidence < floor else "not below"
    claim = f"that “{own}” is “{line(best.text, 32)}”"
    return Text(f"Confidence {confidence:.2f} {claim}, {side} rewriting's floor of {floor:g}")


def account(
    state: State, mention: Mention, resolver: Resolver, everything: bool
) -> Iterator[RenderableType]:
    """The confidence, and the inputs that weigh most in it."""
    yield verdict(state, mention, resolver)
    for evidence in resolver.confidence.evidence(state):
        if evidence.mention is mention:
            shares = resolver.confidence.model.shares(evidence)
            names = sorted(filter(shares.get, shares), key=lambda name: -abs(shares[name]))
            rows = [(n, f"{evidence.inputs[n]:.2f}", f"{shares[n]:+.2f}") for n in names]
            yield table(["input", ">value", ">log-odds"], rows[: None if everything else BRIEF])
