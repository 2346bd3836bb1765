"""Rules for "I", "we" and "you"."""

import re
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
from sieve_english.firms import corporate_we
from sieve_english.lexicon import words
from sieve_english.transcripts import is_role, turns
from sieve_english.voices import Voice, voices

Part = tuple[Voice | int, str]
"""A voice or a paragraph's number, and a grammatical person."""
_LONG_PARAGRAPH = 400
"""Tokens past which a text has more likely lost its paragraph breaks than kept one speaker."""
_PERSONS = {"i": "i", "we": "we", "you": "you", "he": "third", "she": "third"}
_OTHERS = {"i": "you third", "we": "you", "you": "i we third", "third": "i you"}
"""The persons that each can't also be."""
_SEVERAL = words("all both two guys people")
_GREETINGS = words("hi hello hey thanks bye goodbye morning afternoon evening welcome dear")
_INTRODUCTION = re.compile(
    r"\b(i (am|'m|was)( called| named| christened| born| known as)?|(i|me|myself) ,"
    r"|my (\w+ )?name (is|was|'s)|(call|calls|called|named|christened) (me|myself)|know me as"
    r"|(hi|hello) (\w+ )?[,.!] (this is|it 's))$"
)
_INTRODUCTION_WORDS = 5
_PRESENTING = re.compile(
    r"\b(i (am|'m|will be|'ll be)|this is) your (\w+ )?(host|hostess|guide|captain|pilot|driver"
    r"|server|waiter|waitress|instructor|presenter|moderator|reporter)( \w+){0,3} ,$"
)
_PRESENTING_WORDS = 10


def voice_of(mention: Mention) -> Voice:
    """The voice in which it stands."""
    return mention.peers.shared(voices)[mention.start]


def _listed(mention: Mention, other: Mention | None) -> list[Mention]:
    return [other] if other and other is not mention else []


def quoted(mention: Mention) -> bool:
    """Whether it stands in quoted speech."""
    return voice_of(mention).quoted


def as_said(name: str | None) -> str | None:
    """A speaker's label, as a mention of them would read."""
    return name and " ".join(name.replace("_", " ").lower().split())


def _cast(mentions: Mentions) -> dict[str, str]:
    """The parties by their letters alone, since "S1" may be one word or two."""
    labels = {label for turn in mentions.shared(turns) for label in (turn.speaker, turn.addressee)}
    return {party.replace(" ", ""): party for party in sorted(filter(None, map(as_said, labels)))}


def _presents_self(mention: Mention) -> bool:
    """In "I'm your guide today, [Sam]", Sam is not being addressed."""
    before = mention.document.lower[max(mention.start - _PRESENTING_WORDS, 0) : mention.start]
    return mention.previous_word == "," and bool(_PRESENTING.search(" ".join(before)))


def introduced(mention: Mention) -> bool:
    """As in "I am Ada" or "Call me Ada", but not "I am Ada's son"."""
    before = mention.document.lower[max(mention.start - _INTRODUCTION_WORDS, 0) : mention.start]
    if mention.role == "possessor" or "POS" in (mention.last_tag, mention.next_tag):
        return False
    if mention.previous_word == "," and mention.role in ("subject", "conjunct", "vocative"):
        return _presents_self(mention)
    said_first = mention.document.lower[mention.end : mention.end + 3] == ["is", "my", "name"]
    return said_first or bool(_INTRODUCTION.search(" ".join(before)))


def _answers_the_phone(name: Mention) -> bool:
    """As in "Thanks for calling, this is [Sam]", "[Sam] speaking" and "[Dr. Roe] here"."""
    lower, (start, end) = name.document.lower, name.document.sentences[name.sentence]
    before, after = lower[start : name.start], lower[name.end : end]
    if after[:1] in (["speaking"], ["here"]) and after[1:2] in ([], ["."], [","], ["!"], ["from"]):
        return before[-1:] in ([], [","], [":"]) or before[-2:] == ["this", "is"]
    lead = lower[max(name.start - _PRESENTING_WORDS - 2, 0) : name.start]
    return before[-2:] == ["this", "is"] and "calling" in lead and name.last_tag != "POS"


def _labelled(mention: Mention) -> str | None:
    party = mention.peers.shared(_cast).get("".join(mention.core).replace("_", ""))
    return party if party and mention.definiteness != "indefinite" else None


def _party_named(mention: Mention) -> str | None:
    """A name that a speaker calls is the addressee's, and one that they give is their own."""
    voice = voice_of(mention)
    if not (voice.name and mention.name) or _labelled(mention):
        return None
    if introduced(mention) or _answers_the_phone(mention):
        return as_said(voice.name)
    if _vocative(mention) is not mention:
        return None
    return as_said(voice.addressee) if voice.sure else _picked_out(mention, voice)


def _picked_out(name: Mention, voice: Voice) -> str | None:
    """Among several unnamed speakers, one thanks the last, and a question calls on the next."""
    lower, end = name.document.lower, name.document.sentences[name.sentence][1]
    before = [word for word in lower[max(name.start - 3, 0) : name.start] if word != ","]
    if before[-1:] == ["thanks"] or before[-2:] == ["thank", "you"]:
        party = as_said(voice.addressee)
    else:
        party = as_said(voice.next_speaker) if end == voice.end and lower[end - 1] == "?" else None
    return party if party and is_role(party) and party != as_said(voice.name) else None


def _called(mentions: Mentions) -> dict[object, str | None]:
    """The party that goes by each name, unless two do."""
    found: dict[object, str | None] = {}
    for mention in mentions:
        # A conversation restores the party of a name whose sentence it has not kept.
        party = mention.name and (getattr(mention, "_recalled", None) or _party_named(mention))
        if party and found.setdefault(mention.name, party) != party:
            found[mention.name] = None
    return found


