"""Cues to a speaker in the narration around an utterance, and in how the turn changes."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from sieve.plugin import Cue, Functions, Mention, Mentions, Span
from sieve_english import speech_tags
from sieve_english.lexicon import words
from sieve_english.speech_tags import SAYING, last_word
from sieve_english.syntax import dependents, governor
from sieve_english.utterances import Spoken, paragraph_of, utterances

Cues = Iterator[Cue]
_SILENT = words(
    """silent silence nothing listened listening heard nodded waited shook stared winced flushed
    blushed coloured colored started"""
)
_VOICED = SAYING | words(
    """voice tone words speak talk talked talking answer reply question remark exclamation speech
    cry interrupted paused stopped hesitated"""
)
_TOWARD = words("to at toward towards upon on")
_REPLIES = words("yes no oh well why ah certainly indeed nay not but and because so then what")
_RUN_TOGETHER = 700
_FURTHEST = 120
"""Tokens of narration, on each side of an utterance, whose mentions are cues."""


def _breaks(mentions: Mentions) -> list[int]:
    """Where paragraphs start; and in a text that has lost its breaks, where they likely did."""
    document = mentions.document
    found = {*document.paragraph_starts, len(document.words)}
    for spoken in mentions.shared(utterances):
        first, last = paragraph_of(document, spoken.start)
        if not spoken.within and last - first > _RUN_TOGETHER:
            opening, closing = (document.sentence_of[n] for n in (spoken.start, spoken.end - 1))
            found.add(max(document.sentences[opening][0], spoken.room[0]))
            found.add(
                min(document.sentences[closing][1], spoken.room[1]) if spoken.tags else spoken.end
            )
    return sorted(found)


def _paragraph(mentions: Mentions, token: int) -> Span:
    breaks = mentions.shared(_breaks)
    place = bisect_right(breaks, token)
    return breaks[place - 1], breaks[place]


def _starts(mentions: Mentions) -> list[int]:
    return [mention.start for mention in mentions]


def _people(mentions: Mentions, tokens: Span) -> list[Mention]:
    first, last = (bisect_left(mentions.shared(_starts), edge) for edge in tokens)
    return [mention for mention in mentions[first:last] if mention.can_speak]


def _part(mention: Mention) -> str:
    """What it does in its sentence."""
    document = mention.document
    if mention.role == "subject":
        verb = governor(mention)
        main = verb < 0 or document.deps[verb] in ("root", "parataxis", "conj")
        return "subject" if main else "lower subject"
    if mention.role == "oblique":
        marks = dependents(document, mention.head, ("case",))
        return "object" if marks and document.lower[marks[0]] in _TOWARD else "other"
    return mention.role if mention.role in ("object", "possessor") else "other"


def _narration(mentions: Mentions, tokens: Span, place: str, backwards: bool) -> Cues:
    """The people of a stretch of narration, by how near to the speech their sentence is."""
    document = mentions.document
    if tokens[0] >= tokens[1]:
        return
    nearest = document.sentence_of[tokens[1] - 1 if backwards else tokens[0]]
    people = _people(mentions, tokens)
    subjects = [mention for mention in people if _part(mention) == "subject"]
    for mention in subjects[-1:] if backwards else subjects[:1]:
        yield f"{place}, nearest subject", mention
    for mention in subjects[:1] if backwards else subjects[-1:]:
        yield f"{place}, furthest subject", mention
    for mention in people:
        near = mention.sentence == nearest
        yield f"{place}, {'next' if near else 'other'} sentence, {_part(mention)}", mention
        if near and mention.role in ("subject", "possessor") and (verb := governor(mention)) >= 0:
            about = {document.lower[n] for n in (verb, *document.children[verb])}
            if not about.isdisjoint(_SILENT):
                yield f"{place}, reacts", mention
            elif not about.isdisjoint(_VOICED):
                yield f"{place}, voice", mention


def narration_before(spoken: Spoken) -> Cues:
    """The people in the narration that leads up to it."""
    mentions, start = spoken.peers, spoken.start
    floor = max(spoken.room[0], start - _FURTHEST)
    paragraph = max(_paragraph(mentions, start)[0], floor)
    yield from _narration(mentions, (paragraph, start), "same paragraph", True)
    if paragraph > floor:
        above = _paragraph(mentions, paragraph - 1)[0]
        place = "after speech above" if above < spoken.room[0] else "paragraph above"
        place += "" if paragraph == start else " its own"
        yield from _narration(mentions, (max(above, floor), paragraph), place, True)


def narration_after(spoken: Spoken) -> Cues:
    """The people in the narration between its pieces, and after it."""
    mentions, end = spoken.peers, spoken.end
    ceiling = min(spoken.room[1], end + _FURTHEST)
    paragraph = min(_paragraph(mentions, end - 1)[1], ceiling)
    place = "with the tag" if spoken.tags else "same paragraph"
    yield from _narration(mentions, (end, paragraph), place, False)
    if len(spoken.pieces) > 1:
        yield from _narration(mentions, (spoken.pieces[0][1], spoken.pieces[1][0]), "within", False)
    if paragraph < ceiling:
        below = _paragraph(mentions, paragraph)[1]
        place = "before speech below" if below > spoken.room[1] else "paragraph below"
        yield from _narration(mentions, (paragraph, min(below, ceiling)), place, False)


def _gap(spoken: Spoken, previous: Spoken) -> str:
    first, last = (
        _paragraph(spoken.peers, spoken.start)[0],
        _paragraph(spoken.peers, previous.end - 1)[1],
    )
    if first < previous.end:
        return "side by side" if spoken.start == previous.end else "same paragraph"
    if first == last:
        return "next paragraph" if first == spoken.start else "next paragraph, after narration"
    between = first - last
    return f"{'short' if between < 30 else 'middling' if between < 120 else 'long'} narration"


def change_of_turn(spoken: Spoken) -> Cues:
    """What lies between it and the utterance before, and how that ends and this begins."""
    previous, document = spoken.previous, spoken.peers.document
    if not isinstance(previous, Spoken):
        return
    gap, lower = _gap(spoken, previous), document.lower
    close = (
        "same paragraph" if gap[:4] in ("side", "same") else "near" if gap[:4] == "next" else "far"
    )
    ending = last_word(document, previous.pieces[-1])
    ending = ending if ending in ".?!," else "a break"
    own, last = ({lower[tag.verb] for tag in each.tags} for each in (spoken, previous))
    labels = [
        gap,
        f"{close}, after {ending}",
        f"{close}, {'tagged' if own else 'untagged'} after {'tagged' if last else 'untagged'}",
    ]
    if any(tag.speaker and tag.speaker.stage_name for tag in spoken.tags):
        labels.append(f"{close}, named")
    for name in ("GOING_ON", "ANSWERING", "BREAKING_IN", "ASKING", "THINKING"):
        if not own.isdisjoint(getattr(speech_tags, name)):
            labels.append(name.lower().replace("_", " "))
    if not last.isdisjoint(speech_tags.THINKING):
        labels.append("after a thought")
    if (opening := lower[min(spoken.start + 1, spoken.end - 1)]) in _REPLIES:
        labels.append(f"opens with {opening}")
    if document.words[min(spoken.start + 1, spoken.end - 1)].islower():
        labels.append("opens in lower case")
    if previous.pieces[-1][1] == spoken.start and lower[previous.end - 1] not in "\"'»":
        labels.append("left open")
    if gap == "next paragraph" and _paragraph(spoken.peers, spoken.start)[0] - previous.end > 15:
        labels.append("narration ends the paragraph before")
    between = set(lower[previous.end : spoken.start])
    if close != "near" and spoken.start - previous.end < 60:
        if between & words("silent silence nothing pause paused answer reply nodded"):
            labels.append(f"{close}, no answer")
        elif close == "far" and between & (_VOICED - own - last):
            labels.append("speech is reported between")
    labels += [
        f"{n} calls someone"
        for n, each in (("this", spoken), ("the last", previous))
        if any(m.is_vocative for m in each.mentions)
    ]
    yield from ((label, None) for label in labels)


CUES: Functions = [narration_before, narration_after, change_of_turn]
