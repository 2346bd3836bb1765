"""The names that an entity goes by, and matchers over two entities."""

import re
from functools import lru_cache

from sieve.plugin import Functions, Mention, Profile, compatible, sharing
from sieve_english import lexicon
from sieve_english.names import Name, clash, formal, parse_name, variants
from sieve_english.rewriting import trimmed

_WORD = re.compile(r"\w[\w'’]*|-")
_MINOR = lexicon.ARTICLES | lexicon.PREPOSITIONS | {"and", "-"}


def alias(mention: Mention) -> str | None:
    """The name that it holds, as written, without "the", `'s` or what describes it."""
    if mention.kind == "pronoun" or not (mention.kind == "proper" or mention.name):
        return None
    document, (start, end) = mention.document, trimmed(mention)
    start += end - start > 1 and document.lower[start] == "the" and document.tags[start] == "DT"
    return " ".join(document.text[slice(*document.character_span((start, end)))].split())


@lru_cache(maxsize=10_000)
def _parsed(name: str) -> Name | None:
    return parse_name(tuple(_WORD.findall(name)))


def _personal(entity: Profile) -> list[Name]:
    return list(filter(None, map(_parsed, entity.names))) if entity.type == "person" else []


def _name_words(entity: Profile) -> set[str]:
    return {word for name in _personal(entity) for word in (*name.words, *formal(name.words[0]))}


def _fullness(name: Name) -> tuple[int, bool]:
    return len(name.words), bool(name.titles)


@sharing(_name_words)
def name_part(entity: Profile, other: Profile) -> bool:
    """A person's name is short for the other's, and none of their names conflict: "Liz", "Hale"
    or "Dr. Hale" for "Elizabeth Hale"."""
    ours, theirs = _personal(entity), _personal(other)
    fullest = max(ours, key=lambda name: (_fullness(name), name))
    short = any(_fullness(fullest) < _fullness(b) and variants(fullest, b) for b in theirs)
    return short and not any(clash(a, b) for a in ours for b in theirs)


def _acronyms(entity: Profile) -> set[str]:
    letters = (name.replace(".", "") for name in entity.names)
    return {word for word in letters if len(word) > 1 and word.isalpha() and word.isupper()}


def _initials(entity: Profile) -> set[str]:
    found = set()
    for words in map(_WORD.findall, entity.names):
        for kept in words, [word for word in words if word.lower() not in _MINOR]:
            if len(kept) > 1:
                found.add("".join(word[0] for word in kept).upper())
    return found


@sharing(lambda entity: _acronyms(entity) | _initials(entity))
def initials_of(entity: Profile, other: Profile) -> bool:
    """One of its names is the initials of the other's: "WHO" for "World Health Organization"."""
    return not _acronyms(entity).isdisjoint(_initials(other))


@compatible
def genders_agree(entity: Profile) -> set[str] | None:
    """Their genders don't conflict: by titles, or else by most of an entity's "he" and "she"."""
    titles = {title for name in _personal(entity) for title in name.titles}
    votes = {"male": len(titles & lexicon.MALE_WORDS), "female": len(titles & lexicon.FEMALE_WORDS)}
    if not any(votes.values()):
        for word, count in entity.pronouns.items():
            if (found := lexicon.PRONOUNS.get(word)) and found.subject in ("he", "she"):
                votes["male" if found.subject == "he" else "female"] += count
    return {gender for gender, count in votes.items() if 2 * count > sum(votes.values())} or None


ATTRIBUTES: Functions = [alias]
ENTITY_MATCHERS: Functions = [name_part, initials_of, genders_agree]
