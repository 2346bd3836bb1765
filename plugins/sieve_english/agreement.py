"""Number, gender, person, animacy and type. Each is the set of what a mention may be."""

from functools import cache
from statistics import mode

from sieve.plugin import (
    Functions,
    Mention,
    Mentions,
    arithmetic,
    as_set,
    compatible,
    same_key,
    values,
)
from sieve_english import lexicon
from sieve_english.agents import treated_as_firm
from sieve_english.lexicon import NEOPRONOUNS, PRONOUNS, words

Values = frozenset[str] | None
TYPES = "person place organization object abstract event time substance animal plant".split()
SINGULAR, PLURAL = words("singular"), words("plural")
PERSON, NEUTER = words("person"), words("neuter")
ANIMATE, INANIMATE = words("animate"), words("inanimate")

_HUMAN = words("male female nonbinary")
_THINGS = frozenset(TYPES) - PERSON
_LIVING = words("person animal")
_THIRD = [p.subject for p in lexicon.PARADIGMS if p.person == 3]
_NUMBER = {p.subject: p.number and words(p.number) for p in lexicon.PARADIGMS}
_NUMBER |= {"this": SINGULAR, "that": SINGULAR, "these": PLURAL, "those": PLURAL}
_GENDER = {p.subject: p.gender and words(p.gender) for p in lexicon.PARADIGMS}
_GENDER |= {"they": words("nonbinary neuter"), "this": NEUTER, "that": NEUTER}
_TYPE = dict.fromkeys(["he", "she", "i", "you"], _LIVING) | dict.fromkeys(NEOPRONOUNS, PERSON)
_TYPE |= dict.fromkeys(["it", "this", "that"], _THINGS) | {"we": words("person organization")}
_TAKES = {"male": {"he"}, "female": {"she"}, "neuter": {"it"}, "nonbinary": NEOPRONOUNS}
_LIKE = {"this": "it", "that": "it", "these": "they", "those": "they"}
_NOUNS = dict.fromkeys(lexicon.MALE_WORDS, words("male"))
_NOUNS |= dict.fromkeys(lexicon.FEMALE_WORDS, words("female"))
_THEY = words("they")
_SELDOM = 1
"""Mentions of a surname up to which its own guessed gender counts for nothing."""
_WELL_KNOWN = 8
"""Mentions of a name from which the annotator's votes outweigh one phrase."""


def _votes(mentions: Mentions) -> dict[tuple[str, tuple[str, ...]], str]:
    ballots: dict[tuple[str, ...], list[int]] = {}
    for mention in mentions:
        if mention.kind == "proper":
            ballots.setdefault(mention.core, []).append(mention.index)
    labels = mentions.document.labels
    found = {
        (name, core): mode(labels[name][index] for index in indexes)
        for name in labels.keys() & {"type", "types", "gender"}
        for core, indexes in ballots.items()
        if len(indexes) > 1
    }

    def guess(core: tuple[str, ...]) -> str | None:
        return found.get(("type", core)) or mentions[ballots[core][0]].label("type")

    surnames = {core[-1:] for core in ballots if len(core) > 1 and guess(core) == "person"}
    for core, indexes in ballots.items():
        if corrected := _corrected(guess(core), [mentions[n] for n in indexes], core in surnames):
            found["type", core] = found["types", core] = corrected
        if core in surnames and len(indexes) <= _SELDOM and "gender" in labels:
            found["gender", core] = "unknown"  # The annotator takes a lone surname for a man's.
    return found


def _corrected(guess: str | None, bearers: list[Mention], surname: bool) -> str | None:
    """A name's type, where the text shows that the annotator's guess is wrong."""
    if guess != "person":
        acting = all(each.role == "subject" and each.length == 1 for each in bearers)
        return (
            "person" if surname and acting and "person" in bearers[0].label("types", "") else None
        )
    # A house such as Longbourn is often taken for a person, but nobody dines "at" a person.
    if sum(each.previous_word in ("at", "in") for each in bearers) > max(2, len(bearers) / 3):
        return "place"
    unknown = len(bearers) < _WELL_KNOWN and len(bearers[0].core) == 1
    return "organization" if unknown and any(map(treated_as_firm, bearers)) else None


