"""The names that an entity goes by, and matchers over two entities."""

import re
from collections import Counter
from functools import lru_cache
from itertools import product

from sieve.plugin import Functions, Mention, Mentions, Profile, sharing
from sieve_english import lexicon
from sieve_english.characters import FORMS_OF_ADDRESS, character
from sieve_english.identity import BEFORE_GIVEN, Identity, longer_forms
from sieve_english.names import (
    BEFORE_SURNAME,
    TITLES,
    Name,
    clash,
    name_tokens,
    parse_name,
    variants,
)
from sieve_english.rewriting import trimmed

_WORD = re.compile(r"\w[\w'’]*|-")
_EMPHASIS = re.compile(r"(?<!\w)_+|_+(?!\w)")
_MINOR = lexicon.ARTICLES | lexicon.PREPOSITIONS | {"and", "-"}


def alias(mention: Mention) -> str | None:
    """The name that it holds, as written, without "the", `'s` or what describes it."""
    personal = mention.stage_name or mention.name
    if mention.kind == "pronoun" or not (mention.kind == "proper" or personal):
        return None
    document = mention.document
    start, end = name_tokens(mention) if personal else trimmed(mention)
    capitals = [n for n in range(start, end) if not document.words[n].islower()]
    if not capitals and mention.peers.shared(_is_cased) and mention.likely_type == "person":
        return None
    while end - start > 1 and _describes(mention, start, bool(capitals)):
        start += 1
    end -= end - start > 1 and document.tags[end - 1] == "PRP"  # "Highbury itself"
    word = document.lower[start].rstrip(".")
    if end - start == 1 and not personal and (word in FORMS_OF_ADDRESS or word in TITLES):
        return None
    written = document.text[slice(*document.character_span((start, end)))]
    return " ".join(_EMPHASIS.sub("", written).split())


def _is_cased(mentions: Mentions) -> bool:
    return not mentions.document.text.islower()


def _describes(mention: Mention, token: int, capitalised: bool) -> bool:
    """Whether a word at the start of a name is no part of it."""
    word, tag = mention.document.words[token], mention.document.tags[token]
    if tag == "PRP$" or (tag == "DT" and word.lower() in ("the", "this", "all")):
        return token < mention.head
    return word == "-" or capitalised and word.islower() and tag in ("JJ", "DT", "VBN")


@lru_cache(maxsize=10_000)
def _parsed(name: str) -> Name | None:
    alone = Name((name.lower(),), ()) if name.lower() in TITLES else None
    return parse_name(tuple(_WORD.findall(name))) or alone


def identity(entity: Profile) -> Identity:
    """In a merge pass, from the text; elsewhere from the names and the pronouns alone."""
    if entity.mention:
        return character(entity.mention.cluster)
    names = map(_parsed, sorted(entity.names)) if entity.type == "person" else ()
    genders: Counter[str] = Counter()
    for word, count in entity.pronouns.items():
        if (found := lexicon.PRONOUNS.get(word)) and found.gender:
            genders[found.gender] += count
    return Identity(Counter(filter(None, names)), genders)


def _name_words(entity: Profile) -> set[str]:
    names = [name.words for name in identity(entity).names if name.words]
    return {word for name in names for word in (*name, *longer_forms(name[0]))}


def _fullness(name: Name) -> tuple[int, bool]:
    return len(name.words), bool(name.titles)


@sharing(_name_words)
def name_part(entity: Profile, other: Profile) -> bool:
    """A person's name is short for the other's, and none of their names conflict: "Liz", "Hale"
    or "Dr. Hale" for "Elizabeth Hale"."""
    ours, theirs = ([n for n in identity(each).names if n.words] for each in (entity, other))
    fullest = max(ours, key=lambda name: (_fullness(name), name))
    short = any(_fullness(fullest) < _fullness(b) and variants(fullest, b) for b in theirs)
    return short and not any(clash(a, b) for a in ours for b in theirs)


@sharing(_name_words)
def same_full_name(entity: Profile, other: Profile, *, nicknames: bool = True) -> bool:
    """They have forms of one full name: "Dr. Elizabeth Hale", "E. Hale" and "Liz Hale"."""
    return any(
        variants(a, b) and (nicknames or a.words[0] in b.words or b.words[0] in a.words)
        for a, b in product(identity(entity).full_names, identity(other).full_names)
    )


@sharing(_name_words)
def retitled(entity: Profile, other: Profile) -> bool:
    """They have one short name, under any titles or none: "Dr. Hale" and "Hale"."""
    return identity(entity).shares_short_name(identity(other))


@sharing(_name_words)
def given_name(entity: Profile, other: Profile) -> bool:
    """It goes by the other's first name: "Ada" or "Miss Ada". "John" is no "Mrs. John Quill"."""
    short, full = identity(entity), identity(other).full_names
    married = all(name.titles for name in full)
    firsts = {name.words[0] for name in full if not (married and name.titles == ("mrs",))}
    names = (name for name in short.short_names if BEFORE_SURNAME.isdisjoint(name.titles))
    return not short.full_names and any(name.words[0] in firsts for name in names)


@sharing(_name_words)
def surname(entity: Profile, other: Profile) -> bool:
    """It goes by the other's surname: "Quill" or "Miss Quill" for "Ada Quill"."""
    short, surnames = identity(entity), identity(other).surnames
    names = (
        n for n in short.short_names if BEFORE_GIVEN.isdisjoint(n.titles) or "aunt" in n.titles
    )
    return not short.full_names and any(name.words[0] in surnames for name in names)


@sharing(_name_words)
def nickname(entity: Profile, other: Profile) -> bool:
    """It has no full name, and one first name is a pet form of the other: "Liz", "Elizabeth"."""
    ours, theirs = identity(entity), identity(other)
    both = (ours.given_names, theirs.given_names), (theirs.given_names, ours.given_names)
    pet = any(longer_forms(name) & formal for short, formal in both for name in short)
    return pet and not ours.full_names


def unmarried(entity: Profile, other: Profile) -> bool:
    """It is a "Miss", in whatever language."""
    return "miss" in identity(entity).standings


@sharing(lambda entity: identity(entity).offices)
def title_alone(entity: Profile, other: Profile) -> bool:
    """It is known only by a title that the other bears: "the Colonel" for "Colonel Brandon"."""
    return not any(name.words for name in identity(entity).names)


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


def genders_agree(entity: Profile, other: Profile) -> bool:
    """Their genders don't conflict: by titles, or else by first names and by "he" and "she"."""
    return identity(entity).gender_fits(identity(other))


def titles_agree(entity: Profile, other: Profile) -> bool:
    """Mr., Mrs. and Miss Bennet are three people."""
    return identity(entity).titles_fit(identity(other))


def full_names_agree(entity: Profile, other: Profile) -> bool:
    """If both have full names, one is a form of another."""
    both = identity(entity).full_names and identity(other).full_names
    return not both or same_full_name(entity, other)


ATTRIBUTES: Functions = [alias]
ENTITY_MATCHERS: Functions = [
    name_part, same_full_name, retitled, given_name, surname, nickname, title_alone, unmarried,
    initials_of, genders_agree, titles_agree, full_names_agree,
]  # fmt: skip
