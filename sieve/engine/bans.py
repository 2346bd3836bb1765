"""`forbid` across documents, where a mention is only what a result keeps of it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from sieve.data.result import Named, Result
from sieve.extension.functions import Named as Condition
from sieve.ruleset.filters import Filter
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.values import Key


@dataclass
class _Kept:
    """Stands in for a mention."""

    RELATIONS = ()
    text: str
    head_word: str
    kind: str | None
    likely_type: str | None
    type: str | None
    gender: str | None


class Mark(NamedTuple):
    """An entity has a mention that fits one side of a veto."""

    ban: int
    side: int
    values: tuple[Hashable, ...]
    """The mention's, for `differing`."""


class _Ban(NamedTuple):
    name: str
    sides: tuple[Filter, Filter]
    differing: Key | None
    best_only: bool
    """Whether it is about a link, which across documents joins two best names."""


class Bans:
    """The vetoes that ask for nothing but what a result keeps."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._bans, knowledge = list[_Ban](), ruleset.knowledge
        for veto in ruleset.vetoes:
            written = knowledge.conditions.put_in(knowledge.forbidden[veto.name].written)
            spec = written.get("link") or written["cluster"]
            filters = [*spec.get("holds", ()), spec.get("anaphor", {}), spec.get("antecedent", {})]
            key = veto.cluster.differing if veto.cluster else None
            asked = {*_attributes(filters), *([key.attribute] if key else ())}
            if "match" in spec or not asked <= _Kept.__annotations__.keys():
                continue
            if veto.link:
                sides = veto.link.anaphor, veto.link.antecedent
            elif veto.cluster:
                sides = veto.cluster.holds[0], veto.cluster.holds[-1]
            self._bans.append(_Ban(f"forbid {veto.name}", sides, key, bool(veto.link)))

    def marks(self, own: Named, result: Result) -> tuple[Mark, ...]:
        """Those of one document's entity."""
        mentions: Sequence[Any] = _kept(own, result) if self._bans else ()
        found = set[Mark]()
        for number, ban in enumerate(self._bans):
            for mention in mentions[:1] if ban.best_only else mentions:
                values = tuple(sorted(map(str, ban.differing(mention)))) if ban.differing else ()
                if values or not ban.differing:
                    fitting = (n for n, side in enumerate(ban.sides) if side.accepts(mention))
                    found.update(Mark(number, side, values) for side in fitting)
        return tuple(sorted(found))

    def veto(self, ours: set[Mark], theirs: set[Mark]) -> str | None:
        """The first that keeps two entities with these marks apart."""
        pairs = ((a, b) for a in ours for b in theirs if a.ban == b.ban and a.side != b.side)
        broken = [a.ban for a, b in pairs if set(a.values).isdisjoint(b.values)]
        return self._bans[min(broken)].name if broken else None


def _attributes(filters: Any) -> Iterator[str]:
    for spec in filters if isinstance(filters, list) else [filters]:
        for key, given in spec.items():
            if isinstance(given, Condition):
                yield from _attributes(given.body)
            elif key in ("all", "any", "not"):
                yield from _attributes(given)
            else:
                yield key


def _kept(own: Named, result: Result) -> list[_Kept]:
    """An entity's mentions, the best first."""
    if own.cluster is None:
        name = own.name or ""
        head = name.rpartition(" ")[2].lower()
        return [_Kept(name, head, "proper", own.type, own.type, own.gender)]
    entity, found = result.clusters[own.cluster], []
    for each in entity.mentions[entity.representative], *entity.mentions:
        start, end = (edge - each.start for edge in each.head or each[:2])
        head = each.text[start:end].lower()
        found.append(_Kept(each.text, head, each.kind, each.type, each.type, own.gender))
    return found
