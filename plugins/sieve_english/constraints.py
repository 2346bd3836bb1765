"""Constraints: what must hold of two whole clusters for them to merge."""

from sieve.plugin import Attribute, Cluster, Functions, Mention, Mentions
from sieve_english.names import distinct_names, shared_name_word

_NEAR = 200
"""Later mentions that are checked for overlap; no real phrase holds more."""


def _overlaps(mentions: Mentions) -> dict[int, set[int]]:
    found: dict[int, set[int]] = {}
    starts = [mention.start for mention in mentions] + [len(mentions.document.text)]
    for index, mention in enumerate(mentions):
        other = index + 1
        while starts[other] < mention.end and other - index < _NEAR:
            found.setdefault(index, set()).add(other)
            found.setdefault(other, set()).add(index)
            other += 1
    return found


def overlapping(mention: Mention) -> set[int] | None:
    """The indexes of the mentions that share a word with it."""
    return mention.peers.shared(_overlaps).get(mention.index)


def nested(mention: Mention) -> set[int] | None:
    """`overlapping`, but for a pronoun in a phrase's own clause: "a man who lost [his] hat"."""
    if not mention.overlapping:
        return None
    return {n for n in mention.overlapping if not _in_clause(mention, mention.peers[n])}


def _in_clause(first: Mention, second: Mention) -> bool:
    outer, inner = (first, second) if first.start < second.start else (second, first)
    if not inner.paradigm:
        return False
    between = (outer.document.tags or [])[outer.head + 1 : inner.start]
    return inner.reflexive or any(tag[0] in "VW" or tag == "IN" for tag in between)


def _contrasts(mentions: Mentions) -> dict[int, set[int]]:
    found: dict[int, set[int]] = {}
    latest: dict[str, Mention] = {}
    lower = mentions.document.lower
    for mention in mentions:
        other, latest[lower[mention.head]] = latest.get(lower[mention.head]), mention
        if other and other.sentence == mention.sentence and not mention.paradigm:
            ours, theirs = mention.modifiers, other.modifiers
            if not (ours <= theirs or theirs <= ours):
                found.setdefault(mention.index, set()).add(other.index)
                found.setdefault(other.index, set()).add(mention.index)
    return found


def contrasted(mention: Mention) -> set[int] | None:
    """The indexes of its sentence's mentions with the same head and other modifiers."""
    return mention.peers.shared(_contrasts).get(mention.index)


def no_overlap(first: Cluster, second: Cluster) -> bool:
    """No two mentions of a cluster share a word."""
    return first.union("overlapping").isdisjoint(second.indexes)


def i_within_i(first: Cluster, second: Cluster) -> bool:
    """A phrase is not one of its own parts, though a pronoun after its head may refer to it."""
    return first.union("nested").isdisjoint(second.indexes)


def binding(first: Cluster, second: Cluster) -> bool:
    """Two arguments of one verb stay apart unless one is reflexive: "Tom saw him"."""
    return first.union("clause_mates").isdisjoint(second.indexes)


def no_contrast(first: Cluster, second: Cluster) -> bool:
    """In one sentence, "the old printer" and "the spare printer" stay apart."""
    return first.union("contrasted").isdisjoint(second.indexes)


def no_conflict(first: Cluster, second: Cluster, *, attributes: list[Attribute]) -> bool:
    """For each attribute, some value suits all mentions: `{no_conflict: [number, gender]}`."""
    for attribute in attributes:
        ours = first.common(attribute)
        if ours and (theirs := second.common(attribute)) and ours.isdisjoint(theirs):
            return False
    return True


def time_name(mention: Mention) -> str | None:
    """The words of a named time, such as a month or a year."""
    named = mention.likely_type == "time" and mention.head_tag in ("NNP", "CD")
    return " ".join(mention.words) if named else None


ATTRIBUTES: Functions = [overlapping, nested, contrasted, time_name]
CONSTRAINTS: Functions = [
    no_conflict, no_overlap, i_within_i, binding, no_contrast, distinct_names, shared_name_word,
]  # fmt: skip
