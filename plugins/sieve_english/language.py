"""Find the sentences of a text that are not English.

Each word counts for English, against it, or for nothing, as names do. A sentence is foreign if the
words against outweigh those for by two to one. One that says too little goes by its paragraph, and
a paragraph by the text, so that short or name-heavy English is left in peace.
`tests/benchmarks/language.py` makes the word list and measures false refusals.
"""

import re
from bisect import bisect_right
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import NamedTuple

from sieve.plugin import Annotated
from sieve_english.lexicon import words

_ONLY_ENGLISH = words(
    """the and she his him hers herself himself they them their theirs it its you your that this
    these those with from which who what when where were has have had would could should been
    said not n't 'll 're 've there because but"""
)
SHARED = words(
    """a ad ada ago aime al ale als also am an ant are art as at ate att ay bad bald barn be ben
    bin bir biz bra by cane car chat com con da dan dat de del dem den der des di dice die
    dies dig dime do dont door dove due el elle en era est et ex fait far fare fast fat fiel
    fin for gate go god grand gut ha ham han hans hat hay he heel hem hen her hier ho hoe hun
    hut i if il in is ja jest kind la le les lie lo lui ma mag main male man mar mas me men
    mi mig mon my nad ne net no nog non nos nun of on or ore over pain pan par pas per
    petit pie plus pod pour prima pro quod rat rot sa sah sale sang sans se sem sen si sie sig
    sin so solo son sum sur ta tag tan te tem ten till to toe ton tout tu um un under une up
    us van var ven via vino wand war was we wer will wit ye"""
)
"""English words, or words in English books, that are also common in other languages."""
_ENDINGS = "s", "es", "ed", "d", "ing", "ly", "ness", "ful", "less", "able"
_SURELY = "ed", "ing", "ly", "ness", "ship", "ful", "less", "ous", "ity", "ght", "ize", "izes"
_PLAUSIBLE = re.compile(r"^[a-z]{3,}([bdfgkmpt]s|[dfgkpt]y)$")
"""The shape of a rare English word, as in "defrosts" and "zesty"."""
_STOPS = words('" ( [ : * _ « » „ ¿ ¡ - -- — –')
_LAST_LATIN, _FIRST_SYLLABIC = "\u024f", "\u0900"
_LEAST = 1.5
"""The weight against English that a passage needs: one odd word is not enough."""
_LEAST_AMID_ENGLISH = 4
_ONE_CASE = 0.4
"""What an unknown word weighs where letter case doesn't mark names."""


class _Evidence(NamedTuple):
    english: float = 0
    foreign: float = 0
    doubtful: float = 0
    """Unknown words that open a sentence. They may be names, so they only add to other signs."""

    def is_foreign(self, least: float, amid_foreign: bool = False) -> bool:
        foreign = self.foreign + min(self.doubtful, self.foreign)
        if amid_foreign:
            return self.english < _LEAST or foreign > self.english
        return foreign >= least and foreign > 2 * self.english


def _total(parts: Iterable[_Evidence]) -> _Evidence:
    return _Evidence(*map(sum, zip(*parts, strict=True)))


@cache
def _vocabulary() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("words.txt").read_text("utf-8").split())


def is_common(word: str) -> bool:
    """Whether a word in lower case is an ordinary English one."""
    return word in SHARED or not _vocabulary().isdisjoint((word, *stems(word)))


def stems(word: str) -> list[str]:
    """What a word may be an inflection of."""
    found = [word[:-3] + "e"] if word.endswith("ing") else []
    for stem in (word.removesuffix(end) for end in _ENDINGS if word.endswith(end)):
        found.append(stem)
        if stem.endswith("i"):
            found.append(stem[:-1] + "y")
        elif stem[-2:-1] == stem[-1:]:
            found.append(stem[:-1])
    return [stem for stem in found if len(stem) > 3]


@lru_cache(maxsize=50_000)
def _weigh(word: str, opening: bool, one_case: bool) -> _Evidence:
    lower = word.lower()
    named = word[0].isupper() and not (opening or one_case)
    if lower in _ONLY_ENGLISH:
        return _Evidence(english=2)
    if (other_script := sum(c > _LAST_LATIN and c.isalpha() for c in word)) > 1:
        # Where a script has no spaces, one token holds many words.
        return _Evidence(foreign=0 if named else max(1, other_script / 3))
    if not word.isalpha() or lower in SHARED or (len(word) == 1 and word < _FIRST_SYLLABIC):
        return _Evidence()
    known = _vocabulary()
    if lower in known or not known.isdisjoint(stems(lower)):
        return _Evidence(english=0.5 if named else 1)
    if lower.endswith(_SURELY) and len(word) > 5:
        return _Evidence(english=word.islower() or one_case)
    if _PLAUSIBLE.search(lower):
        return _Evidence()
    if one_case or word.islower():
        return _Evidence(foreign=_ONE_CASE if one_case else 1)
    return _Evidence(doubtful=0 if named else 0.5)


def _sentence(tokens: list[str]) -> _Evidence:
    text = "".join(tokens)
    one_case = text.isupper() or text.islower()
    placed = {(word, before in _STOPS) for before, word in pairwise(['"', *tokens]) if word}
    return _total(_weigh(word, opening, one_case) for word, opening in sorted(placed))


def foreign_sentences(document: Annotated) -> list[int]:
    """The numbers of the sentences that are not English."""
    paragraphs: dict[int, dict[int, _Evidence]] = {}
    for number, (start, end) in enumerate(document.sentences):
        place = bisect_right(document.paragraph_starts, start)
        paragraphs.setdefault(place, {})[number] = _sentence(document.words[start:end])
    totals = [_total(sentences.values()) for sentences in paragraphs.values()]
    whole, found = _total(totals).is_foreign(_LEAST), list[int]()
    for total, sentences in zip(totals, paragraphs.values(), strict=True):
        least = _LEAST_AMID_ENGLISH if total.english else _LEAST
        around = total.is_foreign(least, whole)
        found += [n for n, own in sentences.items() if own.is_foreign(_LEAST_AMID_ENGLISH, around)]
    return found
