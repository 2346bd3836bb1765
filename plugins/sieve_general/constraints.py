"""Constraints on overlap and on any attribute."""

from sieve.plugin import Attribute, Cluster, Functions, Mention, Mentions

_NEAR = 200
"""Later mentions that are checked for overlap; no real phrase holds more."""


def _overlaps(mentions: Mentions) -> dict[int, frozenset[int]]:
    found: dict[int, list[int]] = {}
    starts = [mention.start for mention in mentions] + [len(mentions.document.text)]
    for index, mention in enumerate(mentions):
        other = index + 1
        while starts[other] < mention.end and other - index < _NEAR:
            found.setdefault(index, []).append(other)
            found.setdefault(other, []).append(index)
            other += 1
    return {index: frozenset(others) for index, others in found.items()}


def overlapping(mention: Mention) -> frozenset[int] | None:
    """The indexes of the mentions that share a word with it."""
    return mention.peers.shared(_overlaps).get(mention.index)


def no_overlap(first: Cluster, second: Cluster) -> bool:
    """No two mentions of a cluster share a word."""
    return first.union("overlapping").isdisjoint(second.indexes)


def no_conflict(first: Cluster, second: Cluster, *, attributes: list[Attribute]) -> bool:
    """For each attribute, some value suits all mentions: `{no_conflict: [number, gender]}`."""
    for attribute in attributes:
        ours = first.common(attribute)
        if ours and (theirs := second.common(attribute)) and ours.isdisjoint(theirs):
            return False
    return True


ATTRIBUTES: Functions = [overlapping]
CONSTRAINTS: Functions = [no_conflict, no_overlap]
