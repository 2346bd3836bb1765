"""Find direct speech, join its pieces into utterances, and those into conversations."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from sieve.plugin import Annotated, Mention, Mentions, Outline, Span, Turn, Utterance
from sieve_english import marks
from sieve_english.chapters import book, paragraphs
from sieve_english.lexicon import PRONOUNS, words
from sieve_english.speech_tags import DASHES, SAYING, STOPS, Tag, last_word, tag_after, tag_before
from sieve_english.transcripts import turns

_DASHED = re.compile(r"(?:[—―–]|--) ?[^\W\d_a-z].*[.!?…:]$", re.DOTALL)
_NAMING = words(
    "called named titled entitled word words phrase term marked labelled labeled headed dubbed"
)
_BEFORE_TAG = DASHES | words(", ! ?")
_SILENCE = 500
"""Tokens of narration that end a conversation."""
_LONGEST_TAG = 45


@dataclass(eq=False)
class Spoken(Utterance):
    """An utterance with what English shows of it."""

    tags: list[Tag] = field(default_factory=list, repr=False)
    turn: Turn | None = None
    """In a transcript."""
    room: Span = (0, 0)
    """The tokens from the end of the speech before it to the start of the speech after it."""


def paragraph_of(document: Annotated, token: int) -> Span:
    """The tokens of the paragraph that holds a token."""
    starts = document.paragraph_starts
    place = bisect_right(starts, token)
    return starts[place - 1], starts[place] if place < len(starts) else len(document.words)


def _is_speech(document: Annotated, piece: Span, tagged: bool) -> bool:
    """Titles and scare quotes are phrases within someone else's sentence."""
    start, end = piece
    lower, tags = document.lower, document.tags
    before = lower[start - 1] if start > paragraph_of(document, start)[0] else "."
    inside = range(start + 1, end - 1)
    named = before in _NAMING and last_word(document, piece) not in "!?"
    if named or not any(lower[n][:1].isalnum() for n in range(start, end)):
        return False
    stopped = not last_word(document, piece)[-1:].isalnum()
    clause = any(tags[n] in ("VBD", "VBZ", "VBP", "MD") for n in inside)
    if not before[-1].isalnum():
        alone = end == paragraph_of(document, start)[1]
        return stopped or tagged or clause or alone
    personal = any(lower[n] in PRONOUNS and PRONOUNS[lower[n]].person < 3 for n in inside)
    titled = all(document.words[n][0].isupper() for n in inside if len(lower[n]) > 3)
    if titled and before not in SAYING and last_word(document, piece) not in "!?":
        return False
    return personal or tagged or (clause and len(inside) > 4) or last_word(document, piece) in "!?"


def _dashed(mentions: Mentions, spans: list[Span]) -> Iterator[Spoken]:
    """Speech that a dash opens runs to a tag, and goes on after the tag or after a second dash."""
    document = mentions.document
    lower = document.lower
    opened = [span for span in spans if _DASHED.match(document.text, *span)]
    for start, end in map(document.token_span, opened if len(opened) > 1 else ()):
        cuts = (n for n in range(start + 2, end - 1) if lower[n - 1] in _BEFORE_TAG)
        tags = ((cut, tag_after(mentions, (start, cut), end)) for cut in cuts)
        bare = ((cut, tag) for cut, tag in tags if tag and _is_bare_tag(document, tag, cut))
        cut, tag = next(bare, (end, None))
        spoken = Spoken(mentions, [(start, cut - (cut < end and lower[cut - 1] in DASHES))])
        if tag and tag.speaker:
            spoken.tags.append(tag)
            rest = range(max(tag.verb, tag.speaker.end), end)
            resumed = next((n + 1 for n in rest if lower[n] in STOPS or lower[n] in DASHES), end)
            if any(word.isalpha() for word in lower[resumed:end]):
                spoken.pieces.append((resumed, end))
        yield spoken


def _is_bare_tag(document: Annotated, tag: Tag, start: int) -> bool:
    """With no marks to go by, only a verb of saying next to its subject will do."""
    speaker, lower = tag.speaker, document.lower
    if not speaker or lower[tag.verb] not in SAYING or speaker.paradigm in ("you", "it"):
        return False
    end = max(speaker.end, tag.verb + 1)
    adjacent = min(speaker.start, tag.verb) == start and end - start <= speaker.length + 1
    after = document.tags[end : end + 1]
    return adjacent and after in ([], ["."], [","], [":"], ["RB"], ["TO"], ["IN"], ["HYPH"])


