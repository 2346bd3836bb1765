"""Speech tags: the "said Ada" before, after or in the middle of a quotation."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from sieve.plugin import Annotated, Mention, Mentions, Span
from sieve_english import lexicon
from sieve_english.lexicon import words
from sieve_english.syntax import dependents, subject_of

GOING_ON = words(
    """continued continues continuing added adds adding pursued resumed went proceeded persisted
    repeated concluded"""
)
ANSWERING = words(
    """replied replies answered answers returned rejoined responded retorted agreed assented
    echoed admitted protested objected"""
)
BREAKING_IN = words("interrupted interposed interjected broke put chimed struck cut")
ASKING = words("asked asks inquired enquired demanded queried questioned")
THINKING = words("thought thinks reflected mused wondered")
SAYING = (lexicon.SPEECH_VERBS | GOING_ON | ANSWERING | ASKING | THINKING) | words(
    """interjected groaned moaned sobbed roared breathed faltered ejaculated grumbled shrieked
    bellowed hissed snarled drawled mumbled stuttered wailed panted chuckled spoke speaks speaking
    asserted confessed begged entreated implored commanded ordered advised assured reminded
    informed ventured hazarded corrected expostulated remonstrated exclaiming crying whispering
    murmuring muttering observing remarking replying answering shouting repeating addressed
    claimed claims tweeted testified acknowledged stressed"""
)
STOPS = words(". ! ? ;")
DASHES = words("- -- --- ---- — – ―")
_FINITE = ("VBD", "VBZ", "VBP")
_REACH = 12
"""Tokens between a quotation and the verb of the tag after it."""
_LEAD = 60
"""Tokens between the verb of a tag and the quotation after it."""


class Tag(NamedTuple):
    """`place` is `after`, `before`, or `above` for the end of the paragraph before."""

    speaker: Mention | None
    verb: int
    place: str


def _speaks(mention: Mention | None) -> bool:
    """In "said my brother's wife", the brother doesn't."""
    if mention is None or mention.last_tag in ("POS", "PRP$"):
        return False
    return mention.next_tag != "POS" and mention.next_word != "s"


def _first(mentions: Mentions, tokens: Iterable[int | None], room: Span) -> Mention | None:
    inside = (n for n in tokens if n is not None and room[0] <= n < room[1])
    return next(filter(_speaks, map(mentions.by_head.get, inside)), None)


def _subject(mentions: Mentions, verb: int, room: Span) -> Mention | None:
    """By the parse, through "who" and participles; or else by the order of the words."""
    document = mentions.document
    heads, token = document.heads, verb
    for _ in range(4 if heads else 0):
        subject = subject_of(document, token)
        if found := _first(mentions, [subject], room):
            return found
        token = heads[token] if heads else -1
        if token < 0 or (subject is not None and document.lower[subject] != "who"):
            break
        if subject is not None:
            return _first(mentions, [token], room)
    return _first(mentions, range(verb - 1, verb - 4, -1), room)


def last_word(document: Annotated, piece: Span) -> str:
    """The last token of a quotation, marks aside."""
    last = (document.words[n] for n in range(piece[1] - 1, piece[0] - 1, -1))
    return next((word for word in last if word not in "\"'»_*"), "")


def tag_after(mentions: Mentions, piece: Span, limit: int) -> Tag | None:
    """The tag in the narration that follows a quotation, up to the token `limit`."""
    document = mentions.document
    lower, tags, start = document.lower, document.tags, piece[1]
    while start < limit and (lower[start] in DASHES or lower[start] in ",("):
        start += 1
    if start >= limit:
        return None
    ending = last_word(document, piece)
    runs_on = document.words[start].islower() or ending == "," or lower[piece[1]] == ","
    for verb in range(start, min(start + _REACH, limit)):
        abbreviated = lower[verb - 1] in lexicon.TITLES or len(lower[verb - 1]) == 1
        if lower[verb] in STOPS and not (lower[verb] == "." and abbreviated):
            break
        saying = lower[verb] in SAYING and not lower[verb].endswith("ing")
        if not (saying or tags[verb] in _FINITE or verb == start and lower[verb].endswith("ed")):
            continue
        if not runs_on and (ending == "." or not saying):
            break
        room = start, limit
        if not any(n in mentions.by_head for n in range(start, verb)):
            if tags[start] == "CC":
                return None
            later = range(verb + 1, verb + 8)
            return Tag(_first(mentions, later, room), verb, "after")
        before = range(start, verb)
        return Tag(
            _first(mentions, [subject_of(document, verb), *before], (start, verb)), verb, "after"
        )
    return None


def tag_before(mentions: Mentions, start: int, limit: int, place: str = "before") -> Tag | None:
    """The tag that leads into the token `start`, in narration that begins at `limit`."""
    document = mentions.document
    lower, tags = document.lower, document.tags
    if start <= limit:
        return None
    leads = lower[start - 1] in DASHES or lower[start - 1] in ",:"
    if not leads and not lower[start - 1].isalpha():
        return None
    first = max(document.sentences[document.sentence_of[start - 1]][0], limit)
    back = range(start - 1, max(first, start - (_LEAD if leads else 6)) - 1, -1)
    tests: list[Callable[[int], bool]] = [lambda n: lower[n] in SAYING and tags[n][0] == "V"]
    if leads:
        tests.append(lambda n: tags[n] in _FINITE and _is_main(document, n))
    for test in tests:
        if (verb := next(filter(test, back), None)) is not None:
            inverted = range(verb + 1, verb + 4) if verb == first else ()
            room = limit, start
            speaker = _first(mentions, inverted, room) or _subject(mentions, verb, room)
            return Tag(speaker, verb, place)
    return None


def _is_main(document: Annotated, verb: int) -> bool:
    return not document.deps or document.deps[verb] in ("root", "conj", "parataxis")


def hearer(mentions: Mentions, tag: Tag) -> Mention | None:
    """The person whom the speaker is said to tell or ask."""
    document = mentions.document
    for token in dependents(document, tag.verb, ("obj", "iobj", "obl")):
        if '"' in document.words[min(token, tag.verb) : max(token, tag.verb)]:
            continue
        marks = [document.lower[n] for n in dependents(document, token, ("case",))]
        other = mentions.by_head.get(token)
        told = other is not tag.speaker and marks in ([], ["to"], ["of"])
        if other and told and other.likely_type == "person":
            return other
    return None