def predicted(mention: Mention, label: str) -> str | None:
    """The annotator's label; for a name, the one that it gave that name most often."""
    own = mention.label(label)
    if mention.kind != "proper":
        return own
    return mention.peers.shared(_votes).get((label, mention.core), own)


def _by_declared_pronouns(mention: Mention, table: dict[str, Values]) -> Values:
    found = [table.get(pronoun) for pronoun in mention.declared["pronouns"]]
    return frozenset().union(*filter(None, found)) if all(found) else None


@values("first", "second", "third")
def person(mention: Mention) -> str:
    """Grammatical person."""
    found = PRONOUNS.get(mention.paradigm)
    return ("first", "second", "third")[found.person - 1] if found else "third"


@values("singular", "plural", many=True)
def number(mention: Mention) -> Values:
    """From the pronoun or the head's tag. "They", "you" and groups may be either."""
    if "pronouns" in mention.declared:
        return _by_declared_pronouns(mention, _NUMBER)  # type: ignore[arg-type]
    if mention.paradigm:
        return _NUMBER.get(mention.paradigm) or None
    if mention.entity is not None:
        return SINGULAR if mention.type == PERSON and mention.head_tag != "NNPS" else None
    if mention.coordination:
        return None if mention.kind == "proper" and mention.likely_type != "person" else PLURAL
    tag = mention.head_tag
    if tag == "NNS" or (tag == "NNPS" and mention.likely_type == "person"):
        return PLURAL
    if tag not in ("NN", "NNP") or mention.head_word in lexicon.COLLECTIVES:
        return None
    return None if mention.likely_type == "organization" else SINGULAR


def plural(mention: Mention) -> bool:
    """By the head's tag alone, and pronouns by list."""
    return mention.paradigm in ("we", "they", "these", "those") or mention.head_tag in (
        "NNS",
        "NNPS",
    )


@values(*TYPES, many=True)
def type(mention: Mention) -> Values:
    """The entity types that the annotator finds plausible; a pronoun's are those it allows."""
    if "pronouns" in mention.declared:
        return _by_declared_pronouns(mention, _TYPE)  # type: ignore[arg-type]
    if mention.paradigm:
        return _TYPE.get(mention.paradigm)
    if mention.entity is not None:
        return mention.peers.shared(_entity_types)[mention.entity]
    found = predicted(mention, "types") or predicted(mention, "type")
    return words(found) if found else None


def _entity_types(mentions: list[Mention]) -> dict[int | None, Values]:
    """All names of a declared entity get the types predicted for any of them."""
    found: dict[int | None, list[str]] = {}
    for mention in mentions:
        found.setdefault(mention.entity, []).append(mention.label("type") or "")
    return {entity: words(" ".join(types)) or None for entity, types in found.items()}


@values(*TYPES)
def likely_type(mention: Mention) -> str | None:
    """The one most likely entity type."""
    guess = predicted(mention, "type")
    if mention.declared and mention.type and guess not in mention.type:
        return next(name for name in TYPES if name in mention.type)
    return guess


@values("animate", "inanimate", many=True)
def animacy(mention: Mention) -> Values:
    """From the type. An animal or an organization may be either."""
    types = mention.type
    if mention.paradigm in ("it", "this", "that"):
        return INANIMATE
    if types is None or (not mention.paradigm and ("animal" in types or "organization" in types)):
        return None
    if "person" in types:
        return ANIMATE if types <= _LIVING else None
    return INANIMATE


