"""Names that people cut short in talk, however long ago they gave them whole."""

from sieve.plugin import Functions, Mention, Mentions, points_to
from sieve_english.gazetteer import COUNTRIES, STATES
from sieve_english.lexicon import COMPANY_SUFFIXES, words
from sieve_english.transcripts import turns

Words = tuple[str, ...]
_TRADES = COMPANY_SUFFIXES | words(
    """airlines airways analytics associates bank brothers capital consulting electronics energy
    engineering foods foundation group holdings industries insurance labs logistics media motors
    partners services software solutions systems technologies telecom trust"""
)
_LINKING = words("of the and for &")
_LONGEST = 8
"""Words of a name."""


def _words(mention: Mention) -> Words:
    found = mention.name.words if mention.name else mention.core
    return tuple(word.rstrip(".") for word in found if word != ".")


def _short_forms(name: Mention) -> list[Words]:
    """A firm's first words, a person's first name, or a body's initials."""
    own = _words(name)
    if name.kind != "proper" or name.coordination or not 1 < len(own) <= _LONGEST:
        return []
    found = []
    if own[-1] in _TRADES:
        found += [own[:n] for n in range(1, len(own))]
    elif name.name:
        return [own[:1]]
    initials = "".join(word[:1] for word in own if word not in _LINKING)
    return found + [(initials,)] * (len(initials) > 2 and name.likely_type == "organization")


def _bearers(mentions: Mentions) -> dict[Words, dict[Words, Mention]]:
    """For each short form, the first mention of each name that has it."""
    found: dict[Words, dict[Words, Mention]] = {}
    for mention in mentions if mentions.shared(turns) else ():
        for short in _short_forms(mention):
            whole = tuple(word for word in _words(mention) if word not in COMPANY_SUFFIXES)
            found.setdefault(short, {}).setdefault(whole, mention)
    return found


@points_to
def only_full_name(mention: Mention) -> list[Mention]:
    """In a transcript, just one earlier name has this short form: "Acme Labs" and "[Acme]"."""
    if not (known := mention.peers.shared(_bearers)):
        return []
    own = _words(mention)
    bearers = list(known.get(own, {}).values())
    if len(bearers) != 1 or bearers[0].end > mention.start or mention.paradigm:
        return []
    if " ".join(own) in COUNTRIES or " ".join(own) in STATES:
        return []
    word = mention.document.words[mention.head]
    if own != _words(bearers[0])[: len(own)]:
        return bearers if word.isupper() else []
    # "Leeds" is no short form of "Leeds Airport Services" where one goes to it.
    goes = mention.likely_type == "place" and mention.previous_word in ("in", "near", "to")
    titled = bool(mention.name and mention.name.titles)
    return bearers if word[0].isupper() and not goes and not titled else []


MATCHERS: Functions = [only_full_name]
