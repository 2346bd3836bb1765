"""Matchers on words, heads and modifiers."""

from collections.abc import Hashable
from itertools import pairwise

from sieve.plugin import Functions, Mention, same_key, sharing
from sieve_english import lexicon

_CONTENT = ("NN", "PRP", "CD")
_MODIFYING = ("NN", "JJ", "CD", "VBN", "VBG", "PRP$")
_NONE = frozenset[str]()
_IDLE = lexicon.words("same whole entire very own said aforementioned")
_NOT_INITIAL = lexicon.ARTICLES | lexicon.PREPOSITIONS | {"and", "&", "-"}


@same_key
def same_core(mention: Mention) -> Hashable:
    """Equal up to a comma, bracket or wh-word, ignoring articles and `'s`. Not for pronouns."""
    return None if mention.paradigm else mention.core


@same_key
def same_content(mention: Mention) -> Hashable:
    """They have the same nouns, pronouns and numbers in the same order."""
    tags = mention.document.tags[mention.start : mention.end]
    return tuple(w for w, tag in zip(mention.words, tags, strict=True) if tag.startswith(_CONTENT))


@same_key
def same_head(mention: Mention) -> Hashable:
    """The heads are equal, ignoring case. Not for pronouns."""
    return None if mention.paradigm else mention.document.lower[mention.head]


def modifiers(mention: Mention) -> frozenset[str]:
    """The nouns, adjectives, numbers and possessors of the core, other than the head."""
    document, head = mention.document, mention.head
    if mention.end - mention.start == 1:
        return _NONE
    tags, lower, core = document.tags, document.lower, mention.core
    tokens = (n for n in range(mention.start, mention.end) if n != head and lower[n] in core)
    return frozenset(lower[n] for n in tokens if tags[n].startswith(_MODIFYING)) - _IDLE or _NONE


def _head(mention: Mention) -> tuple[str, ...]:
    return () if mention.paradigm else (mention.head_word,)


@sharing(_head)
def no_new_modifiers(anaphor: Mention, antecedent: Mention) -> bool:
    """The same head, and the anaphor has no modifier that the antecedent lacks."""
    return anaphor.modifiers.issubset(antecedent.words)


@sharing(_head)
def different_modifiers(anaphor: Mention, antecedent: Mention) -> bool:
    """The same head, and each has a modifier that the other lacks."""
    first, second = anaphor.modifiers, antecedent.modifiers
    return not (first <= second or second <= first)


def _owned(mention: Mention) -> tuple[str, ...]:
    return (mention.head_word,) if mention.definiteness == "possessed" else ()


@sharing(_owned)
def same_possession(anaphor: Mention, antecedent: Mention) -> bool:
    """The same words after owners that earlier passes linked: "his boat" and "Al's boat"."""
    first, second = anaphor.possessor, antecedent.possessor
    if not (first and second and first.cluster is second.cluster):
        return False
    lower = anaphor.document.lower
    ours, theirs = set(lower[first.end : anaphor.end]), set(lower[second.end : antecedent.end])
    return ours - {"'s", "'"} <= theirs


def _nouns(mention: Mention) -> list[str]:
    if mention.paradigm:
        return []
    tags, lower = mention.document.tags, mention.document.lower
    end = min(mention.end, mention.head + 3)
    return [lower[n] for n in range(mention.start, end) if tags[n].startswith("NN")]


@sharing(_nouns)
def head_inside(anaphor: Mention, antecedent: Mention) -> bool:
    """The anaphor's head is another noun of the antecedent: "Bridge Street" and "the bridge"."""
    return anaphor.head_word != antecedent.head_word and anaphor.head_word in _nouns(antecedent)


def _initials(mention: Mention) -> tuple[str, ...]:
    if mention.paradigm:
        return ()
    core = mention.core
    if len(core) == 1:
        word = mention.document.words[mention.head].replace(".", "").removesuffix("s")
        return (word.lower(),) if 1 < len(word) < 8 and word.isupper() else ()
    if mention.kind != "proper":
        return ()
    return "".join([w[0] for w in core]), "".join([w[0] for w in core if w not in _NOT_INITIAL])


@sharing(_initials)
def acronym(anaphor: Mention, antecedent: Mention) -> bool:
    """One is the initials of the other: "World Health Organization" and "WHO"."""
    return (len(anaphor.core) == 1) != (len(antecedent.core) == 1)


def defines_acronym(mention: Mention) -> bool:
    """Whether its initials follow it in brackets: "the Bank of New Zealand (BNZ)"."""
    if mention.kind != "proper" or len(mention.core) < 2:
        return False
    after = mention.document.lower[mention.head : mention.end + 2]
    return any(a == "(" and b in _initials(mention) for a, b in pairwise(after))


@same_key
def same_place(mention: Mention) -> Hashable:
    """A place and its adjective: "France" and "French"."""
    word = " ".join(mention.core)
    if word in lexicon.DEMONYMS:
        return lexicon.DEMONYMS[word]
    capital = mention.document.words[mention.head][:1].isupper() and not mention.paradigm
    return (word[:-1] if word.endswith("an") else word) if capital else None


ATTRIBUTES: Functions = [modifiers, defines_acronym]
MATCHERS: Functions = [
    same_core, same_content, same_head, no_new_modifiers, different_modifiers, same_possession,
    head_inside, acronym, same_place,
]  # fmt: skip
