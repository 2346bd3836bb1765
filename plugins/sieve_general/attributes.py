"""Attributes of a mention's words and place, and of what the annotator thinks of it."""

from bisect import bisect_right

from sieve.plugin import Functions, Mention, plain, rare_as, values

_AROUND = 30


def _tag(mention: Mention, token: int) -> str:
    tags = mention.document.tags
    return tags[token] if 0 <= token < len(tags) else "edge"


def _word(mention: Mention, token: int) -> str:
    words = mention.document.lower
    return words[token] if 0 <= token < len(words) else "<edge>"


@rare_as("head_tag")
def head_word(mention: Mention) -> str:
    """The head, in lower case."""
    return mention.document.lower[mention.head]


def head_tag(mention: Mention) -> str:
    """The head's tag."""
    return _tag(mention, mention.head)


@rare_as("first_tag")
def first_word(mention: Mention) -> str:
    """The first word, in lower case."""
    return mention.document.lower[mention.start]


def first_tag(mention: Mention) -> str:
    """The first word's tag."""
    return _tag(mention, mention.start)


@rare_as("last_tag")
def last_word(mention: Mention) -> str:
    """The last word, in lower case."""
    return mention.document.lower[mention.end - 1]


def last_tag(mention: Mention) -> str:
    """The last word's tag."""
    return _tag(mention, mention.end - 1)


@rare_as("previous_tag")
def previous_word(mention: Mention) -> str:
    """The word before the mention, in lower case."""
    return _word(mention, mention.start - 1)


def previous_tag(mention: Mention) -> str:
    """The tag of the word before the mention."""
    return _tag(mention, mention.start - 1)


@rare_as("next_tag")
def next_word(mention: Mention) -> str:
    """The word after the mention, in lower case."""
    return _word(mention, mention.end)


def next_tag(mention: Mention) -> str:
    """The tag of the word after the mention."""
    return _tag(mention, mention.end)


def _passage(mention: Mention, start: int, end: int) -> str:
    document = mention.document
    text = document.text[slice(*document.character_span((start, end)))] if start < end else ""
    return " ".join(map(plain, text.split()))


def text_before(mention: Mention) -> str:
    """The text of the 30 words before it, with single spaces and straight quotation marks."""
    return _passage(mention, max(mention.start - _AROUND, 0), mention.start)


def text_after(mention: Mention) -> str:
    """The text of the 30 words after it, with single spaces and straight quotation marks."""
    return _passage(mention, mention.end, min(mention.end + _AROUND, len(mention.document.words)))


def length(mention: Mention) -> int:
    """The number of words; 10 for ten or more."""
    return min(mention.end - mention.start, 10)


def words(mention: Mention) -> tuple[str, ...]:
    """Every word, in lower case."""
    return tuple(mention.document.lower[mention.start : mention.end])


def confident(mention: Mention) -> bool:
    """Whether the annotator thinks it more likely a mention than not."""
    return mention.label("confidence", 1.0) >= 0.5


def confidence(mention: Mention) -> int:
    """The annotator's belief that this is a mention, from 0 to 4."""
    return min(int(mention.label("confidence", 1.0) * 5), 4)


@values("never", "unlikely", "maybe", "likely", "surely")
def chained(mention: Mention) -> str:
    """How likely the annotator finds it, from the mention's context, that it is in any chain."""
    chance = mention.label("chained", 1.0)
    if chance >= 0.5:
        return "surely" if chance >= 0.85 else "likely"
    return "maybe" if chance >= 0.2 else "unlikely" if chance >= 0.04 else "never"


def paragraph(mention: Mention) -> int:
    """The number of its paragraph."""
    return bisect_right(mention.document.paragraph_starts, mention.start)


ATTRIBUTES: Functions = [
    head_word, head_tag, first_word, first_tag, last_word, last_tag, previous_word, previous_tag,
    next_word, next_tag, text_before, text_after, length, words, confident, confidence, chained,
    paragraph,
]  # fmt: skip
