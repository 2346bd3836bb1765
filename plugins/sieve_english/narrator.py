"""Evidence for the name of a first-person narrator."""

from sieve.plugin import Cluster, Functions, Mention, Mentions, values
from sieve_english import lexicon
from sieve_english.lexicon import words
from sieve_english.speakers import addresses, as_said, introduced
from sieve_english.transcripts import is_role
from sieve_english.voices import Voice, voices


def _is_narrator(mention: Mention | None) -> bool:
    return mention is not None and mention.stance == "narrator"


def _answered_by_narrator(mentions: Mentions) -> set[Voice | None]:
    spoken = set(mentions.shared(voices))
    return {voice.answers for voice in spoken if _is_narrator(voice.likely_speaker)}


def _said_to_narrator(mention: Mention, voice: Voice) -> bool:
    if _is_narrator(voice.speaker):
        return False
    if voice.hearer:
        return _is_narrator(voice.hearer)
    answers = voice.answers and _is_narrator(voice.answers.likely_speaker)
    return answers or voice in mention.peers.shared(_answered_by_narrator)


def _signs(mention: Mention) -> bool:
    """A signature, a byline, a speaker's label, or the tag of speech that has no marks."""
    document = mention.document
    start, end = document.sentences[mention.sentence]
    before, after = document.lower[start : mention.start], document.lower[mention.end : end]
    if not before and after[:1] == [":"]:
        return True
    if after in ([], ["."]) and before in ([], ["by"], ["-"], ["--"], ["—"]):
        return True
    if not after and len(before) < 4 and before[-1] == ",":
        return True
    said = lexicon.SPEECH_VERBS
    if mention.next_word in said and after[1:2] in ([","], [":"]):
        return '"' not in after
    tag = before[-2:-1] == [","] and mention.previous_word in said
    tag = tag or (mention.previous_word == "," and mention.next_word in said and len(after) < 3)
    return tag and '"' not in before


def _names_narrator(mention: Mention) -> bool:
    voice = mention.peers.shared(voices)[mention.start]
    if not voice.quoted:
        return introduced(mention) or _signs(mention)
    if _is_narrator(voice.speaker) and introduced(mention):
        return True
    return addresses(mention) and _said_to_narrator(mention, voice)


@values("narrator", "name", "evidence", many=True)
def narration(mention: Mention) -> frozenset[str] | None:
    """The narrator's "I" or a name, with `evidence` if the text ties the two.

    A party to a transcript whose label is only a role or a number counts as a narrator.
    """
    if isinstance(party := mention.participant, str) and is_role(party):
        if mention.paradigm:
            return words("narrator")
        return words("name evidence") if mention.name and as_said(mention.text) != party else None
    if mention.paradigm:
        if mention.paradigm != "i" or not _is_narrator(mention):
            return None
        return words("narrator" if mention.entity is None else "narrator evidence")
    if not mention.name and mention.kind != "proper":
        return None
    return words("name evidence" if _names_narrator(mention) else "name")


def unnamed_narrator(first: Cluster, second: Cluster) -> bool:
    """Outside speech, "I" joins a name only if introduced, addressed or signed by it."""
    ours, theirs = first.union("narration"), second.union("narration")
    if not ours or not theirs:
        return True
    both = {*ours, *theirs}
    return both != {"narrator", "name"} or both in (ours, theirs)


ATTRIBUTES: Functions = [narration]
