"""Entity matchers for a collection, where a name alone may be many people's."""

import re
from collections.abc import Set
from functools import lru_cache
from itertools import product

from sieve.plugin import Functions, Profile, sharing
from sieve_english import lexicon
from sieve_english.callings import BODIES, NATIONALITIES, OFFICES, WALK_OF
from sieve_english.entities import (
    best_names,
    identity,
    one_name,
    parsed,
    personal_names,
    unaccented,
)
from sieve_english.lexicon import words

_WORD = re.compile(r"\w+")
_CROWNS = words("king queen pope emperor empress tsar sultan saint")
_SPELT_OUT = {"mt": "mount", "st": "saint", "ft": "fort", "centre": "center", "and": ""}
_TRADES = BODIES | words(
    """airlines airways motors industries systems technologies holdings international electronics
    pharmaceuticals partners fc united"""
)
_ABOUT = re.compile(r"(?:^.*['’]s? )|(?: (?:of|for|to|with|by|who|whose|that) .*)")


@lru_cache(maxsize=20_000)
def _words(name: str) -> tuple[str, ...]:
    """In lower case, without marks or "Inc."."""
    found = _WORD.findall(unaccented(name).casefold())
    while found[1:] and found[-1] in lexicon.COMPANY_SUFFIXES - {"group", "company"}:
        found.pop()
    return tuple(filter(None, map(_SPELT_OUT.get, found, found)))


@lru_cache(maxsize=20_000)
def _spelling(name: str, personal: bool) -> str:
    own = parsed(name) if personal else None
    return "".join(_words(" ".join(own.words) if own and own.words else name)) or name


def _spellings(entity: Profile) -> list[str]:
    return [_spelling(name, entity.type == "person") for name in best_names(entity)]


def _aliases(entity: Profile) -> list[str]:
    """Those that are no mere part of a best name, for which there are other matchers."""
    best, personal = _spellings(entity), entity.type == "person"
    others = (_spelling(name, personal) for name in entity.names - best_names(entity))
    return [each for each in others if not any(each in name for name in best)]


@sharing(_spellings)
def same_best_name(entity: Profile, other: Profile) -> bool:
    """Their documents know them best by one name, but for titles, case, accents and "Inc."."""
    return True


@sharing(lambda entity: _spellings(entity) + _aliases(entity), lookup=(_spellings, _aliases))
def also_called(entity: Profile, other: Profile) -> bool:
    """A document calls the other by its name too: "the Sixers" for "the Philadelphia 76ers"."""
    return not set(_spellings(entity)).isdisjoint(_aliases(other))


def _telling(name: str, type: str | None) -> bool:
    own = parsed(name) if type == "person" else None
    if not own:
        untyped = type is None and len(_words(name)) == 1 and not name.isupper()
        return not (type == "person" or untyped or BODIES.issuperset(_words(name)))
    if len(own.words) == 1:
        return not _CROWNS.isdisjoint(own.titles)
    return bool(own.words) and own.words[-1] not in OFFICES and max(map(len, own.words[:-1])) > 1


def telling_names(entity: Profile, other: Profile) -> bool:
    """Each has a name that seldom stands for two: "Ann Hale" or "Oslo", but not "Hale", "A. Hale"
    or "the Navy"."""
    return all(any(_telling(n, each.type) for n in best_names(each)) for each in (entity, other))


def _ends(entity: Profile) -> list[tuple[str, str]]:
    return [(n.words[0], n.words[-1]) for n in personal_names(entity) if n.words[1:]]


def _ends_of_long(entity: Profile) -> list[tuple[str, str]]:
    return [(n.words[0], n.words[-1]) for n in personal_names(entity) if n.words[2:]]


@sharing(_ends, lookup=(_ends, _ends_of_long))
def middle_names(entity: Profile, other: Profile) -> bool:
    """The other's name only adds middle names or initials: "Ann Hale", "Ann B. Hale"."""
    pairs = product(personal_names(entity), personal_names(other))
    return any(1 < len(a.words) < len(b.words) and one_name(a, b) for a, b in pairs)


def _stems(entity: Profile) -> list[tuple[str, str]]:
    return [(first, last[:3]) for first, last in _ends(entity) if len(last) > 3]


def _one_slip(first: str, second: str) -> bool:
    """Whether one letter is added, changed or swapped with the next."""
    at = next((n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b), None)
    if at is None:
        return abs(len(first) - len(second)) == 1
    a, b = first[at:], second[at:]
    return a[1:] in (b, b[1:]) or a == b[1:] or a == b[1::-1] + b[2:]