@values("male", "female", "nonbinary", "neuter", many=True)
def gender(mention: Mention) -> Values:
    """From pronouns, titles, kinship words and first names; never from an occupation."""
    if "pronouns" in mention.declared:
        return _by_declared_pronouns(mention, _GENDER)  # type: ignore[arg-type]
    if mention.paradigm:
        return _GENDER.get(mention.paradigm) or None
    types = mention.type
    if types is None or mention.number is PLURAL or "animal" in types:
        return None
    if "person" not in types:
        return NEUTER
    if mention.entity is None:
        titles = mention.name.titles if mention.name else ()
        if mention.kind == "nominal" or not mention.name:
            titles += (mention.head_word,)
        for title in titles:
            if title in _NOUNS:
                return _NOUNS[title]
        # A first name is good evidence, but its bearer may use "they" or a neopronoun.
        if mention.name and (guess := predicted(mention, "gender")) in ("male", "female"):
            return words(f"{guess} nonbinary")
    return _HUMAN if types == PERSON else None


@values(*_THIRD, many=True)
def pronouns(mention: Mention) -> frozenset[str]:
    """The pronouns that can stand for it. Singular "they" is one for an unnamed person."""
    if mention.paradigm:
        return _stands_for(mention.paradigm)
    if mention.number == PLURAL:
        return _THEY
    unnamed = mention.gender == _HUMAN and not mention.name
    return _pronouns_of(mention.gender, unnamed or mention.number is None)


@cache
def _stands_for(paradigm: str | frozenset[str]) -> frozenset[str]:
    """A ruleset may declare several paradigms."""
    return frozenset(_LIKE.get(each, each) for each in as_set(paradigm) or ())


@cache
def _pronouns_of(genders: Values, they: bool) -> frozenset[str]:
    return frozenset(_THEY if they else ()).union(*(_TAKES[name] for name in genders or _TAKES))


def may_be_they(mention: Mention) -> bool:
    """Whether it is one person of whom nothing rules out singular "they"."""
    return mention.number == SINGULAR and "nonbinary" in (mention.gender or ())


def overruled(mention: Mention) -> bool:
    """Whether the ruleset declares pronouns or a gender that the annotator would not expect."""
    if not mention.declared.keys() & {"pronouns", "gender", "type"}:
        return False
    expected = {"male": {"he"}, "female": {"she"}}.get(
        predicted(mention, "gender") or "", {"he", "she"}
    )
    return mention.pronouns.isdisjoint(
        expected if predicted(mention, "type") == "person" else {"it"}
    )


@compatible
def pronoun_agreement(mention: Mention) -> frozenset[str]:
    """One pronoun can stand for both: they agree in number, gender, person and animacy."""
    return mention.pronouns


@arithmetic
def singular_they(anaphor: Mention, antecedent: Mention) -> bool:
    """The anaphor is "they", and the antecedent is one person who may go by it."""
    return (anaphor.form == "they") & antecedent.may_be_they


@arithmetic
def they_for_conjunct(anaphor: Mention, antecedent: Mention) -> bool:
    """The anaphor is "they", and the antecedent one person of several: "[Al] and Bo ... [they]"."""
    return singular_they(anaphor, antecedent) & (antecedent.role == "conjunct")


@compatible
def number_agreement(mention: Mention) -> Values:
    """Their numbers don't conflict."""
    return mention.number


@compatible
def gender_agreement(mention: Mention) -> Values:
    """Their genders don't conflict."""
    return mention.gender


@compatible
def animacy_agreement(mention: Mention) -> Values:
    """Their animacy doesn't conflict."""
    return mention.animacy


@compatible
def type_agreement(mention: Mention) -> Values:
    """Their entity types don't conflict."""
    return mention.type


@same_key
def same_pronoun(mention: Mention) -> str | None:
    """Both are forms of one pronoun, as "she" and "her" are."""
    return mention.paradigm


ATTRIBUTES: Functions = [
    person,
    number,
    plural,
    type,
    likely_type,
    animacy,
    gender,
    pronouns,
    overruled,
    may_be_they,
]
MATCHERS: Functions = [
    pronoun_agreement, singular_they, they_for_conjunct, number_agreement, gender_agreement,
    animacy_agreement, type_agreement, same_pronoun,
]  # fmt: skip
