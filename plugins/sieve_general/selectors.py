"""Selectors: which of the matching candidates becomes the antecedent."""

from collections.abc import Iterator
from random import Random

from sieve.plugin import Functions, Mention

Candidates = Iterator[Mention]


def nearest(anaphor: Mention, candidates: Candidates, previous: Mention | None) -> Mention:
    """The candidate closest to the anaphor."""
    return next(candidates)


def first(anaphor: Mention, candidates: Candidates, previous: Mention | None) -> Mention:
    """The earliest candidate."""
    return min(candidates, key=lambda candidate: candidate.index)


def largest(anaphor: Mention, candidates: Candidates, previous: Mention | None) -> Mention:
    """The nearest candidate of the largest cluster, so that one stray mention draws no others."""
    return max(candidates, key=lambda candidate: len(candidate.cluster.mentions))


def random(
    anaphor: Mention, candidates: Candidates, previous: Mention | None, *, seed: int = 0
) -> Mention:
    """Any candidate; the same one for the same seed."""
    return Random(f"{seed} {anaphor.index} {len(anaphor.peers)}").choice(list(candidates))


def nearest_to_previous_match(
    anaphor: Mention, candidates: Candidates, previous: Mention | None
) -> Mention:
    """The candidate that starts closest to the antecedent which this pass chose last."""
    if previous is None:
        return next(candidates)
    return min(candidates, key=lambda other: (abs(other.start - previous.start), -other.index))


SELECTORS: Functions = [nearest, first, largest, random, nearest_to_previous_match]
