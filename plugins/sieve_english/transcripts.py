"""The turns of a transcript, as a file gives them or as labels show them."""

import re
from collections import Counter
from itertools import pairwise

from sieve.plugin import LABEL, Annotated, Mentions, Turn

_NUMBERED = re.compile(r"^((?:speaker|spk)[ _-]?\d{1,3}):[^\S\r\n]+(?=\S)", re.MULTILINE | re.I)
_RARE = 20
"""With labels on fewer paragraphs than one in this many, a text only cites a play."""


def _labelled(document: Annotated) -> list[Turn]:
    """The turns of a text in which most paragraphs start with "Name:", or names recur so."""
    text, starts = document.text, document.paragraph_starts
    labels = list(_NUMBERED.finditer(text))
    if len(labels) < 2:
        labels = list(filter(None, (LABEL.match(text, document.tokens[n][0]) for n in starts)))
    counts = Counter(label[1] for label in labels)
    recurring = sum(count > 1 for count in counts.values())
    if len(counts) < 2 or (2 * len(labels) <= len(starts) and recurring < 2):
        return []
    if _RARE * len(labels) < len(starts):
        return []
    ends = [label.start() for label in labels[1:]] + [len(text)]
    return [Turn(label.start(), end, label[1]) for label, end in zip(labels, ends, strict=True)]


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
