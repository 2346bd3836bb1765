"""One mention's link, confidence and rivals, as plain values, from a finished run."""

from collections.abc import Sequence
from typing import NamedTuple

from sieve.data.mentions import Mention
from sieve.engine.reasons.rivals import Rival
from sieve.engine.state import Decider, State
from sieve.resolver import Resolver


class Account(NamedTuple):
    """For a mention with no link, only the first two fields say anything."""

    confidence: float
    rivals: list[Rival]
    """The best first, one for each other entity."""
    antecedent: Mention | None = None
    rule: str | None = None
    decided_by: Decider | None = None
    reasons: tuple[str, ...] = ()
    why: str = ""
    margin: float | None = None


class Accounts:
    """No pass runs again. The confidences are computed on first use, unless they are given."""

    def __init__(self, resolver: Resolver, state: State, confidence: Sequence[float] = ()) -> None:
        self._resolver, self._state, self._confidence = resolver, state, confidence
        self._reasons = resolver.reasons(state)

    def of(self, mention: Mention) -> Account:
        self._confidence = self._confidence or self._resolver.confidence(self._state)
        known = self._confidence[mention.index], self._reasons.rivals(mention)
        if not (link := self._state.links.get(mention.index)):
            return Account(*known)
        grounds, spelt = self._reasons.of(mention), mention.document.prose.spelt
        said = tuple(map(spelt, grounds.names)), spelt(grounds.why)
        return Account(*known, link.antecedent, link.rule, grounds.decided_by, *said, link.margin)
