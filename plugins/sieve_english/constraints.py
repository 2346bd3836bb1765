"""Constraints: what must hold of two whole clusters for them to merge."""

from sieve.plugin import Cluster, Functions, Mention, Mentions
from sieve_english.names import distinct_names, shared_name_word


def nested(mention: Mention) -> set[int] | None:
    """`overlapping`, but for a pronoun in a phrase's own clause: "a man who lost [his] hat"."""
    if not mention.overlapping:
        return None
    return {n for n in mention.overlapping if not _in_clause(mention, mention.peers[n])}


def _in_clause(first: Mention, second: Mention) -> bool:
    outer, inner = (first, second) if first.start < second.start else (second, first)
    if not inner.paradigm:
        return False
    between = outer.document.tags[outer.head + 1 : inner.start]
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


def i_within_i(first: Cluster, second: Cluster) -> bool:
    """A phrase is not one of its own parts, though a pronoun after its head may refer to it."""
    return first.union("nested").isdisjoint(second.indexes)


def binding(first: Cluster, second: Cluster) -> bool:
    """Two arguments of one verb stay apart unless one is reflexive: "Tom saw him"."""
    return first.union("clause_mates").isdisjoint(second.indexes)


def no_contrast(first: Cluster, second: Cluster) -> bool:
    """In one sentence, "the old printer" and "the spare printer" stay apart."""
    return first.union("contrasted").isdisjoint(second.indexes)


def time_name(mention: Mention) -> str | None:
    """The words of a named time, such as a month or a year."""
    named = mention.likely_type == "time" and mention.head_tag in ("NNP", "CD")
    return " ".join(mention.words) if named else None


ATTRIBUTES: Functions = [nested, contrasted, time_name]
CONSTRAINTS: Functions = [
    i_within_i, binding, no_contrast, distinct_names, shared_name_word,
]  # fmt: skip
