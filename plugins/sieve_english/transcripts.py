"""The turns of a transcript, as a file gives them or as labels show them."""

import re
from collections import Counter
from itertools import pairwise

from sieve.plugin import LABEL, Annotated, Mentions, Turn
from sieve_english.lexicon import words

_PLAIN = re.compile(
    r"^((?:speaker|spk|s)[ _-]?\d{1,3}|user|assistant|human|bot|agent|caller|customer)"
    r":[^\S\r\n]+(?=\S)",
    re.MULTILINE | re.IGNORECASE,
)
"""Labels that need neither a capital nor a paragraph of their own."""
_ROLES = words(
    """speaker spk s participant p person voice agent caller customer client user human assistant
    ai bot chatbot system model operator support rep representative advisor adviser interviewer
    interviewee respondent host guest moderator doctor nurse patient therapist teacher student
    tutor witness narrator man woman unknown q a question answer"""
)
_NUMBERING = re.compile(r"[ #-]*\d+$| [a-z]$")
_RARE = 20
"""With labels on fewer paragraphs than one in this many, a text only cites a play."""


def _labelled(document: Annotated) -> list[Turn]:
    """The turns of a text in which most paragraphs start with "Name:", or names recur so."""
    text, starts = document.text, document.paragraph_starts
    named = filter(None, (LABEL.match(text, document.characters(n)[0]) for n in starts))
    found = {label.start(): label for label in (*named, *_PLAIN.finditer(text))}
    labels = [found[start] for start in sorted(found)]
    counts = Counter(label[1] for label in labels)
    recurring = sum(count > 1 for count in counts.values())
    if len(counts) < 2 or (2 * len(labels) <= len(starts) and recurring < 2):
        return []
    if _RARE * len(labels) < len(starts):
        return []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [Turn(label.start(), end, label[1]) for label, end in zip(labels, ends, strict=True)]


def is_role(label: str) -> bool:
    """Whether a label in lower case is no name, but a role or a number: "agent", "speaker 2"."""
    role = _NUMBERING.sub("", label).strip()
    return len(role) < 2 or role.split()[-1] in _ROLES


def new_turn(document: Annotated) -> int | None:
    """In a conversation, the character at which the last turn starts: empty turns precede it."""
    before = document.turns[-2:-1]
    return before[0].start if before and before[0].start == before[0].end else None


def turns(mentions: Mentions) -> list[Turn]:
    """A turn with no addressee is said to the other of two speakers, or to the one before."""
    given = mentions.document.turns or _labelled(mentions.document)
    speakers = list(dict.fromkeys(turn.speaker for turn in given))
    previous: str | None = None
    found = []
    for turn, following in pairwise([*given, None]):
        assert turn is not None
        other = previous if previous != turn.speaker else None
        if len(speakers) == 2:
            other = speakers[speakers[0] == turn.speaker]
        found.append(turn._replace(addressee=turn.addressee or other))
        if following and following.speaker != turn.speaker:
            previous = turn.speaker
    return found
