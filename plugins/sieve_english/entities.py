"""The names that an entity goes by, and matchers over two entities."""

import re
from collections import Counter
from collections.abc import Set
from functools import lru_cache
from itertools import combinations, product
from unicodedata import combining, normalize

from sieve.plugin import Functions, Mention, Mentions, Profile, plain, sharing
from sieve_english import lexicon
from sieve_english.characters import FORMS_OF_ADDRESS, character
from sieve_english.identity import BEFORE_GIVEN, Identity, longer_forms
from sieve_english.names import (
    BEFORE_SURNAME,
    TITLES,
    Name,
    clash,
    formal,
    name_tokens,
    parse_name,
    variants,
)
from sieve_english.rewriting import trimmed

_WORD = re.compile(r"\w[\w'’]*|-")
_EMPHASIS = re.compile(r"(?<!\w)_+|_+(?!\w)")
_AFTER_SURNAME = lexicon.NAME_SUFFIXES | {"ii", "iii", "iv", "md"}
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


@lru_cache(maxsize=20_000)
def parsed(name: str) -> Name | None:
    """A person's name, from how it is written."""
    alone = Name((name.lower(),), ()) if name.lower() in TITLES else None
    return parse_name(tuple(_WORD.findall(unaccented(name)))) or alone


def unaccented(name: str) -> str:
    """Also with straight apostrophes, since documents differ in both."""
    if name.isascii():
        return name
    return "".join(c for c in normalize("NFKD", plain(name)) if not combining(c))


def best_names(entity: Profile) -> Set[str]:
    return entity.known_as or entity.names


def personal_names(entity: Profile) -> list[Name]:
    """A person's best names that have words."""
    names = map(parsed, best_names(entity)) if entity.type == "person" else ()
    return [name for name in names if name and name.words]


def identity(entity: Profile) -> Identity:
    """Within a document, from the text; elsewhere from the names and the pronouns alone."""
    if entity.mention:
        return character(entity.mention.cluster)
    votes = {"male": 0, "female": 0}
    for word, count in entity.pronouns.items():
        if (found := lexicon.PRONOUNS.get(word)) and found.gender in votes:
            votes[found.gender] += count
    gender = next(
        (each for each, n in votes.items() if n and 3 * n >= 2 * sum(votes.values())), None
    )
    names = (best_names(entity), entity.names) if entity.type == "person" else ((), ())
    return _identity(frozenset(names[0]), frozenset(names[1]), gender)


@lru_cache(maxsize=2048)
def _identity(best: frozenset[str], every: frozenset[str], gender: str | None) -> Identity:
    """An alias counts only as a short form of a best name, so that a wrong link doesn't spread."""
    names = Counter(filter(None, map(parsed, sorted(best))))
    full = [name for name in names if name.words]
    for name in filter(None, map(parsed, sorted(every - best))):
        if len(name.words) == 1 and any(variants(name, each) for each in full):
            names[name] += 1
    return Identity(names, Counter([gender] if gender else []))


def _name_words(entity: Profile) -> Set[str]:
    return _words_of(tuple(identity(entity).names))


@lru_cache(maxsize=2048)
def _words_of(names: tuple[Name, ...]) -> Set[str]:
    worded = [name.words for name in names if name.words]
    return {word for name in worded for word in (*name, *longer_forms(name[0]))}


def _surname(words: tuple[str, ...]) -> str:
    """The last word of a full name, but for "Jr." or "III"."""
    return words[-2] if words[2:] and words[-1] in _AFTER_SURNAME else words[-1]


def _lone_words(entity: Profile) -> list[str]:
    names = personal_names(entity)
    return [] if any(name.words[1:] for name in names) else [name.words[0] for name in names]


def _full(entity: Profile) -> list[tuple[str, ...]]:
    return [name.words for name in personal_names(entity) if name.words[1:]]


def _surnames(entity: Profile) -> list[str]:
    return [_surname(words) for words in _full(entity)]


def _first_names(entity: Profile) -> list[str]:
    return [words[0] for words in _full(entity)]


def _forms_sought(entity: Profile) -> list[tuple[str, str]]:
    return [
        (first, words[-1]) for words in _full(entity) for first in {words[0], *formal(words[0])}
    ]


