"""Work out who speaks each stretch of a text, and to whom."""

from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from sieve.plugin import LABEL, Annotated, Mention, Mentions, Turn
from sieve_english import lexicon
from sieve_english.quotes import quotation_numbers
from sieve_english.syntax import dependents, governor, subject_of

_FINITE = ("VBD", "VBZ", "MD")
_TAG_REACH = 8
"""Tokens between a quotation and its "said"."""
_DIALOGUE_GAP = 60
"""Tokens of narration after which a quotation no longer answers the one before."""


@dataclass(eq=False)
class Voice:
    """One speaker in one turn or quotation, or the narrator."""

    name: str | None = None
    addressee: str | None = None
    """Names are known for turns, and mentions for quotations."""
    speaker: Mention | None = None
    actor: Mention | None = None
    """Whoever acts just before a quotation that has no "said"."""
    quoted: bool = False
    answers: "Voice | None" = None

    @property
    def hearer(self) -> Mention | None:
        """The person whom the speaker is said to tell or ask."""
        speaker = self.speaker
        if not speaker or (verb := governor(speaker)) < 0:
            return None
        document = speaker.document
        for token in dependents(document, verb, ("obj", "iobj", "obl")):
            marks = [document.lower[n] for n in dependents(document, token, ("case",))]
            other = speaker.peers.by_head.get(token)
            if other and other is not speaker and marks in ([], ["to"]) and not other.quoted:
                return other if other.likely_type == "person" and not other.reflexive else None
        return None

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
    turns = document.turns or _transcript(document)
    previous: str | None = None
    speakers = list(dict.fromkeys(turn.speaker for turn in turns))
    for turn, following in pairwise([*turns, None]):
        assert turn is not None
        other = previous if previous != turn.speaker else None
        if len(speakers) == 2:
            other = speakers[speakers[0] == turn.speaker]
        start, end = document.token_span((turn.start, turn.end))
        found[start:end] = [Voice(turn.speaker, turn.addressee or other)] * (end - start)
        if following and following.speaker != turn.speaker:
            previous = turn.speaker
    _quotations(mentions, found)
    return found


def _transcript(document: Annotated) -> list[Turn]:
    """The turns of a text in which most paragraphs start with "Name:", or names recur so."""
    text, tokens = document.text, document.tokens
    starts = document.paragraph_starts
    labels = list(filter(None, (LABEL.match(text, tokens[token][0]) for token in starts)))
    counts = Counter(label[1] for label in labels)
    recurring = sum(count > 1 for count in counts.values())
    if len(counts) < 2 or (2 * len(labels) <= len(starts) and recurring < 2):
        return []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [Turn(label.start(), end, label[1]) for label, end in zip(labels, ends, strict=True)]


def _quotations(mentions: Mentions, found: list[Voice]) -> None:
    document = mentions.document
    words, tokens, paragraphs = document.words, document.tokens, document.paragraph_starts
    if '"' not in words and "'" not in words:
        return
    spaced = [True, *(after[0] > before[1] for before, after in pairwise(tokens))]
    numbers = quotation_numbers(words, spaced, set(paragraphs))
    start, last_end, last, tagged_after = 0, 0, None, False
    for number, run in groupby(numbers):
        end = start + len(list(run))
        if number and _is_speech(document, start, end):
            after = _tag_after(mentions, numbers, end)
            speaker = after or _tag_before(mentions, numbers, start)
            new_paragraph = bisect_right(paragraphs, start) > bisect_right(paragraphs, last_end - 1)
            unclosed = start == last_end and words[last_end - 1] not in "\"'"
            close = document.sentence_of[start] - document.sentence_of[last_end - 1] < 3
            resumed = tagged_after and close and not new_paragraph
            if last and (unclosed or resumed and (not speaker or speaker is last.speaker)):
                last.speaker = last.speaker or speaker
            else:
                near = last if start - last_end < _DIALOGUE_GAP else None
                paragraph = paragraphs[bisect_right(paragraphs, start) - 1]
                actor = None if speaker else _actor(mentions, numbers, start, paragraph)
                last = Voice(speaker=speaker, actor=actor, quoted=True, answers=near)
            found[start:end] = [last] * (end - start)
            last_end, tagged_after = end, bool(after)
        start = end


def _is_speech(document: Annotated, start: int, end: int) -> bool:
    """Titles and scare quotes are short, and end without punctuation."""
    return end - start > 6 or any(
        not word.isalnum() for word in document.words[start + 1 : end - 1]
    )


def _tag_after(mentions: Mentions, numbers: list[int], end: int) -> Mention | None:
    words = mentions.document.lower
    if words[end - 2] == ".":
        return None
    # After a comma, any verb can stand for "said": '"No," she sighed.'
    tags, runs_on = mentions.document.tags, words[end - 2] == ","
    for token in range(end, min(end + _TAG_REACH, len(words))):
        if numbers[token] or words[token] in ".!?;":
            break
        if words[token] in lexicon.SPEECH_VERBS or (runs_on and tags[token] in _FINITE):
            return _sayer(mentions, numbers, token)
    return None


def _tag_before(mentions: Mentions, numbers: list[int], start: int) -> Mention | None:
    words = mentions.document.lower
    for token in range(start - 1, max(start - _TAG_REACH, 0) - 1, -1):
        if numbers[token] or words[token] in ".!?;":
            break
        if words[token] in lexicon.SPEECH_VERBS:
            return _sayer(mentions, numbers, token)
    return None


def _actor(mentions: Mentions, numbers: list[int], start: int, paragraph: int) -> Mention | None:
    """The subject of the narrated sentence that leads into a quotation, in one paragraph."""
    document = mentions.document
    first = document.sentences[document.sentence_of[start - 1]][0]
    leads_in = document.words[start - 1] in ",:" or len(document.paragraph_starts) > 1
    if start <= paragraph or not leads_in:
        return None
    narrated = (mentions.by_head.get(n) for n in range(first, start) if not numbers[n])
    subjects = (m for m in narrated if m and m.role == "subject" and m.likely_type == "person")
    return next(subjects, None)


def _sayer(mentions: Mentions, numbers: list[int], verb: int) -> Mention | None:
    inverted = verb > 0 and bool(numbers[verb - 1] or numbers[verb - 2] and verb > 1)
    inverted = inverted and verb - 1 not in mentions.by_head
    nearby = range(verb + 1, verb + 5) if inverted else range(verb - 1, verb - 3, -1)
    for token in (subject_of(mentions.document, verb), *nearby):
        mention = mentions.by_head.get(-1 if token is None else token)
        if mention and not numbers[mention.head] and mention.role != "possessor":
            return mention if "inanimate" not in (mention.animacy or ()) else None
    return None
