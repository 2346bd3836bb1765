"""The "we" in which a firm or another body writes of itself."""

from sieve.plugin import Mention, Mentions, points_to
from sieve_english.lexicon import words
from sieve_english.syntax import governor
from sieve_english.voices import Voice, voices

_COURTESIES = words(
    """value values thank thanks welcome welcomes appreciate appreciates respect respects invite
    invites wish wishes apologise apologises apologize apologizes regret regrets cares protects
    committed pleased delighted sorry proud grateful happy glad"""
)
"""What a body says of itself to its readers, and nobody else says of it."""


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
    return (courteous or firm.next_word in _COURTESIES) and not {"you", "your"}.isdisjoint(rest)


def _writers(mentions: Mentions) -> dict[tuple[Voice, int], Mention | None]:
    """The body that speaks in each voice and paragraph, unless two do."""
    found: dict[tuple[Voice, int], Mention | None] = {}
    for firm in mentions:
        if firm.kind == "proper" and firm.likely_type != "person" and _writes(firm):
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