def _forms_offered(entity: Profile) -> list[tuple[str, str]]:
    """Each earlier word, or its initial, with each later one."""
    pairs = [pair for words in _full(entity) for pair in combinations(words[:6], 2)]
    return pairs + [(first[0], last) for first, last in pairs]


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


@sharing(_name_words, lookup=(_forms_sought, _forms_offered))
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


@sharing(_name_words, lookup=(_lone_words, _first_names))
def given_name(entity: Profile, other: Profile) -> bool:
    """It goes by the other's first name: "Ada" or "Miss Ada". "John" is no "Mrs. John Quill"."""
    short, full = identity(entity), identity(other).full_names
    married = all(name.titles for name in full)
    firsts = {name.words[0] for name in full if not (married and name.titles == ("mrs",))}
    names = (name for name in short.short_names if BEFORE_SURNAME.isdisjoint(name.titles))
    return not short.full_names and any(name.words[0] in firsts for name in names)


@sharing(_name_words, lookup=(_lone_words, _surnames))
def surname(entity: Profile, other: Profile) -> bool:
    """It goes by the other's surname: "Quill" or "Miss Quill" for "Ada Quill"."""
    short, surnames = identity(entity), identity(other).surnames
    names = (
        n for n in short.short_names if BEFORE_GIVEN.isdisjoint(n.titles) or "aunt" in n.titles
    )
    surnames = surnames | {_surname(name.words) for name in identity(other).full_names}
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
    letters = (name.replace(".", "") for name in best_names(entity))
    return {word for word in letters if len(word) > 1 and word.isalpha() and word.isupper()}


def _initials(entity: Profile) -> set[str]:
    found = set()
    for words in map(_WORD.findall, best_names(entity)):
        for kept in words, [word for word in words if word.lower() not in _MINOR]:
            if len(kept) > 1:
                found.add("".join(word[0] for word in kept).upper())
    return found


@sharing(lambda entity: _acronyms(entity) | _initials(entity), lookup=(_acronyms, _initials))
def initials_of(entity: Profile, other: Profile) -> bool:
    """One of its names is the initials of the other's: "WHO" for "World Health Organization"."""
    return not _acronyms(entity).isdisjoint(_initials(other))


def genders_agree(entity: Profile, other: Profile) -> bool:
    """Their genders don't conflict: by titles, or else by first names and by "he" and "she"."""
    ours, theirs = identity(entity), identity(other)
    if {ours.gender or entity.gender, theirs.gender or other.gender} != {"male", "female"}:
        return True
    # A guess from a first name can't part two who bear it, unless one is the other's "Mrs.".
    same = not set(_first_names(entity)).isdisjoint(_first_names(other))
    return same and ours.gender_fits(theirs) and "mrs" not in ours.standings | theirs.standings


def titles_agree(entity: Profile, other: Profile) -> bool:
    """Mr., Mrs. and Miss Bennet are three people."""
    return identity(entity).titles_fit(identity(other))


def one_name(first: Name, second: Name) -> bool:
    """Whether two full names are forms of one. "Ann W. Hale" is no "Ann H. W. Hale"."""
    a, b = first.words, second.words
    middles = a[0] == b[0] and _surname(a) in a[2:] and _surname(b) in b[2:]
    return not (middles and a[1][0] != b[1][0]) and (
        variants(first, second) or variants(second, first)
    )


def full_names_agree(entity: Profile, other: Profile, *, every: bool = False) -> bool:
    """If both have full names, one is a form of another. With `every`, all that they don't share
    are, so that "J. Hale" can't join John and Jane."""
    ours, theirs = identity(entity).full_names, identity(other).full_names
    if every:
        ours, theirs = [n for n in ours if n not in theirs], [n for n in theirs if n not in ours]
        return all(one_name(a, b) for a, b in product(ours, theirs))
    return not (ours and theirs) or same_full_name(entity, other)


ATTRIBUTES: Functions = [alias]
ENTITY_MATCHERS: Functions = [
    name_part, same_full_name, retitled, given_name, surname, nickname, title_alone, unmarried,
    initials_of, genders_agree, titles_agree, full_names_agree,
]  # fmt: skip
