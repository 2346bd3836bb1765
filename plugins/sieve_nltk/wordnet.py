"""Matchers on the commonest WordNet senses of two common nouns."""

from functools import lru_cache
from typing import Any

from sieve.plugin import Mention, sharing
from sieve_nltk.data import needing

SENSES = 2
STEPS = 3
"""How far above a sense its hypernyms are taken; higher ones fit nearly anything."""


@lru_cache(maxsize=50_000)
def _senses(word: str) -> tuple[frozenset[str], frozenset[str]]:
    from nltk.corpus import wordnet

    with needing("wordnet"):
        senses: list[Any] = wordnet.synsets(word, "n")[:SENSES]
    above, level = [], senses
    for _ in range(STEPS):
        level = [up for sense in level for up in sense.hypernyms() + sense.instance_hypernyms()]
        above += level
    return frozenset(s.name() for s in senses), frozenset(s.name() for s in above)


def _own(mention: Mention) -> frozenset[str]:
    return frozenset() if mention.paradigm else _senses(mention.head_word)[0]


def _own_and_above(mention: Mention) -> frozenset[str]:
    return frozenset() if mention.paradigm else frozenset.union(*_senses(mention.head_word))


@sharing(_own)
def synonym(anaphor: Mention, antecedent: Mention) -> bool:
    """The heads differ, and share a WordNet sense. Needs NLTK's `wordnet` data."""
    return anaphor.head_word != antecedent.head_word


@sharing(_own_and_above)
def hypernym(anaphor: Mention, antecedent: Mention) -> bool:
    """In WordNet, the antecedent's head is a kind of the anaphor's. Needs NLTK's `wordnet` data."""
    return not _own(anaphor).isdisjoint(_senses(antecedent.head_word)[1])
