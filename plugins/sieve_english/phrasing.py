"""English words for the reasons of links."""

from collections.abc import Iterator
from functools import cache

from sieve.plugin import Mention, Trait, Wording

_RULES = {
    "acronym": "one is the initials of the other",
    "agree": "no conflict in {}",
    "animacy_agreement": "no conflict in animacy",
    "apposition": "in apposition to it",
    "clause_subject": "the subject of the pronoun's clause",
    "code_in_use": "the code that the sentence is about",
    "declared_pronoun": "the last mention to fit, by its declared pronouns",
    "exact_match": "the same words",
    "gender_agreement": "no conflict in gender",
    "head_inside": "its head noun stands in the antecedent",
    "higher_object": "an object of the clause above, or of one joined to it",
    "higher_subject": "the subject of the clause above, or of one joined to it",
    "last_job": "one person with two jobs",
    "name_variant": "forms of one name",
    "no_new_modifiers": "the same head word, and no new modifier",
    "number_agreement": "no conflict in number",
    "only_full_name": "the only name that has this short form",
    "predicate_nominal": "it is said of the antecedent",
    "pronoun_agreement": "they agree in person, number and gender",
    "question_topic": "what the speaker last asked about, or the answer to that",
    "quoted_addressee": "the quotation is said to the antecedent",
    "quoted_speaker": "the antecedent is said to speak the quotation",
    "same": "the same {}",
    "same(plural)": "both are plural, or neither is",
    "same_content": "the same nouns, pronouns and numbers",
    "same_core": "the same words, apart from articles and what is added after them",
    "same_head": "the same head word",
    "same_last_token": "the same last word",
    "same_list": "both are in the list {}",
    "same_name": "the same name and titles",
    "same_office": "the same title, with no name",
    "same_paragraph": "in the same paragraph",
    "same_participant": "both stand for one speaker of the transcript",
    "same_place": "the same place, as a name or an adjective",
    "same_possession": "the same words after the same owner",
    "same_pronoun": "forms of one pronoun",
    "same_sentence": "in the same sentence",
    "same_speaker": "the same pronoun in one voice",
    "short_name": "a short form of the name",
    "singular_they": "one person, who may go by “they”",
    "thing_studied": "what the sentence before puts to the test",
    "type_agreement": "no conflict in entity type",
    "vocative": "the sentence addresses the antecedent",
    "answers_to": "one answers when the other's name is called",
    "full_names_agree": "no conflict in full names",
    "genders_agree": "no conflict in gender",
    "given_name": "one goes by the other's first name",
    "likelier_reading": "the short name suits nobody else better",
    "never_together": "they seldom appear side by side",
    "nickname": "one name is a pet form of the other",
    "retitled": "one short name, whatever the title",
    "same_full_name": "forms of one full name",
    "surname": "one goes by the other's surname",
    "title_alone": "one is known only by the other's title",
    "titles_agree": "no conflict in titles",
    "unmarried": "one is a “Miss”",
    "hearer": "the one whom the speech tag says it to",
    "plain_tag": "the subject of the speech tag",
    "speech_tag": "the subject of the speech tag",
    "turn_addressee": "the one to whom the turn is said",
    "turn_label": "the one whose turn it is",
    "nearest": "the nearest",
    "first": "the earliest",
    "largest": "the one with the most mentions so far",
    "best_described": "the best by nearness and wording",
    "most_salient": "the most salient by nearness, role and form",
}
_EVIDENCE = (
    "same_participant", "same_speaker", "quoted_speaker", "quoted_addressee", "vocative",
    "same_name", "same_possession", "same_core", "name_variant", "short_name", "acronym",
    "no_new_modifiers", "same_head", "apposition", "predicate_nominal", "clause_subject",
    "higher_subject", "same_pronoun", "same_place", "head_inside",
)  # fmt: skip
_GENDERS = {"he": ("masculine singular", "she"), "she": ("feminine singular", "he")}
_TYPES = {
    "person": "a person",
    "place": "a place",
    "organization": "an organization",
    "object": "an object",
    "event": "an event",
    "time": "a time",
    "substance": "a substance",
    "animal": "an animal",
    "plant": "a plant",
}


_PLURAL = Trait("plural mention", lambda m: m.plural or m.coordination or m.paradigm == "you")


@cache
def _for_pronoun(pronoun: str, gender: str | None) -> tuple[Trait, ...]:
    """Whoever may be of a gender counts against "the only masculine subject"."""
    if pronoun in ("i", "we", "you"):
        form = "I" if pronoun == "i" else pronoun
        return (Trait(f"form of “{form}”", lambda m: m.paradigm == pronoun),)
    mention, subject = (
        f"{gender} {noun}" if gender else f"{noun} that “{pronoun}” can stand for"
        for noun in ("mention", "subject")
    )
    return (
        Trait(mention, lambda m: pronoun in m.pronouns),
        Trait(subject, lambda m: m.role == "subject" and pronoun in m.pronouns),
    )


@cache
def _for_type(type: str, named: bool) -> tuple[Trait, ...]:
    def may_be(mention: Mention) -> bool:
        return mention.likely_type == type or type in (mention.type or ())

    described = Trait(f"noun phrase for {_TYPES[type]}", lambda m: not m.paradigm and may_be(m))
    name = Trait(f"name of {_TYPES[type]}", lambda m: m.kind == "proper" and may_be(m))
    return (described, name) if named else (described,)


def traits(anaphor: Mention, antecedent: Mention) -> Iterator[Trait]:
    """For a pronoun, what agrees with it; for a phrase with another head, what is of its type."""
    if anaphor.paradigm:
        for pronoun in sorted(anaphor.pronouns):
            gender, other = _GENDERS.get(pronoun, (None, None))
            yield from _for_pronoun(pronoun, None if other in antecedent.pronouns else gender)
        if "they" in anaphor.pronouns and (antecedent.plural or antecedent.coordination):
            yield _PLURAL
    elif anaphor.head_word != antecedent.head_word:
        type = anaphor.likely_type
        if type in _TYPES and type == antecedent.likely_type:
            yield from _for_type(type, antecedent.kind == "proper")


WORDING = Wording(_RULES, _EVIDENCE, traits)