def _level(
    mentions: Mentions, found: list[marks.Marked], room: Span, within: Spoken | None
) -> Iterator[Spoken]:
    """The utterances among quotations that stand side by side, and those within them."""
    document = mentions.document
    pieces = [document.token_span((each.start, each.end)) for each in found]
    starts = [*(start for start, _ in pieces[1:]), room[1]]
    last: Spoken | None = None
    floor, was_tagged = room[0], False
    for each, piece, ceiling in zip(found, pieces, starts, strict=False):
        if piece[0] < floor or piece[0] >= piece[1]:
            continue
        first = paragraph_of(document, piece[0])[0]
        after = tag_after(mentions, piece, min(ceiling, paragraph_of(document, piece[1] - 1)[1]))
        gap = document.lower[floor : piece[0]] if piece[0] - floor < _LONGEST_TAG else None
        broken = was_tagged and floor > first and gap is not None and _is_one_tag(gap)
        before = None if broken else tag_before(mentions, piece[0], max(floor, first))
        if first == piece[0] > floor and not document.lower[first - 1].isalnum():
            before = tag_before(mentions, first, floor, "above")
        tags = [tag for tag in (after, before) if tag]
        said = any(document.lower[tag.verb] in SAYING for tag in tags)
        goes_on = last is not None and each.resumes and floor == piece[0]
        if not (
            goes_on
            or (broken and gap and not gap[-1].isalnum())
            or _is_speech(document, piece, said)
        ):
            continue
        if last and (
            goes_on or (broken and not (after and after.speaker and gap and gap[-1] in STOPS))
        ):
            last.pieces.append(piece)
            last.tags += tags
        else:
            last = Spoken(mentions, [piece], within, tags=tags)
            yield last
        inside = piece[0] + 1, piece[1] - each.closed
        yield from _level(mentions, each.inner, inside, last)
        floor, was_tagged = piece[1], after is not None


def _is_one_tag(gap: list[str]) -> bool:
    """Whether the narration between two pieces is no more than a sentence."""
    stops = [n for n, word in enumerate(gap[:-1]) if word in ".!?"]
    return all(gap[n - 1] in ("mr", "mrs", "dr", "st") or len(gap[n - 1]) == 1 for n in stops)


def _turns(mentions: Mentions) -> Iterator[Spoken]:
    """Without the labels."""
    document = mentions.document
    for turn in mentions.shared(turns):
        label = 0 if document.turns else len(turn.speaker) + 1
        start, end = document.token_span((turn.start + label, turn.end))
        if start < end:
            yield Spoken(mentions, [(start, end)], labelled=True, turn=turn)


def _find(mentions: Mentions) -> list[Spoken]:
    document, parts = mentions.document, mentions.shared(book)
    story = [span for span in paragraphs(document) if not parts.in_paratext(span[0])]
    marked = marks.quoted(document.text, story)
    hosts = list(_turns(mentions)) or list(_dashed(mentions, story))
    starts = [host.start for host in hosts]
    groups: dict[Spoken | None, list[marks.Marked]] = {}
    for each in marked:
        token = document.token_span((each.start, each.end))[0]
        place = bisect_right(starts, token) - 1
        host = hosts[place] if place >= 0 and token < hosts[place].end else None
        groups.setdefault(host, []).append(each)
    found = list(hosts)
    for host, group in groups.items():
        room = (host.start, host.end) if host else (0, len(document.words))
        found += _level(mentions, group, room, host)
    return sorted(found, key=lambda spoken: (spoken.start, -spoken.end))


def utterances(mentions: Mentions) -> list[Spoken]:
    """Every utterance, with its mentions and its neighbours."""
    document, found = mentions.document, _find(mentions)
    owner: dict[int, Spoken] = {}
    starts = [mention.start for mention in mentions]
    for spoken in found:
        for start, end in spoken.pieces:
            inside = range(bisect_left(starts, start), bisect_left(starts, end))
            owner.update((n, spoken) for n in inside if mentions[n].head < end)
    for index in sorted(owner):
        owner[index].mentions.append(mentions[index])
    chapters = [document.token_span(chapter[:2])[0] for chapter in mentions.shared(book).chapters]
    outer = [spoken for spoken in found if not spoken.within]
    for spoken in found:
        spoken.room = (spoken.start, spoken.end) if spoken.within else (0, len(document.words))
    for first, second in pairwise(outer):
        first.room, second.room = (first.room[0], second.start), (first.end, second.room[1])
        together = bisect_right(chapters, first.start) == bisect_right(chapters, second.start)
        if together and second.start - first.end < _SILENCE:
            first.following, second.previous = second, first
    return found


def tagged_by(mentions: Mentions) -> dict[Mention, Spoken]:
    """The subjects of speech tags, with their utterances."""
    found = mentions.shared(utterances)
    return {tag.speaker: spoken for spoken in found for tag in spoken.tags if tag.speaker}


def _holders(mentions: Mentions) -> dict[Mention, Spoken]:
    return {m: spoken for spoken in mentions.shared(utterances) for m in spoken.mentions}


def utterance(mention: Mention) -> Spoken | None:
    """The innermost speech in which a mention stands."""
    return mention.peers.shared(_holders).get(mention)


def outline(mentions: Mentions) -> Outline:
    """Chapters by their headings; speech by quotation marks, dashes and a transcript's labels."""
    return Outline(mentions.shared(book).chapters, list(mentions.shared(utterances)))
