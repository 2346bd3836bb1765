"""Selectors that give each candidate points, in the manner of Lappin and Leass.

The points are rounded log-odds, fitted on the OntoGUM training documents that the encoder never
saw. Zero is about where a link starts to help CoNLL F1.
"""

from collections.abc import Callable, Iterator
from itertools import islice
from math import log, log1p

from sieve.plugin import Functions, Mention
from sieve_english import syntax
from sieve_english.agreement import PLURAL

_NEAREST = 10
_PRONOUN = {"he": 0.5, "she": 0.5, "it": -0.2, "they": -0.4}
_DEMONSTRATIVE = -0.8
_ROLE = {"subject": 0.9, "object": 0.3, "possessor": 0.3}
_ROLE |= dict.fromkeys(["predicate", "compound", "apposition"], -0.9)
_INTRODUCING = {"verb": 1.0, "indefinite": 0.4, "quantified": -0.6}
_REFERRING_BACK = {"demonstrative": 2.1, "definite": 2.0, "possessed": 1.9, "quantified": 0.6}
_REFERRING_BACK |= {"name": 0.4, "verb": -0.3, "indefinite": -2.3, "bare": -2.5}
_DESCRIBING = ("predicate", "apposition")


def _chained(mention: Mention) -> float:
    """The annotator's log-odds that it is in any chain."""
    chance = min(max(mention.label("chained", 1.0), 0.004), 0.98)
    return log(chance / (1 - chance))


def _best(
    candidates: Iterator[Mention], points: Callable[[Mention], float], step: float, least: float
) -> Mention | None:
    """Each candidate loses `step` times the logarithm of its place in the queue."""
    best = None
    for place, other in enumerate(islice(candidates, _NEAREST)):
        if (score := points(other) - step * log1p(place)) > least:
            best, least = other, score
    return best


def most_salient(
    anaphor: Mention,
    candidates: Iterator[Mention],
    previous: Mention | None,
    *,
    least: float = -100.0,
) -> Mention | None:
    """For a pronoun: prefer what is near, a subject and talked of. It needs `least` points."""
    form, types = anaphor.paradigm, anaphor.label("types")
    above = syntax.higher_subject(anaphor)
    local = syntax.clause_subject(anaphor) if anaphor.role == "possessor" else []
    own = _PRONOUN.get(form, _DEMONSTRATIVE) + 0.15 * _chained(anaphor)

    def points(other: Mention) -> float:
        size = len(other.cluster.mentions)
        nearness = (
            -0.7 * log(max(anaphor.start - other.end, 0) + 4)
            + 0.5
            - 0.3 * min(anaphor.sentence - other.sentence, 4)
            - 0.5 * (anaphor.paragraph != other.paragraph)
            - 1.1 * (anaphor.quoted != other.quoted)
            - 3.5 * (other.end > anaphor.start)
        )
        position = _ROLE.get(other.role, 0.0) + 0.4 * (other.role == anaphor.role)
        position += 0.8 * (other in local) + 0.7 * (other in above)
        standing = 0.4 * _chained(other) + (0.4 * log(size) if size > 1 else 0.65)
        standing += _INTRODUCING.get(other.definiteness, 0.0)
        fit = 1.5 * (not types or (other.likely_type or "") in types)
        if other.paradigm:
            fit += 0.5 if other.paradigm == form else -0.9
        elif other.kind == "proper" and form not in ("he", "she"):
            fit -= 0.5
        fit += 1.5 * (form in ("this", "that") and other.definiteness == "verb")
        fit += 0.9 * ("they" in anaphor.pronouns and other.number == PLURAL)
        return own + nearness + position + standing + fit

    return _best(candidates, points, 0.4, least)


def best_described(
    anaphor: Mention,
    candidates: Iterator[Mention],
    previous: Mention | None,
    *,
    least: float = -100.0,
) -> Mention | None:
    """For a repeated noun: prefer what is near and alike in wording. It needs `least` points."""
    own = _REFERRING_BACK.get(anaphor.definiteness, 0.0) - 2.8 + 0.1 * _chained(anaphor)
    own += 1.8 * anaphor.label("confidence", 1.0) - 0.8 * log(anaphor.end - anaphor.start)
    own += 0.2 * (anaphor.likely_type in ("person", "place", "organization", "object"))
    own -= 1.6 * (anaphor.role in _DESCRIBING)

    def points(other: Mention) -> float:
        same = anaphor.core == other.core
        wording = 0.6 * same + 0.8 * (not anaphor.modifiers.isdisjoint(other.modifiers))
        if not anaphor.modifiers.issubset(other.words):
            wording -= 0.5 if other.modifiers.issubset(anaphor.words) else 0.9
        if anaphor.kind == other.kind == "proper":
            wording += 0.7 + 1.1 * same + 0.8 * bool(anaphor.name and other.name)
        standing = 0.2 * _chained(other) + 0.8 * other.label("confidence", 1.0)
        standing += 0.9 * ("POS" in (anaphor.last_tag, other.last_tag))
        standing -= 1.1 * (other.role in _DESCRIBING) + 0.8 * (other.definiteness == "verb")
        return own + wording + standing - 0.45 * log1p(abs(anaphor.sentence - other.sentence))

    return _best(candidates, points, 1.5, least)


SELECTORS: Functions = [most_salient, best_described]
