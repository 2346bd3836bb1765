"""What a change to a ruleset does to one document."""

from collections import Counter
from typing import NamedTuple

from sieve.data.clusters import Cluster
from sieve.data.document import Span
from sieve.data.mentions import Mention
from sieve.engine.entities import representative
from sieve.engine.state import State


class Change(NamedTuple):
    """A mention that went from one entity to another. None is no entity, or no mention."""

    span: Span
    """In the prose."""
    text: str
    old: str | None
    new: str | None


def is_pronoun(mention: Mention) -> bool:
    return getattr(mention, "kind", None) == "pronoun"


def changes(before: State, after: State) -> list[Change]:
    """In text order. An entity lives on where most of its names and descriptions went."""
    old, new = ({m.span: m for m in state.mentions} for state in (before, after))
    shared: Counter[tuple[Cluster, Cluster]] = Counter()
    for span in sorted(old.keys() & new.keys()):
        weight = 1 if is_pronoun(old[span]) else len(old)
        shared[old[span].cluster, new[span].cluster] += weight
    heirs: dict[Cluster, Cluster] = {}
    taken: set[Cluster] = set()
    for (was, now), _ in shared.most_common():
        if was not in heirs and now not in taken:
            heirs[was] = now
            taken.add(now)
    names: dict[Cluster, str] = {}

    def name(mention: Mention | None) -> str | None:
        if mention is None or len(mention.cluster.mentions) == 1:
            return None
        if mention.cluster not in names:
            best = representative(sorted(mention.cluster.mentions, key=lambda m: m.index))
            names[mention.cluster] = best.document.prose.spelt(" ".join(best.text.split()))
        return names[mention.cluster]

    return [
        Change(span, (new.get(span) or old[span]).text, name(old.get(span)), name(new.get(span)))
        for span in sorted(old.keys() | new.keys())
        if span not in old
        or span not in new
        or heirs.get(old[span].cluster) is not new[span].cluster
    ]
