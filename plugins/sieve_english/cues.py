"""Cues to who says an utterance and to whom, in its tags and in its own words."""

from collections.abc import Iterator

from sieve.plugin import Cue, Functions, Mention, Mentions
from sieve_english import exchanges, speech_tags
from sieve_english.speakers import as_said, introduced, is_plural_you
from sieve_english.speech_tags import SAYING
from sieve_english.utterances import Spoken, tagged_by, utterance

Cues = Iterator[Cue]
_NEAR = 60


def _kind(mention: Mention) -> str:
    if mention.paradigm:
        return "I" if mention.paradigm == "i" else "pronoun"
    return "name" if mention.stage_name or mention.kind == "proper" else "description"


def speech_tag(spoken: Spoken) -> Cues:
    """The subject of the "said" that goes with it."""
    lower = spoken.peers.document.lower
    for tag in spoken.tags:
        if tag.speaker:
            verb = "said" if lower[tag.verb] in SAYING else "did"
            yield _kind(tag.speaker), tag.speaker
            yield f"{verb} {tag.place}", tag.speaker


def plain_tag(spoken: Spoken) -> Cues:
    """The subject of its first speech tag, if that stands right beside a verb of saying."""
    for speaker, verb, place in spoken.tags[:1]:
        said = spoken.peers.document.lower[verb] in SAYING and place != "above"
        if speaker and said and verb in (speaker.start - 1, speaker.end):
            yield _kind(speaker), speaker


def _named_before(mentions: Mentions) -> dict[Mention | None, list[Cue]]:
    """For each unnamed subject of a tag, the last names in the narration that suit its gender."""
    tagged, found = mentions.shared(tagged_by), dict[Mention | None, list[Cue]]()
    last: dict[tuple[str, str | None], Mention] = {}
    for mention in mentions:
        if not (mention.stage_name or mention in tagged) or utterance(mention):
            continue
        gender = mention.known_gender
        if mention.stage_name:
            last["last name", gender] = mention
            if mention.role == "subject":
                last["last named subject", gender] = mention
            if mention in tagged:
                last["last named speaker", gender] = mention
        elif mention.paradigm != "i":
            for (label, own), other in last.items():
                distance = "near" if mention.start - other.start < _NEAR else "far"
                if own == gender or None in (own, gender):
                    cue = f"{label} for a {_kind(mention)}, {distance}", other
                    found.setdefault(mention, []).append(cue)
    return found


def tag_antecedent(spoken: Spoken) -> Cues:
    """For a tag with a pronoun or a description, those last named who could be meant."""
    for tag in spoken.tags[:1]:
        yield from spoken.peers.shared(_named_before).get(tag.speaker, ())


def hearer(spoken: Spoken) -> Cues:
    """Whom the speech tag says that it is said to."""
    for tag in spoken.tags:
        if found := speech_tags.hearer(spoken.peers, tag):
            yield "reflexive" if found.reflexive else "of the tag", found


def vocative(spoken: Spoken) -> Cues:
    """Whom it calls by a name or another form of address."""
    for mention in spoken.mentions:
        if mention.is_vocative:
            yield _kind(mention), mention
            alone = mention.previous_word in '".!?' and mention.next_word in "!?."
            yield (
                "exclaimed" if alone else "parsed" if mention.role == "vocative" else "set off",
                mention,
            )
            if spoken.end - mention.end < 12:
                yield "near the end", mention
            if mention.start - spoken.start < 12:
                yield "near the start", mention


def talked_of(spoken: Spoken) -> Cues:
    """Those of whom it speaks, and whom the annotator takes its "I" and "you" for."""
    for mention in spoken.mentions:
        if not mention.can_speak or mention.is_vocative:
            continue
        if mention.paradigm in ("i", "you"):
            yield mention.paradigm, mention
        elif mention.stage_name and introduced(mention):
            yield "introduced", mention
        else:
            yield _kind(mention), mention


def neighbours(spoken: Spoken) -> Cues:
    """Those whom the utterances on either side address or speak of."""
    for side, other in ("before", spoken.previous), ("after", spoken.following):
        for mention in other.mentions if other else ():
            if mention.stage_name:
                yield f"{'called' if mention.is_vocative else 'named'} {side}", mention


def _pronouns(spoken: Spoken, *paradigms: str) -> Cues:
    return ((m.paradigm, m) for m in spoken.mentions if m.paradigm in paradigms)


def first_person(spoken: Spoken) -> Cues:
    """Its "I", "me" and "my"."""
    return _pronouns(spoken, "i")


def second_person(spoken: Spoken) -> Cues:
    """Its "you" and "your", unless they are plural, or it calls on several people in turn."""
    if len({m.cluster for m in spoken.mentions if m.is_vocative and m.stage_name}) < 2:
        for label, mention in _pronouns(spoken, "you"):
            if mention and not is_plural_you(mention):
                yield label, mention


def third_person(spoken: Spoken) -> Cues:
    """Its "he" and "she", in all their forms."""
    return _pronouns(spoken, "he", "she")


def form_of_address(spoken: Spoken) -> Cues:
    """A vocative that is no name: "sir", "my dear"."""
    return (("unnamed", m) for m in spoken.mentions if m.is_vocative and _kind(m) != "name")


def _participants(mentions: Mentions) -> dict[str | None, Mention]:
    return {mention.participant: mention for mention in reversed(mentions) if mention.participant}


def turn_label(spoken: Spoken) -> Cues:
    """In a transcript, the speaker whose turn it is."""
    if spoken.turn and (
        found := spoken.peers.shared(_participants).get(as_said(spoken.turn.speaker))
    ):
        yield "label", found


def turn_addressee(spoken: Spoken) -> Cues:
    """In a transcript, the addressee that the file names, or else the other or the last speaker."""
    if spoken.turn and (
        found := spoken.peers.shared(_participants).get(as_said(spoken.turn.addressee))
    ):
        yield "label", found


CUES: Functions = [
    speech_tag, plain_tag, tag_antecedent, hearer, vocative, talked_of, neighbours, first_person,
    second_person, third_person, form_of_address, turn_label, turn_addressee, *exchanges.CUES,
]  # fmt: skip
