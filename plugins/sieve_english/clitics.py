"""What a contracted verb after a pronoun stands for."""

from sieve.plugin import Annotated
from sieve_english.lexicon import words
from sieve_english.syntax import dependents

CLITICS = {"'ll": "will", "'re": "are", "'ve": "have", "'s": "is", "'d": "would", "'m": "am"}

_ALWAYS_PERFECT = words("been got gotten had become")
_STATES = words(
    """called named nicknamed considered deemed supposed expected meant bound allowed required
    obliged entitled scheduled known based located situated born tired bored excited interested
    pleased scared worried"""
)
"""Participles that follow "is" even with a phrase after them: "She's called Ada"."""
_DONE_TO = words(
    """paid loved liked admired respected trusted feared hated employed hired fired married
    engaged divorced retired trained qualified treated dressed seated injured hurt wounded
    exhausted confused convinced determined prepared surprised shocked annoyed upset stuck
    made built used sold kept held owned run funded designed equipped covered filled locked closed
    broken needed wanted invited done finished"""
)
"""Those that follow "is" unless they have an object: "She's paid well", "She's paid the bill"."""
_DONE_BY = words(
    """gone come left arrived returned died lived worked stayed remained waited happened occurred
    appeared disappeared vanished fallen risen grown changed improved moved travelled traveled
    slept eaten spoken talked agreed decided refused failed tried promised won resigned
    escaped succeeded recovered learned learnt started begun stopped"""
)
_OBJECT_TAGS = words("DT PRP PRP$ NN NNS NNP NNPS CD")
_NO_OBJECT = words("every each today tomorrow yesterday tonight last next")


def expanded(document: Annotated, clitic: int) -> str:
    """The full form of the contraction at this token."""
    word, tags = document.lower[clitic], document.tags
    after = (n for n in range(clitic + 1, min(clitic + 4, len(tags))) if tags[n] != "RB")
    verb = next(after, clitic)
    participle = verb != clitic and (
        tags[verb] in ("VBN", "VBD") or document.lower[verb] in _ALWAYS_PERFECT - {"become"}
    )
    if word == "'d" and (participle or "better" in document.lower[clitic + 1 : clitic + 2]):
        return "had"
    perfect = word == "'s" and participle and _is_perfect(document, clitic, verb)
    return "has" if perfect else CLITICS[word]


def _is_perfect(document: Annotated, clitic: int, verb: int) -> bool:
    """Whether `'s` before a participle is "has". The parser decides only what the words leave."""
    word, following = document.lower[verb], "".join(document.lower[verb + 1 : verb + 2])
    if word in _ALWAYS_PERFECT:
        return True
    tag = "".join(document.tags[verb + 1 : verb + 2])
    if word in _STATES:
        return tag in ("PRP", "PRP$") or (word == "known" and tag in _OBJECT_TAGS)
    if tag in _OBJECT_TAGS and following not in _NO_OBJECT:
        return True
    if following == "by" and word not in ("come", "stopped", "arrived"):
        return False
    if word in _DONE_BY or dependents(document, verb, ("obj",)):
        return True
    passive = bool(document.deps) and document.deps[clitic] in ("aux:pass", "cop")
    return word not in _DONE_TO and not passive
