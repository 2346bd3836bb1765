"""Follow-up questions: "Who wrote Emma?" "Jane Austen." "When was [it] published?"."""

from bisect import bisect_left
from collections.abc import Iterator

from sieve.plugin import Functions, Mention, Mentions, points_to
from sieve_english.lexicon import words
from sieve_english.transcripts import turns

_OPENERS = words(
    """who whom whose what when where which why how is are was were do does did can could will would
    should has have tell describe explain list name recommend suggest"""
)
_ASKING = words("who whom what which")
_FILLERS = words("ok okay thanks so and but then well also please , in on at for to from")
_DESCRIBED = "definite", "possessed"
_SHORT = 25
"""Tokens in a turn that only asks."""
_BACK = 12
"""Turns in which its topic is sought."""
Said = tuple[str, list[Mention], bool]
"""A turn's speaker, its mentions, and whether it is short."""


def _said(mentions: Mentions) -> tuple[list[Said], dict[Mention, int]]:
    """The turns that have words, and each mention's place among them."""
    found: list[Said] = []
    starts = [mention.span[0] for mention in mentions]
    for turn in mentions.shared(turns):
        if turn.start < turn.end:
            own = mentions[bisect_left(starts, turn.start) : bisect_left(starts, turn.end)]
            first, end = mentions.document.token_span(turn[:2])
            spoken = [m for m in own if not (m.start == first and m.next_word == ":")]
            found.append((turn.speaker, spoken, end - first <= _SHORT))
    return found, {mention: n for n, (_, own, _) in enumerate(found) for mention in own}


def _sentence(mention: Mention) -> list[str]:
    """Without a speaker's label."""
    found = mention.document.lower[slice(*mention.document.sentences[mention.sentence])]
    return found[found.index(":") + 1 :] if ":" in found[:-1] else found


def _asks(mention: Mention) -> bool:
    """People type questions without their mark. A tag question ("..., isn't it?") asks nothing."""
    sentence = _sentence(mention)
    first = next((word for word in sentence if word not in _FILLERS), "")
    return first in _OPENERS or (sentence[0] in ("and", "so") and sentence[-1] == "?")


def _is_alone(mention: Mention) -> bool:
    return len(_sentence(mention)) <= mention.length + 1


def _is_asked(topic: Mention) -> bool:
    """Or it stands alone, as in a search, and as a conversation remembers an older question."""
    return _asks(topic) or (_is_alone(topic) and topic.definiteness != "indefinite")


def _fitting(pronoun: Mention, mentions: list[Mention]) -> Iterator[Mention]:
    for other in mentions:
        if other.person != "third" or other.pronouns.isdisjoint(pronoun.pronouns):
            continue
        asked = other.first_word in _ASKING or other.first_word == "how"
        if other.pleonastic or asked or (other.likely_type == "time" and not other.paradigm):
            continue
        if other.paradigm or pronoun.paradigm != "they" or other.plural or other.coordination:
            unlikely = pronoun.paradigm in ("he", "she") and other.likely_type != "person"
            if other.paradigm or not unlikely or (other.kind == "proper" and _is_alone(other)):
                yield other


def _topics(fitting: list[Mention]) -> list[Mention]:
    """A question's pronoun; or else its whole phrases, those of the verb before any others."""
    if pronouns := [m for m in fitting if m.paradigm]:
        return pronouns[:1]
    whole = [m for m in fitting if not any(o.start <= m.start < o.end for o in _others(m, fitting))]
    return [m for m in whole if m.role in ("subject", "object")] or whole


def _others(mention: Mention, mentions: list[Mention]) -> Iterator[Mention]:
    return (other for other in mentions if other.length > mention.length)


def _leads(mention: Mention) -> bool:
    """Whether an answer is about it: it is the subject, or all that is said."""
    document = mention.document
    governed = document.deps[mention.head] in ("obj", "obl", "nmod", "conj")
    alone = _is_alone(mention) and not governed and mention.previous_tag != "IN"
    return alone or mention.role == "subject"


