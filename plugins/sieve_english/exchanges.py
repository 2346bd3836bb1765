"""Quotations that touch in a paragraph, as "Can you drive?" "Not yet.", are two speakers'."""

from collections.abc import Iterator

from sieve.plugin import Cue, Functions, Mention, Mentions
from sieve_english.speech_tags import hearer
from sieve_english.utterances import Spoken, paragraph_of, utterances

_ARGUMENTS = ("subject", "object", "oblique")


def _runs(mentions: Mentions) -> Iterator[list[Spoken]]:
    run: list[Spoken] = []
    for spoken in mentions.shared(utterances):
        if spoken.within or spoken.turn:
            continue
        opens = paragraph_of(mentions.document, spoken.start)[0] == spoken.start
        if run and (opens or run[-1].end != spoken.start):
            yield run
            run = []
        run.append(spoken)
    yield run


def _on_stage(first: Spoken) -> list[Mention]:
    """The people of the sentence that leads into an exchange, its subject first."""
    document = first.peers.document
    if first.start == paragraph_of(document, first.start)[0]:
        return []
    start = max(document.sentences[document.sentence_of[first.start - 1]][0], first.room[0])
    narrated = filter(None, map(first.peers.by_head.get, range(start, first.start)))
    people = [m for m in narrated if m.role in _ARGUMENTS and m.can_speak and not m.reflexive]
    return people if people and people[0].role == "subject" else []


def _named(side: list[Spoken], others: list[Spoken]) -> Mention | None:
    """Whom one side's tags name, or the other side speaks to."""
    tagged = [tag.speaker for spoken in side for tag in spoken.tags]
    told = [hearer(spoken.peers, tag) for spoken in others for tag in spoken.tags]
    called = [m for spoken in others for m in spoken.mentions if m.is_vocative and m.name]
    return next((m for m in (*tagged, *told, *called) if m and m.paradigm in (None, "i")), None)


def _same(first: Mention, second: Mention | None) -> bool:
    return second is not None and (first.full_name or first.core) == (
        second.full_name or second.core
    )


def _fits(person: Mention, side: list[Spoken]) -> bool:
    tagged = (tag.speaker for spoken in side for tag in spoken.tags if tag.speaker)
    return all(not person.pronouns.isdisjoint(other.pronouns) for other in tagged)


def _exchanges(mentions: Mentions) -> dict[Spoken, tuple[Mention | None, Mention | None]]:
    """Each one's speaker and addressee."""
    found = {}
    for run in (run for run in _runs(mentions) if len(run) > 1):
        sides, stage = (run[::2], run[1::2]), _on_stage(run[0])
        people = [_named(sides[0], sides[1]), _named(sides[1], sides[0])]
        for n, side in enumerate(sides):
            free = [m for m in stage if not _same(m, people[1 - n]) and _fits(m, side)]
            leads = n == 0 and free[:1] == stage[:1]
            if not people[n] and free and (leads or len(free) == 1):
                people[n] = free[0]
        for n, spoken in enumerate(run):
            found[spoken] = people[n % 2], people[1 - n % 2]
    return found


def exchange_speaker(spoken: Spoken) -> Iterator[Cue]:
    """Where quotations touch, two people take turns, and whoever has just acted begins."""
    if speaker := spoken.peers.shared(_exchanges).get(spoken, (None, None))[0]:
        yield "exchange", speaker


def exchange_addressee(spoken: Spoken) -> Iterator[Cue]:
    """Where quotations touch, the other of the two who take turns."""
    if addressee := spoken.peers.shared(_exchanges).get(spoken, (None, None))[1]:
        yield "exchange", addressee


CUES: Functions = [exchange_speaker, exchange_addressee]
