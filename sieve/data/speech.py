"""Chapters and direct speech: as a plugin finds them, and as a result lists them."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from sieve.data.document import Span
from sieve.data.mentions import Mention, Mentions


class Chapter(NamedTuple):
    """A stretch of the input that starts with a heading."""

    start: int
    end: int
    title: str


class Quotation(NamedTuple):
    """An unbroken stretch of speech, with its marks."""

    start: int
    end: int
    text: str
    speaker: int | None = None
    """An index into the result's clusters, as `addressee` is."""
    addressee: int | None = None
    rule: str | None = None
    """The pass that found the speaker."""
    confidence: float = 0.0
    """The probability that the speaker is right."""
    continues: bool = False
    """Whether it goes on with an earlier one, after a speech tag or in a new paragraph."""
    within: int | None = None
    """The index of the quotation in which it is quoted."""


@dataclass(eq=False)
class Utterance:
    """What one speaker says at a go, in one or more pieces."""

    peers: Mentions = field(repr=False)
    pieces: list[Span]
    """Token offsets, with the quotation marks."""
    within: Self | None = None
    """The utterance in which this one is quoted."""
    previous: Self | None = field(default=None, repr=False)
    """The one before it in its conversation."""
    following: Self | None = field(default=None, repr=False)
    mentions: list[Mention] = field(default_factory=list, repr=False)
    """Those in its pieces, but not in a quotation within them."""
    labelled: bool = False
    """Whether the text itself says who speaks, as a transcript does. No model then guesses."""

    @property
    def start(self) -> int:
        return self.pieces[0][0]

    @property
    def end(self) -> int:
        return self.pieces[-1][1]

    @property
    def span(self) -> Span:
        """Character offsets, from the first piece to the last."""
        return self.peers.document.character_span((self.start, self.end))


class Outline(NamedTuple):
    """Both in text order."""

    chapters: list[Chapter]
    utterances: list[Utterance]


Cue = tuple[str, Mention | None]
"""A label, and the mention that it points to. Without one, it describes the change of turn."""
