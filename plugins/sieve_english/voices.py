"""Whose voice each token is in, as far as the words next to a quotation show it."""

from dataclasses import dataclass

from sieve.plugin import Mention, Mentions
from sieve_english.speech_tags import hearer
from sieve_english.transcripts import turns
from sieve_english.utterances import Spoken, paragraph_of, utterances

_DIALOGUE_GAP = 60
"""Tokens of narration after which a quotation no longer answers the one before."""


@dataclass(eq=False)
class Voice:
    """One speaker in one turn or quotation, or the narrator."""

    name: str | None = None
    addressee: str | None = None
    """Names are known for turns, and mentions for quotations."""
    speaker: Mention | None = None
    hearer: Mention | None = None
    actor: Mention | None = None
    """Whoever acts just before a quotation that has no "said"."""
    sure: bool = False
    """Whether a turn's addressee is given, or the only other speaker."""
    next_speaker: str | None = None
    """Who has the turn after this one."""
    end: int = 0
    """The token after a turn's last."""
    quoted: bool = False
    answers: "Voice | None" = None

    @property
    def likely_speaker(self) -> Mention | None:
        """The named speaker, the actor, or whoever spoke before last."""
        voice: Voice | None = self
        for _ in range(6):
            if voice is None or voice.speaker or voice.actor:
                break
            voice = voice.answers and voice.answers.answers
        return voice.speaker or voice.actor if voice else None


def voices(mentions: Mentions) -> list[Voice]:
    """Each token's voice."""
    document = mentions.document
    found = [Voice()] * len(document.words)
    given = {turn for turn in document.turns if turn.addressee}
    two = len({turn.speaker for turn in mentions.shared(turns)}) == 2
    previous = Voice()
    for turn in mentions.shared(turns):
        start, end = document.token_span((turn.start, turn.end))
        if start < end:
            previous.next_speaker = turn.speaker
            previous = Voice(turn.speaker, turn.addressee, sure=two or turn in given, end=end)
            found[start:end] = [previous] * (end - start)
    last: dict[Spoken | None, tuple[Voice, int]] = {}
    for spoken in mentions.shared(utterances):
        if spoken.turn:
            continue
        voice = Voice(quoted=True)
        if tag := next((tag for tag in spoken.tags if tag.speaker), None):
            assert tag.speaker is not None
            voice.speaker = None if "inanimate" in (tag.speaker.animacy or ()) else tag.speaker
            heard = hearer(mentions, tag)
            voice.hearer = heard if heard and not heard.reflexive else None
        voice.actor = None if voice.speaker else _actor(spoken)
        if (before := last.get(spoken.within)) and spoken.start - before[1] < _DIALOGUE_GAP:
            voice.answers = before[0]
        last[spoken.within] = voice, spoken.end
        for start, end in spoken.pieces:
            found[start:end] = [voice] * (end - start)
    return found


def _actor(spoken: Spoken) -> Mention | None:
    """The subject of the narrated sentence that leads into a quotation, in one paragraph."""
    document, start = spoken.peers.document, spoken.start
    leads_in = document.words[start - 1] in ",:" or len(document.paragraph_starts) > 1
    if start <= paragraph_of(document, start)[0] or not leads_in:
        return None
    first = max(document.sentences[document.sentence_of[start - 1]][0], spoken.room[0])
    narrated = map(spoken.peers.by_head.get, range(first, start))
    subjects = (m for m in narrated if m and m.role == "subject" and m.likely_type == "person")
    return next(subjects, None)
