"""Rules for "I", "we" and "you"."""

from collections.abc import Hashable

from sieve.plugin import (
    Cluster,
    Functions,
    Mention,
    Mentions,
    arithmetic,
    points_to,
    same_key,
    values,
)
from sieve_english.voices import Voice, voices

Part = tuple[Voice | int, str]
"""A voice or a paragraph's number, and a grammatical person."""
_LONG_PARAGRAPH = 400
"""Tokens past which a text has more likely lost its paragraph breaks than kept one speaker."""


def _voice(mention: Mention) -> Voice:
    return mention.peers.shared(voices)[mention.start]


def _listed(mention: Mention, other: Mention | None) -> list[Mention]:
    return [other] if other and other is not mention else []


def quoted(mention: Mention) -> bool:
    """Whether it stands in quoted speech."""
    return _voice(mention).quoted


def as_said(name: str | None) -> str | None:
    """A speaker's label, as a mention of them would read."""
    return name and " ".join(name.replace("_", " ").lower().split())


def _cast(mentions: Mentions) -> set[str | None]:
    return {
        as_said(name) for name in {voice.name for voice in set(mentions.shared(voices))} if name
    }


def participant(mention: Mention) -> str | None:
    """In a text with turns, the speaker whom this "I", "you" or name stands for."""
    cast = mention.peers.shared(_cast)
    if not cast:
        return None
    if mention.paradigm == "i":
        return as_said(_voice(mention).name)
    if mention.paradigm == "you":
        addressed = _vocative(mention)
        return addressed.participant if addressed else as_said(_voice(mention).addressee)
    if mention.paradigm:
        return None
    name = as_said(" ".join(mention.core))
    if name in cast:
        return name
    # Between two speakers, a name that one of them calls is the other's.
    return (
        as_said(_voice(mention).addressee)
        if len(cast) == 2 and mention.name and _vocative(mention) is mention
        else None
    )


def speaker_name(mention: Mention) -> str | None:
    """For "I" in a text with turns, and for a turn's label, who speaks."""
    labels = mention.next_word == ":" and not mention.paradigm
    return mention.participant if mention.paradigm == "i" or labels else None


def _grammatical_person(mention: Mention) -> str | None:
    return {"i": "i", "you": "you", "he": "third", "she": "third"}.get(mention.paradigm)


@values("narrator", "narrated")
def stance(mention: Mention) -> str | None:
    """Outside quotations, "I" is the narrator, and "he", "she" and named subjects are not."""
    if mention.quoted or _voice(mention).name:
        return None
    person = _grammatical_person(mention)
    narrated = person == "third" or (mention.name and mention.role == "subject")
    return "narrator" if person == "i" else "narrated" if narrated else None


def _tags(mentions: Mentions) -> dict[Mention | None, set[Part]]:
    found: dict[Mention | None, set[Part]] = {}
    for voice in set(mentions.shared(voices)):
        found.setdefault(voice.speaker, set()).add((voice, "i"))
    return found


def spoken_as(mention: Mention) -> set[Part] | None:
    """Where it is "I", "you" or a third person: in a quotation, a turn or a short paragraph."""
    speaks = mention.peers.shared(_tags).get(mention)
    if not (person := _grammatical_person(mention)):
        return speaks
    voice, place = _voice(mention), mention.paragraph
    if voice.quoted or voice.name:
        return {(voice, person), *(speaks or ())}
    document = mention.document
    start, end = [*document.paragraph_starts[place - 1 : place + 1], len(document.words)][:2]
    return {(place, person), *(speaks or ())} if end - start < _LONG_PARAGRAPH else speaks


def not_spoken_as(mention: Mention) -> set[Part] | None:
    """`spoken_as`, for the other grammatical persons."""
    own = mention.spoken_as
    return own and {(at, p) for at, person in own for p in ("i", "you", "third") if p != person}


def one_person_a_voice(first: Cluster, second: Cluster) -> bool:
    """Within a quotation or a paragraph, the speaker's "I", "you" and "he" or "she" differ."""
    return first.union("not_spoken_as").isdisjoint(second.union("spoken_as"))


@same_key
def same_participant(mention: Mention) -> Hashable:
    """Both stand for one speaker of a transcript, as "I", as "you" or by name."""
    return mention.participant


@same_key
def same_speaker(mention: Mention) -> Hashable:
    """Both are "I", both "we" or both "you", in one voice: a speaker's or the narrator's."""
    if mention.paradigm not in ("i", "we", "you"):
        return None
    voice = _voice(mention)
    return voice.name or voice, mention.paradigm, mention.paradigm == "you" and voice.addressee


@points_to
def quoted_speaker(mention: Mention) -> list[Mention]:
    """This "I" is in a quotation that the antecedent is said to speak."""
    return _listed(mention, _voice(mention).speaker) if mention.paradigm == "i" else []


@points_to
def likely_speaker(mention: Mention) -> list[Mention]:
    """This "I" is in a quotation that follows the antecedent's action, or comes on their turn."""
    return _listed(mention, _voice(mention).likely_speaker) if mention.paradigm == "i" else []


@points_to
def likely_addressee(mention: Mention) -> list[Mention]:
    """This "you" or form of address is in a quotation that answers the antecedent."""
    if mention.paradigm != "you" and mention.role != "vocative":
        return []
    answered = _voice(mention).answers
    return _listed(mention, answered.likely_speaker if answered else None)


@points_to
def quoted_addressee(mention: Mention) -> list[Mention]:
    """This "you" is in a quotation that is said to the antecedent."""
    return _listed(mention, _voice(mention).hearer) if mention.paradigm == "you" else []


def addresses(mention: Mention) -> bool:
    """Whether it is a form of address."""
    if mention.paradigm or mention.likely_type != "person":
        return False
    if mention.role == "vocative":
        return True
    start, _ = mention.document.sentences[mention.sentence]
    opening = mention.start - start <= (mention.previous_word == '"')
    return opening and mention.next_word == "," and mention.role not in ("subject", "conjunct")


def _vocatives(mentions: Mentions) -> dict[tuple[int, Voice], Mention]:
    words = mentions.document.words
    set_off = (m for m in mentions if "," in words[max(m.start - 1, 0) : m.end + 1])
    return {(m.sentence, _voice(m)): m for m in set_off if addresses(m)}


def _vocative(mention: Mention) -> Mention | None:
    return mention.peers.shared(_vocatives).get((mention.sentence, _voice(mention)))


@points_to
def vocative(mention: Mention) -> list[Mention]:
    """This "you" is in a sentence that addresses the antecedent: "Priya, would [you] ..."."""
    return _listed(mention, _vocative(mention)) if mention.paradigm == "you" else []


@arithmetic
def same_paragraph(anaphor: Mention, antecedent: Mention) -> bool:
    """They stand in one paragraph."""
    return anaphor.paragraph == antecedent.paragraph


ATTRIBUTES: Functions = [
    quoted,
    participant,
    speaker_name,
    stance,
    spoken_as,
    not_spoken_as,
]
MATCHERS: Functions = [
    same_participant, same_speaker, quoted_speaker, likely_speaker, likely_addressee, vocative,
    quoted_addressee,
    same_paragraph,
]  # fmt: skip
