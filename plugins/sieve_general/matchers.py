"""Matchers on equal words, on any attribute, and on position."""

from collections.abc import Hashable

from sieve.plugin import Attribute, Functions, Mention, arithmetic, as_set, compatible, same_key


@same_key
def exact_match(mention: Mention) -> Hashable:
    """All words are equal, ignoring case."""
    return mention.words


@same_key
def same_last_token(mention: Mention) -> Hashable:
    """The last words are equal, ignoring case."""
    return mention.last_word


@same_key
def same(mention: Mention, *, attribute: Attribute) -> Hashable:
    """Both have the same known value of an attribute: `{same: role}`."""
    return getattr(mention, attribute)


@compatible
def agree(mention: Mention, *, attribute: Attribute) -> frozenset[Hashable] | None:
    """An attribute is unknown for one of them, or its values meet: `{agree: number}`."""
    return as_set(getattr(mention, attribute))


@same_key
def same_list(mention: Mention, *, name: str) -> Hashable:
    """Both are in one of the ruleset's word lists: `{same_list: vessels}`."""
    return name in mention.lists or None


@arithmetic
def overlap(anaphor: Mention, antecedent: Mention) -> bool:
    """They share a word."""
    return (anaphor.start < antecedent.end) & (antecedent.start < anaphor.end)


@arithmetic
def same_sentence(anaphor: Mention, antecedent: Mention) -> bool:
    """They stand in one sentence."""
    return anaphor.sentence == antecedent.sentence


MATCHERS: Functions = [
    exact_match, same_last_token, same, agree, same_list, overlap, same_sentence,
]  # fmt: skip
