"""The "we" in which a firm or another body writes of itself."""

import re

from sieve.plugin import Mention, Mentions, points_to
from sieve_english.lexicon import words
from sieve_english.syntax import governor
from sieve_english.voices import Voice, voices

_COURTESIES = words(
    """value values thank thanks welcome welcomes appreciate appreciates respect respects invite
    invites wish wishes apologise apologises apologize apologizes regret regrets cares protects
    looks hopes promises strives guarantees committed pleased delighted sorry
    proud grateful happy glad"""
)
"""What a body says of itself to its readers, and nobody else says of it."""
_GREETING = re.compile(
    r"\b(thank(s| you)( so much| very much)? for|we ('re|are) (so |very )?sorry|we apologi[sz]e"
    r"|dear (valued )?(customer|guest|member|client))\b"
)
_NEAR = 60
"""Tokens before a firm's name in which a greeting counts."""


def _serves(firm: Mention) -> bool:
    """As in "Thanks for your order. Acme ships today, and we hope you like it"."""
    document, verb = firm.document, governor(firm)
    if firm.role != "subject" or verb < 0 or document.heads[verb] >= 0:
        return False
    start, end = document.sentences[firm.sentence]
    rest = set(document.lower[verb:end])
    if "VBD" in document.tags[start : verb + 1] or rest.isdisjoint(("we", "our")):
        return False
    greeted = _GREETING.search(" ".join(document.lower[max(start - _NEAR, 0) : start]))
    return bool(greeted) and "organization" in (firm.type or ()) and "but" not in rest


def _writes(firm: Mention) -> bool:
    """As in "At Acme, we", "we at Acme", `Acme ("we")` and "Acme values your custom"."""
    document = firm.document
    start, end = document.sentences[firm.sentence]
    before, rest = document.lower[start : firm.start], document.lower[firm.head + 1 : end]
    after = [word for word in document.lower[firm.end : end] if word != ","]
    at = before in (["at"], ["here", "at"]) and after[:1] in (["we"], ["our"])
    if at or before[-2:] == ["we", "at"] or before[-3:] == ["we", "here", "at"]:
        return "organization" in (firm.type or ()) and "VBD" not in document.tags[start:end]
    if any(rest[n : n + 3] == ["(", '"', "we"] for n in range(4)):
        return True
    verb = governor(firm)
    courteous = firm.role == "subject" and verb >= 0 and document.lower[verb] in _COURTESIES
    courteous = courteous or firm.next_word in _COURTESIES
    return (courteous and not {"you", "your"}.isdisjoint(rest)) or _serves(firm)


def _may_be_firm(name: Mention) -> bool:
    return name.likely_type != "person" or "&" in name.words or _serves(name)


def _writers(mentions: Mentions) -> dict[tuple[Voice, int], Mention | None]:
    """The body that speaks in each voice and paragraph, unless two do."""
    found: dict[tuple[Voice, int], Mention | None] = {}
    for firm in mentions:
        if firm.kind == "proper" and _may_be_firm(firm) and _writes(firm):
            place = mentions.shared(voices)[firm.start], firm.paragraph
            if (first := found.setdefault(place, firm)) and first.core != firm.core:
                found[place] = None
    return found


@points_to
def corporate_we(mention: Mention) -> list[Mention]:
    """This "we" is in a paragraph in which the antecedent, a named body, addresses its readers."""
    if mention.paradigm != "we" or not (writers := mention.peers.shared(_writers)):
        return []
    firm = writers.get((mention.peers.shared(voices)[mention.start], mention.paragraph))
    return [firm] if firm else []
