"""What a result keeps of an English text for a collection: clean names, descriptions, keywords."""

import re
from collections.abc import Iterator
from functools import lru_cache

from sieve.plugin import Annotated, Mention
from sieve_english import lexicon
from sieve_english.callings import WALK_OF
from sieve_english.lexicon import words
from sieve_english.names import TITLES, name_tokens
from sieve_english.syntax import dependents

_WORD = re.compile(r"[^\W\d_]{3,30}")
_ASIDE = re.compile(r",|\s[(\[—–-]\s|\s\(|\s(?:who|whose|which)\s")
_POSSESSIVE = re.compile(r"\s?['’]s?$")
_AFTER_NAME = words("of from in at with to")
_QUOTED = re.compile(r"^[`'‘\"“\s]+|\s+['’\"”]+$|(?<=\w)(?:''|”)$")
_UNCOUNTED = words("species series")
_LONGEST = 8
"""Tokens of a description."""
_LIGHT = lexicon.PREPOSITIONS | lexicon.QUANTIFIERS | lexicon.RELATIVES | lexicon.SPEECH_VERBS
_LIGHT |= frozenset(lexicon.PRONOUNS) | lexicon.DEMONSTRATIVES | lexicon.EPITHETS
_LIGHT |= words(
    """the and but nor not yet are was were been being has had have having does did done doing will
    would shall should can could may might must don didn doesn isn wasn won couldn wouldn there here
    then now also just only even still very too more less least again ever never always often once
    already soon later early earlier late ago back out off down away along since until while because
    though although however whether what why how well yes own same next last first second third one
    two three four five six seven eight nine ten hundred thousand million new former long high big
    great small large get gets got getting make makes made making take takes took taken taking give
    gives gave given come comes came coming goes going gone see sees saw seen know knows knew known
    think want wants wanted use used put set let keep kept find found look looked seem seemed become
    became left met meet spoke visited arrived according including reported report reports news
    time times year years month months week weeks weekend day days hour hours minute minutes morning
    afternoon evening night today tonight yesterday tomorrow monday tuesday wednesday thursday
    friday saturday sunday january february march april june july august september october november
    december people person man men woman women thing things way part lot number something someone
    mrs miss sir"""
)


@lru_cache(maxsize=50_000)
def _keyword(word: str) -> str | None:
    """In the singular."""
    if word in _LIGHT or word in _UNCOUNTED:
        return word if word in _UNCOUNTED else None
    return re.sub(r"(?<=..[^sui])s$", "", re.sub(r"(?<=...)ies$", "y", word))


def keywords(text: str) -> Iterator[str]:
    return filter(None, map(_keyword, _WORD.findall(text.lower())))


def forms(phrase: str, type: str | None) -> Iterator[str]:
    """The name alone; and a person's full name without titles too, unless she is a "Mrs."."""
    phrase = " ".join(phrase.split())
    phrase = _QUOTED.sub("", phrase) or phrase
    name = _POSSESSIVE.sub("", _ASIDE.split(phrase, maxsplit=1)[0].strip())
    parts = name.split() or [phrase]
    while parts[1:] and not "".join(parts[1:]).islower() and _leads(parts[0]):
        del parts[0]
    if type == "person" and not name.islower():
        parts = _personal(parts)
    yield " ".join(parts)
    while type == "person" and parts[2:] and parts[0].lower().rstrip(".") in TITLES - {"mrs"}:
        del parts[0]
        yield " ".join(parts)


def _leads(word: str) -> bool:
    return word in ("The", "THE") or (word.islower() and word not in lexicon.NAME_PARTICLES)


def _personal(parts: list[str]) -> list[str]:
    """Without "Comedian" or "the Chargers'" before it, and "of Leeds" after."""
    end = next((n for n in range(2, len(parts)) if parts[n].lower() in _AFTER_NAME), len(parts))
    start = 0
    for n, word in enumerate(parts[: end - 1]):
        calling = n < end - 2 and word.lower() in WALK_OF and word.lower() not in TITLES
        describes = (_leads(word) and word.isalpha()) or word.endswith(("'s", "’s", "s'", "s’"))
        describes = describes or word == "'" and n == 1 or word.endswith("-elect")
        if parts[n + 1][0].isupper() and (calling or describes):
            start = n + 1
    return parts[start:end]


def descriptions(mention: Mention) -> Iterator[str]:
    """Its own words but the name, what stands in apposition to it, and what it is said to be.

    Where a place lies, as in "Paris, Texas", comes as "in texas".
    """
    document, head = mention.document, mention.head
    start, end = name_tokens(mention) if mention.name else (head, head + 1)
    if mention.likely_type == "place":
        after = slice(head + 1, head + 3)
        if mention.kind == "proper" and document.tags[after] == [",", "NNP"]:
            listed = document.deps and document.deps[head + 2] == "conj"
            if not listed and head + 2 < mention.end:
                yield f"in {document.lower[head + 2].rstrip('.')}"
        return
    if not mention.alias:
        yield _phrase(document, head)
    elif mention.name and mention.start < start:
        yield " ".join(document.lower[max(mention.start, start - _LONGEST) : start])
    related = [
        n for own in {head, *range(start, end)} for n in dependents(document, own, ("appos",))
    ]
    if document.deps and (governor := document.heads[head]) >= 0:
        said = document.deps[head] == "nsubj" and dependents(document, governor, ("cop",))
        denied = "not" in document.lower[mention.end : governor]
        if document.deps[head] == "appos" or (said and not denied):
            related.append(governor)
    yield from (_phrase(document, n) for n in sorted(related) if document.tags[n] == "NN")


def _phrase(document: Annotated, noun: int) -> str:
    """A noun with the words that modify it from before."""
    before = dependents(document, noun, ("amod", "compound"))
    start = max(min([noun, *before]), noun - _LONGEST)
    return " ".join(document.lower[start : noun + 1])