def _unsexed(mention: Mention) -> bool:
    """Such a name is often a work's, though taken for a person's: "Who wrote Ivanhoe?"."""
    return {"he", "she"} <= mention.pronouns and mention.role == "object"


def _repeats(mention: Mention, topic: Mention) -> bool:
    if mention.paradigm:
        return mention.role != "possessor"
    return set(mention.core) <= set(topic.core) or mention.head_word == topic.head_word


def _offered(answer: list[Mention]) -> list[Mention]:
    """The one name that an answer gives: "Ann Hale.", "It is Ann Hale", "Try Ann Hale"."""
    names = [m for m in answer if m.kind == "proper"]
    given = [m for m in names if _leads(m) or m.role in ("object", "predicate")]
    opening = [m for m in given if m.sentence == given[0].sentence]
    return opening if len(opening) == 1 else []


def _decided(pronoun: Mention, topic: Mention, answer: list[Mention]) -> list[Mention]:
    """The topic goes on, unless the answer names it or brings up a rival."""
    new = [m for m in answer if not _repeats(m, topic)]
    names, personal = [m for m in new if m.kind == "proper"], pronoun.paradigm in ("he", "she")
    lead = next(filter(_leads, answer), None)
    kept = bool(lead) and (lead not in new or (lead.first_word == "the" and len(lead.core) == 1))
    if offered := _offered(new):
        titled = personal and not topic.paradigm and topic.first_tag in ("DT", "PRP$")
        described = titled or (topic.kind == "nominal" and topic.definiteness in _DESCRIBED)
        equated = offered[0] is lead or offered[0].role == "predicate"
        if (described and equated) or topic.definiteness == "indefinite":
            return offered if offered[0].sentence == answer[0].sentence else []
        if personal and _unsexed(topic) and offered[0] is lead:
            return offered
    if personal:
        return [topic] if kept or not names else []
    last = (m for m in new if m.sentence == answer[-1].sentence)
    if any((m in names or m.definiteness == "indefinite") and _is_news(m) for m in last):
        return []
    return [topic] if kept or not any(m.role in ("subject", "object") for m in new) else []


def _is_news(mention: Mention) -> bool:
    """Unlike "a tower", as a predicate or by itself, which only says what the topic is."""
    named = mention.kind == "proper" and (mention.role == "predicate" or _leads(mention))
    return named or mention.role == "object"


def _introduced(pronoun: Mention, answer: list[Mention]) -> list[Mention]:
    """What an answer brings up, if its question has nothing that fits the pronoun."""
    if pronoun.paradigm == "it":
        return _offered(answer)
    nouns = [m for m in answer if not m.paradigm and (pronoun.paradigm == "they" or m.name)]
    return nouns[:1] if len({m.core[-1] for m in nouns}) == 1 else []


@points_to
def question_topic(mention: Mention) -> list[Mention]:
    """In a short question, it takes up what its speaker last asked about, or the answer to that."""
    if mention.paradigm not in ("he", "she", "it", "they") or not mention.document.deps:
        return []
    said, places = mention.peers.shared(_said)
    if (place := places.get(mention)) is None or mention.quoted or not _asks(mention):
        return []
    asker, own, short = said[place]
    if not short or any(other.end <= mention.start for other in _fitting(mention, own)):
        return []
    answer: list[Mention] = []
    for speaker, mentions, short in reversed(said[max(place - _BACK, 0) : place]):
        fitting = list(_fitting(mention, mentions))
        if speaker != asker:
            answer = fitting + answer
        elif not short or len(topics := _topics(fitting)) > 1:
            return []
        elif topics:
            return _decided(mention, topics[0], answer) if _is_asked(topics[0]) else []
        elif found := _introduced(mention, answer):
            return found
    return []


MATCHERS: Functions = [question_topic]
