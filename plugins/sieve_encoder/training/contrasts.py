"""The same sentence under each pronoun, with occupations in the place of its names.

Whatever decided the link in the real sentence still decides it, and the occupations are drawn at
random. So a network that answers alike for all three has no use for a stereotype.
"""

from functools import cache
from pathlib import Path
from random import Random

from sieve.plugin import Span
from sieve_encoder.training.examples import Example
from sieve_encoder.training.gender import Genders, use_pronouns
from sieve_english.lexicon import PRONOUNS, TITLES

KEEP_NAME = 0.12
"""How often a name stays, since people with names go by "they" too."""


@cache
def _roles() -> list[list[str]]:
    lines = (Path(__file__).parent / "roles.txt").read_text("utf-8").splitlines()
    listed = " ".join(line for line in lines if not line.startswith("#"))
    return [role.split("_") for role in listed.split()]


def cast(example: Example, genders: Genders, random: Random) -> Example | None:
    """It with occupations for names; None if it lacks a name or a gendered pronoun."""
    changes = _subjects(example) & {"he", "she"} and _occupations(example, genders, random)
    return example.replaced(changes) if changes else None


def contrast(example: Example, genders: Genders, random: Random) -> list[Example]:
    """What `cast` gave, its twin with the genders flipped, and if unambiguous one with "they"."""
    used = _subjects(example)
    gendered = used & {"he", "she"}
    flipped, neutral = (example.crop(0, len(example.atoms.forms)) for _ in range(2))
    genders.swap(flipped, random, flip=True)
    if len(gendered) > 1 or "they" in used:
        return [example, flipped]
    use_pronouns(neutral, gendered.pop(), "they")
    return [example, flipped, neutral]


def _subjects(example: Example) -> set[str]:
    return {PRONOUNS[f].subject for f in map(str.lower, example.atoms.forms) if f in PRONOUNS}


def _occupations(example: Example, genders: Genders, random: Random) -> dict[Span, list[str]]:
    """An occupation for each person who is named; names that share a word are one person."""
    forms, layer = example.atoms.forms, example.layers[-1]
    spans = {*layer.proposed, *((m.start, m.end) for m in layer.mentions)}
    roles: dict[str, list[str]] = {}
    changes: dict[Span, list[str]] = {}
    reached = 0
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        end -= forms[end - 1] == "'s"
        name = [form for form in forms[start:end] if form != "."]
        if start < reached or not name or not all(form.istitle() for form in name):
            continue
        titled = len(name) > 1 and name[0].lower() in TITLES
        known = next((roles[word] for word in name if word in roles and not titled), None)
        if known is None and not (titled or name[0] in genders.names):
            continue
        if known is None:
            fresh = [] if random.random() < KEEP_NAME else random.choice(_roles())
            known = roles.setdefault(" ".join(name), fresh)
            roles |= {word: known for word in name if not titled}
        reached = end
        if known:
            opens = not start or forms[start - 1] in '.!?"'
            changes[start, end] = ["The" if opens else "the", *known]
    return changes
