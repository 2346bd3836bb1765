"""Rebuild running text from words, for formats that record no spacing."""

import html
import re
from collections.abc import Sequence
from itertools import groupby

from sieve.plugin import Document, Span, Turn

_ESCAPES = {
    "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}",
    "``": '"', "''": '"', "`": "'", "/.": ".", "/?": "?", "/-": "-",
}  # fmt: skip
_OPENS = {"(", "[", "{", "-LRB-", "-LSB-", "-LCB-", "``", "`", "“", "‘", "$", "£", "€"}
_CLOSES = re.compile(
    r"[.,;:!?%)\]}”’]+|-R[RSC]B-|''|/[.?]|n['’]t|['’](?:s|d|m|ll|re|ve)", re.IGNORECASE
)


def join_words(id: str, sentences: Sequence[Sequence[str]]) -> Document:
    """Join words by spaces, with punctuation, quotation marks and clitics attached."""
    parts: list[str] = []
    tokens: list[Span] = []
    starts: list[int] = []
    position, attach_next, previous = 0, True, ""
    inside = {'"': False, "'": False}
    for sentence in filter(None, sentences):
        starts.append(len(tokens))
        for index, word in enumerate(sentence):
            opens, closes = word in _OPENS, bool(_CLOSES.fullmatch(word))
            if word in inside:
                following = "".join(sentence[index + 1 : index + 2])
                closes = not following or (index > 0 and inside[word])
                if word == "'" and index > 0 and previous[-1:].isalpha():
                    # After a word, it is an apostrophe unless a capital follows: "boys'", "goin'".
                    closes = previous.endswith("s") or not following[:1].isupper()
                opens = inside[word] = not closes
            elif word in ("``", "`"):
                inside[_ESCAPES[word]] = True
            if not (attach_next or closes):
                parts.append(" ")
                position += 1
            shown = _ESCAPES.get(word) or (html.unescape(word) if ";" in word else word) or "_"
            parts.append(shown)
            tokens.append((position, position + len(shown)))
            position += len(shown)
            attach_next, previous = opens, word
    return Document(id, "".join(parts), tokens, starts)


def speaker_turns(
    document: Document, voices: Sequence[tuple[str | None, str | None]]
) -> list[Turn]:
    """The turns, given each token's speaker and addressee; `-` and `_` are no one."""
    turns, start = [], 0
    for (speaker, addressee), run in groupby(voices):
        end = start + len(list(run))
        if speaker and speaker not in ("-", "_"):
            turns.append(Turn(*document.character_span((start, end)), speaker, addressee))
        start = end
    return turns
