"""Declared pronouns, and plural pronouns with split antecedents."""

from collections.abc import Iterator
from itertools import takewhile

from sieve.plugin import Functions, Mention, Mentions, points_to
from sieve_english.agreement import PLURAL, SINGULAR
from sieve_english.lexicon import PRONOUNS

_ARGUMENTS = ("subject", "object", "oblique")


def before(mention: Mention, sentences: int) -> Iterator[Mention]:
    """The mentions of this sentence and some earlier ones, nearest first; 30 at most."""
    earlier = map(mention.peers.__getitem__, range(mention.index - 1, -1, -1)[:30])
    return takewhile(lambda other: mention.sentence - other.sentence <= sentences, earlier)


def _any_overruled(mentions: Mentions) -> bool:
    return any(mention.declared and mention.overruled for mention in mentions)


@points_to
def declared_pronoun(mention: Mention) -> list[Mention]:
    """The last phrase to fit this pronoun does so because the ruleset `overruled` it."""
    if not mention.peers.shared(_any_overruled) or mention.paradigm not in PRONOUNS:
        return []
    fitting = [o for o in before(mention, 3) if not o.paradigm and mention.pronouns & o.pronouns]
    sure = [other for other in fitting if other.declared or not {"he", "she"} <= other.pronouns]
    return sure[:1] if sure and sure[0].overruled and not mention.pleonastic else []


@points_to
def split_antecedents(mention: Mention, *, despite_plurals: bool = False) -> list[Mention]:
    """This "they" follows two or three single people, and no plural: "Al met Bo. [They] ..."."""
    if mention.paradigm != "they" or mention.role == "possessor":
        return []
    people: dict[object, Mention] = {}
    for other in before(mention, 1):
        several = other.number == PLURAL or (other.number is None and "they" in other.pronouns)
        if (several and not despite_plurals) or other.declared.get("pronouns") == {"they"}:
            return []
        single = other.number == SINGULAR and other.likely_type == "person" and not other.paradigm
        if single and other.role in _ARGUMENTS and other.definiteness != "quantified":
            people[other.full_name or other.head_word] = other
    # "The cook paid the porter and thanked them": one sentence's unnamed people may each be "they".
    if all(other.sentence == mention.sentence and not other.name for other in people.values()):
        return []
    return list(people.values()) if 2 <= len(people) <= 3 else []


MATCHERS: Functions = [declared_pronoun, split_antecedents]