@sharing(_stems, lookup=(_stems, _stems))
def misspelt(entity: Profile, other: Profile) -> bool:
    """They have one first name, and surnames a letter apart: "Ann Reid", "Ann Reide"."""
    pairs = product(_ends(entity), _ends(other))
    return any(a[0] == b[0] and _one_slip(a[1], b[1]) for a, b in pairs)


def _initialled(entity: Profile) -> list[tuple[str, str]]:
    return [(first[0], last) for first, last in _ends(entity)]


def _clipped(entity: Profile) -> list[tuple[str, str]]:
    return [(first[0], last) for first, last in _ends(entity) if len(first) == 2]


@sharing(_initialled, lookup=(_clipped, _initialled))
def clipped_name(entity: Profile, other: Profile) -> bool:
    """They have one surname, and its first name is two letters for a long one: "Vi", "Virginia"."""
    pairs = product(_ends(entity), _ends(other))
    return any(
        a[1] == b[1] and a[0][0] == b[0][0] and len(a[0]) == 2 < len(b[0]) - 3 for a, b in pairs
    )


def _whole(entity: Profile) -> list[tuple[str, ...]]:
    return [_words(name) for name in best_names(entity)] if entity.type != "place" else []


def _shortened(entity: Profile) -> list[tuple[str, ...]]:
    found = []
    for name in _whole(entity) if entity.type == "organization" else ():
        if lexicon.PREPOSITIONS.isdisjoint(name):
            found += [name[n:] for n in range(max(len(name) - 3, 1), len(name))]
        for n in range(1, min(len(name), 6)):
            if _TRADES.issuperset(name[n:]) or (name[n - 1] in BODIES and name[n] in ("of", "for")):
                found.append(name[:n])
    return found


@sharing(lambda entity: _whole(entity) + _shortened(entity), lookup=(_whole, _shortened))
def cut_short(entity: Profile, other: Profile) -> bool:
    """Its name is an organization's, cut short: "Chargers" for "San Diego Chargers", "Acme" for
    "Acme Motors", "Academy" for "Academy of Music"."""
    return not set(_whole(entity)).isdisjoint(_shortened(other))


@lru_cache(maxsize=4096)
def _claims(descriptions: frozenset[str], type: str | None) -> tuple[Set[str], ...]:
    """A person's walks of life and nationalities; where a place lies."""
    if type != "person":
        return ({each[3:5] for each in descriptions if each.startswith("in ")},)
    parts = (part.strip() for each in descriptions for part in each.split(","))
    said = {word for part in parts for word in _WORD.findall(_ABOUT.sub("", part))}
    return said & WALK_OF.keys(), said & NATIONALITIES


def _said_of(entity: Profile) -> tuple[Set[str], ...]:
    claims = _claims(frozenset(entity.descriptions), entity.type)
    if entity.type != "person":
        return claims
    # In an old result a description holds the name, and a Mr. Baker needn't bake.
    names = personal_names(entity)
    callings = {*claims[0], *(title for name in names for title in name.titles)} & WALK_OF.keys()
    own = {word for name in names for word in name.words}
    return {WALK_OF[each] for each in callings - own}, claims[1] - own


def descriptions_agree(entity: Profile, other: Profile) -> bool:
    """Nothing that describes them conflicts: a dentist and a striker, a Dane and a Swede by their
    adjectives, or "Paris, Texas" and "Paris, France"."""
    if entity.type != other.type or not (entity.descriptions or other.descriptions):
        return True
    both = zip(_said_of(entity), _said_of(other), strict=True)
    return not any(ours and theirs and ours.isdisjoint(theirs) for ours, theirs in both)


def types_alike(entity: Profile, other: Profile) -> bool:
    """Their types are easily confused, as a country's and its government's are. A person is like
    an organization only with one name and no gender: "Acme", "the Chargers"."""
    people = [each for each in (entity, other) if each.type == "person"]
    if len(people) != 1 or None in (entity.type, other.type):
        return True
    unsure = not (identity(people[0]).gender or _ends(people[0]))
    return unsure and "organization" in (entity.type, other.type)


ENTITY_MATCHERS: Functions = [
    same_best_name, also_called, telling_names, middle_names, misspelt, clipped_name, cut_short,
    descriptions_agree, types_alike,
]  # fmt: skip