def participant(mention: Mention) -> str | None:
    """In a text with turns, the speaker whom this "I", "you" or name stands for."""
    if not mention.peers.shared(_cast):
        return None
    if mention.paradigm == "i":
        return as_said(voice_of(mention).name)
    if mention.paradigm == "you":
        addressed, voice = _vocative(mention), voice_of(mention)
        if addressed and (addressed.participant or not voice.sure):
            return addressed.participant
        return as_said(voice.addressee)
    if mention.paradigm:
        return None
    if party := _labelled(mention) or _party_named(mention):
        return party
    return mention.peers.shared(_called).get(mention.name) if mention.name else None


def is_plural_you(mention: Mention) -> bool:
    """As in "you two" and "yourselves"."""
    several = mention.head_word in ("yourselves", "y'all") or mention.next_word in _SEVERAL
    return mention.paradigm == "you" and several and mention.head_tag != "PRP$"


def speaker_name(mention: Mention) -> str | None:
    """For "I" in a text with turns, and for a turn's label, who speaks."""
    if mention.head_word in ("everyone", "everybody") and voice_of(mention).name:
        return "everyone"
    labels = mention.next_word == ":" and not mention.paradigm
    return mention.participant if mention.paradigm == "i" or labels else None


def _grammatical_person(mention: Mention) -> str | None:
    return _PERSONS.get(mention.paradigm)


@values("narrator", "narrated")
def stance(mention: Mention) -> str | None:
    """Outside quotations, "I" is the narrator, and "he", "she" and named subjects are not."""
    if mention.quoted or voice_of(mention).name:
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
    """Where it is "I", "we", "you" or "he": in a quotation, a turn or a short paragraph."""
    speaks = mention.peers.shared(_tags).get(mention)
    if not (person := _grammatical_person(mention)):
        return speaks
    voice, place = voice_of(mention), mention.paragraph
    if voice.quoted or voice.name:
        return {(voice, person), *(speaks or ())}
    document = mention.document
    start, end = [*document.paragraph_starts[place - 1 : place + 1], len(document.words)][:2]
    return {(place, person), *(speaks or ())} if end - start < _LONG_PARAGRAPH else speaks


def not_spoken_as(mention: Mention) -> set[Part] | None:
    """`spoken_as`, for the other grammatical persons."""
    own = mention.spoken_as
    return own and {(at, p) for at, person in own for p in words(_OTHERS[person])}


def one_person_a_voice(first: Cluster, second: Cluster) -> bool:
    """Within a quotation or a paragraph, "I" or "we", "you" and "he" or "she" differ."""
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
    voice = voice_of(mention)
    return voice.name or voice, mention.paradigm, mention.paradigm == "you" and voice.addressee


@points_to
def quoted_speaker(mention: Mention) -> list[Mention]:
    """This "I" is in a quotation that the antecedent is said to speak."""
    return _listed(mention, voice_of(mention).speaker) if mention.paradigm == "i" else []


@points_to
def likely_speaker(mention: Mention) -> list[Mention]:
    """This "I" is in a quotation that follows the antecedent's action, or comes on their turn."""
    return _listed(mention, voice_of(mention).likely_speaker) if mention.paradigm == "i" else []


@points_to
def likely_addressee(mention: Mention) -> list[Mention]:
    """This "you" or form of address is in a quotation that answers the antecedent."""
    if mention.paradigm != "you" and mention.role != "vocative":
        return []
    answered = voice_of(mention).answers
    return _listed(mention, answered.likely_speaker if answered else None)


@points_to
def quoted_addressee(mention: Mention) -> list[Mention]:
    """This "you" is in a quotation that is said to the antecedent."""
    return _listed(mention, voice_of(mention).hearer) if mention.paradigm == "you" else []


def addresses(mention: Mention) -> bool:
    """Whether it is a form of address."""
    if mention.paradigm or mention.likely_type != "person" or _presents_self(mention):
        return False
    if any(word in ("i", "me", "yours") for word in mention.words) or "you" in mention.words[1:]:
        return False
    if mention.role == "vocative":
        return True
    start, _ = mention.document.sentences[mention.sentence]
    opening = mention.start - start <= (mention.previous_word == '"')
    return opening and mention.next_word == "," and mention.role not in ("subject", "conjunct")


def _vocatives(mentions: Mentions) -> dict[tuple[int, Voice], Mention]:
    return {(m.sentence, voice_of(m)): m for m in mentions if _calls(m)}


def _calls(mention: Mention) -> bool:
    """In a turn, a name needs no comma: "Hi Priya"."""
    document = mention.document
    if "," in document.words[max(mention.start - 1, 0) : mention.end + 1] and addresses(mention):
        return True
    if not (voice_of(mention).name and mention.name) or _presents_self(mention):
        return False
    start, end = document.sentences[mention.sentence]
    if mention.start and document.words[mention.start - 1] == ",":
        start = 0  # The annotator may end a sentence after "Thanks,".
    before = [
        word
        for word in document.lower[max(start, mention.start - 3) : mention.start]
        if word != ","
    ]
    greeted = before[-2:] == ["thank", "you"] or not _GREETINGS.isdisjoint(before[-1:])
    closes = mention.end == end or not mention.next_word[-1].isalnum()
    return mention.role == "vocative" or (greeted and closes)


def _vocative(mention: Mention) -> Mention | None:
    return mention.peers.shared(_vocatives).get((mention.sentence, voice_of(mention)))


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
    quoted_addressee, corporate_we, same_paragraph,
]  # fmt: skip
