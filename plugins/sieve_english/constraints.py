"""Constraints: what must hold of two whole clusters for them to merge."""

from collections.abc import Iterator
from itertools import chain, islice, takewhile

from sieve.plugin import Cluster, Functions, Mention, Mentions
from sieve_english.lexicon import words
from sieve_english.names import distinct_names, name_tokens, shared_name_word
from sieve_english.titles import RANKS

_OTHER = words("other another different second unrelated namesake")
_NOT_THE_SAME = ["not", "the", "same"], ["confused", "with"], ["also", "called"], ["also", "named"]
_INSTEAD = [",", "not"], ["and", "not"], ["rather", "than"], ["instead", "of"], [",", "unlike"]
_BE = words("is was 's am are were")
_SINGLING = words("in from of at who on with")


def nested(mention: Mention) -> frozenset[int] | None:
    """`overlapping`, but for a pronoun in a phrase's own clause: "a man who lost [his] hat"."""
    if not (others := mention.overlapping):
        return None
    excused = [n for n in others if _in_clause(mention, mention.peers[n])]
    return others.difference(excused) if excused else others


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
    for pair in chain(_namesakes(mentions), _alternatives(mentions)):
        for one, other in pair, pair[::-1]:
            found.setdefault(one.index, set()).add(other.index)
    return found


def _alternatives(mentions: Mentions) -> Iterator[tuple[Mention, Mention]]:
    """A title that is set against the subject: "[Lord Hale] should rule, not [the Duke]"."""
    lower, subject = mentions.document.lower, None
    for mention in mentions:
        if mention.role == "subject" and not (subject and subject.sentence == mention.sentence):
            subject = mention
        elif subject and subject.sentence == mention.sentence and mention.rank:
            lead = lower[max(mention.start - 2, 0) : mention.start]
            if lead in _INSTEAD and _BE.isdisjoint(lower[subject.end : mention.start]):
                yield subject, mention


def _singled_out(mention: Mention) -> str:
    """What tells a name's bearer from others: "other" in "the other Al Roe"; "" for nothing."""
    lower, (start, end) = mention.document.lower, name_tokens(mention)
    lead, rest = lower[max(start - 4, 0) : start], lower[end : end + 5]
    if _OTHER.intersection(lead[-1:]) or lead[-2:] in _NOT_THE_SAME or lead[-3:] in _NOT_THE_SAME:
        return "other"
    if lead[-1:] == ["the"] and rest[:1] and rest[0] in _SINGLING:
        return " ".join(takewhile(str.isalnum, rest[:3]))
    return ""


def _namesakes(mentions: Mentions) -> Iterator[tuple[Mention, Mention]]:
    """Pairs of mentions with one name that the text tells apart."""
    latest: dict[tuple[str, ...], dict[str, Mention]] = {}
    for mention in mentions:
        if not mention.name:
            continue
        mark, known = _singled_out(mention), latest.setdefault(mention.name.words, {})
        if mark:
            others = (o for m, o in known.items() if m != mark and (m or mark == "other"))
            yield from ((mention, other) for other in islice(others, 5))
        # After "the other Al Roe", a plain "Al Roe" may be either.
        if mark or "other" not in known:
            known[mark] = mention


def contrasted(mention: Mention) -> set[int] | None:
    """The indexes of the mentions that the wording sets against it, for `no_contrast`."""
    return mention.peers.shared(_contrasts).get(mention.index)


def i_within_i(first: Cluster, second: Cluster) -> bool:
    """A phrase is not one of its own parts, though a pronoun after its head may refer to it."""
    return first.union("nested").isdisjoint(second.indexes)


def binding(first: Cluster, second: Cluster) -> bool:
    """Two arguments of one verb stay apart unless one is reflexive: "Tom saw him"."""
    return first.union("clause_mates").isdisjoint(second.indexes)


def no_contrast(first: Cluster, second: Cluster) -> bool:
    """In one sentence, "the old mill" is not "the new mill"; nor is Al Roe "the other Al Roe"."""
    return first.union("contrasted").isdisjoint(second.indexes)


def rank(mention: Mention) -> frozenset[tuple[str, str]] | None:
    """The ladders and rungs of a title, alone or before a name: "the King", "Colonel Hale"."""
    if mention.name:
        return next((RANKS[t] for t in reversed(mention.name.titles) if t in RANKS), None)
    alone = mention.first_word == "the" and len(mention.core) == 1
    return RANKS.get(mention.head_word) if alone else None


def distinct_ranks(first: Cluster, second: Cluster) -> bool:
    """A prince is not "the King", nor a captain "the Colonel", unless a name says so."""
    ours = first.union("rank")
    if not ours or not (theirs := second.union("rank")) or not ours.isdisjoint(theirs):
        return True
    if first.union("name") and second.union("name"):
        return True
    return {ladder for ladder, _ in ours}.isdisjoint(ladder for ladder, _ in theirs)


def time_name(mention: Mention) -> str | None:
    """The words of a named time, such as a month or a year."""
    named = mention.likely_type == "time" and mention.head_tag in ("NNP", "CD")
    return " ".join(mention.words) if named else None


ATTRIBUTES: Functions = [nested, contrasted, rank, time_name]
CONSTRAINTS: Functions = [
    i_within_i, binding, no_contrast, distinct_names, distinct_ranks, shared_name_word,
]  # fmt: skip
