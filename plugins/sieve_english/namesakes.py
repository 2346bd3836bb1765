"""Tell a declared person from others of that name, by their titles."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

from sieve.plugin import Functions, Mention, Mentions
from sieve_english import lexicon
from sieve_english.lexicon import words

Standings = frozenset[str]
"""The plain titles that a person may bear: an "Aunt" is also a "Mrs", a "Miss" or a "Lady"."""
_MEN, _WOMEN = words("mr lord"), words("mrs miss lady")
_ANYONE = _MEN | _WOMEN | {"mx"}
_STANDINGS = dict.fromkeys(lexicon.TITLES & lexicon.MALE_WORDS, _MEN)
_STANDINGS |= dict.fromkeys(lexicon.TITLES & lexicon.FEMALE_WORDS, _WOMEN)
_STANDINGS |= {title: words(title) for title in _ANYONE} | {"mister": words("mr")}
_DECLARED = {"he": _MEN, "male": _MEN, "she": _WOMEN, "female": _WOMEN}


def _standings(name: Iterable[str]) -> Standings | None:
    """What the last telling title says."""
    found = [_STANDINGS[title] for word in name if (title := word.rstrip(".")) in _STANDINGS]
    return found[-1] if found else None


def _titled(mention: Mention) -> Standings | None:
    """By the words alone, since other attributes wait for what is declared."""
    document = mention.document
    later = range(mention.head, mention.end)
    name = takewhile(lambda n: document.words[n][0].isupper() or document.words[n] == ".", later)
    return _standings(document.lower[mention.start : max(name, default=mention.head)])


def _words(phrase: str) -> list[str]:
    return re.findall(r"\w+", phrase.lower()) or [phrase]


def _allowed(phrases: list[str], attributes: Mapping[str, Any], last: str) -> set[Standings]:
    """What the declaration says of a name's bearer: by its titles, or else by gender."""
    titles = [(name[-1], _standings(name[:-1])) for name in map(_words, phrases)]
    if spelt := {title for word, title in titles if title and word == last}:
        return spelt
    declared = [*attributes.get("pronouns", ()), *attributes.get("gender", ())]
    sexes = [_DECLARED.get(value, _ANYONE) for value in declared]
    sexes += [_MEN if t <= _MEN else _WOMEN if t <= _WOMEN else t for _, t in titles if t]
    return {frozenset().union(*sexes) or _ANYONE}


def _namesakes(mentions: Mentions) -> set[Mention]:
    bearers: dict[tuple[int, str], dict[Mention, Standings]] = {}
    for mention in mentions:
        claim = getattr(mention, "claim", None)
        # A phrase with a context picks out its mention beyond doubt.
        if claim and "[" not in claim.phrase and (title := _titled(mention)):
            bearers.setdefault((claim.entity, _words(claim.phrase)[-1]), {})[mention] = title
    found: set[Mention] = set()
    for (_, last), titled in bearers.items():
        claim, own = next(iter(titled)).claim, set[str]()
        for allowed in _allowed(claim.phrases, claim.attributes, last):
            votes = Counter(each for title in titled.values() for each in sorted(title & allowed))
            own.update(standing for standing, _ in votes.most_common(1))
        found.update(mention for mention, title in titled.items() if own.isdisjoint(title))
    return found


def namesake(mention: Mention) -> bool:
    """Whether it holds a declared name under another person's title: "Mrs. Hale" beside "Mr. Hale".

    The declared person's title is the one in the declaration; failing that, the commonest in the
    text that suits the declared pronouns, and of equals the first.
    """
    return mention in mention.peers.shared(_namesakes)


ATTRIBUTES: Functions = [namesake]
