"""Where an antecedent stands among the mentions that are like it."""

from collections.abc import Sequence

from sieve.data.mentions import Mention
from sieve.extension.wording import Trait

FARTHEST = 100
"""Mentions looked at before an anaphor. Nothing is claimed of what lies beyond."""
_SCOPES = (
    "in the sentence",
    "in this sentence and the one before",
    "within two sentences",
    "within three sentences",
)
_USUAL = 2
"""The sentences back that "only" is stated for, if it holds so far."""


def standing(
    anaphor: Mention, antecedent: Mention, traits: Sequence[Trait], by_entity: bool = False
) -> str | None:
    """The strongest true claim that it is the only or the nearest mention with a trait.

    With `by_entity`, the weakest is that another mention of its entity is the nearest.
    """
    if not 0 < anaphor.index - antecedent.index <= FARTHEST:
        return None
    mentions, distance = anaphor.peers, anaphor.sentence - antecedent.sentence
    between = mentions[antecedent.index + 1 : anaphor.index][::-1]
    nearest = kindred = None
    for trait in traits:
        nearer = next(filter(trait.fits, between), None)
        if nearer is None:
            scope = _alone(anaphor, antecedent, trait) if distance < len(_SCOPES) else -1
            if scope >= distance:
                return f"the only earlier {trait.words} {_SCOPES[scope]}"
            nearest = nearest or f"the nearest earlier {trait.words}"
        elif by_entity and not kindred and nearer.cluster is antecedent.cluster:
            kindred = f"the entity of the nearest earlier {trait.words}"
    return nearest or kindred


def _alone(anaphor: Mention, antecedent: Mention, trait: Trait) -> int:
    """For how many sentences back no mention before the antecedent has the trait."""
    widest = max(anaphor.sentence - antecedent.sentence, _USUAL)
    for index in range(antecedent.index - 1, -1, -1):
        other = anaphor.peers[index]
        distance = anaphor.sentence - other.sentence
        if distance > widest:
            break
        if anaphor.index - index > FARTHEST or trait.fits(other):
            return distance - 1
    return widest


def contrast(rival: Mention, traits: Sequence[Trait]) -> str | None:
    """The broadest of the antecedent's traits that its rival lacks."""
    lacking = next((trait for trait in traits if not trait.fits(rival)), None)
    return lacking and f"{lacking.article} {lacking.words}, unlike its rival"
