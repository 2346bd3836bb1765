"""How a mention's words must change to stand for its entity somewhere else."""

import re

from sieve.plugin import Annotated, Mention, Mentions
from sieve_english import lexicon

_HEDGES = lexicon.words(
    """only just exactly precisely even about around roughly approximately nearly almost over
    under more less fewer than at least most up to not hardly barely virtually"""
)
_ONE = lexicon.words("a an one")
_SOME = lexicon.words("some several many various")
_NOBODY = lexicon.words(
    "someone somebody something whoever whatever lot lots plenty neither either each none"
    " there here"
)
_NUMERAL = re.compile("[IVX]+")


def quantifier(mention: Mention) -> int:
    """How many of its first words become "the": those of "a", "only one" or "about forty"."""
    if mention.kind != "nominal" or mention.name:
        return 0
    words = mention.words[: mention.head - mention.start]
    tags = mention.document.tags[mention.start : mention.head]
    hedges = next((n for n, word in enumerate(words) if word not in _HEDGES), len(words))
    rest = words[hedges:]
    if rest[:2] in (("a", "few"), ("a", "single"), ("one", "single")):
        return hedges + 2
    if rest and (rest[0] in _ONE or rest[0] in _SOME):
        return hedges + 1
    if rest and hedges and tags[hedges] == "CD":
        return next((n for n in range(hedges, len(tags)) if tags[n] != "CD"), len(tags))
    return 0


def can_name(source: Mention, mention: Mention) -> bool:
    """Whether the source's words can stand for the mention. "Every guest" names no one, and
    "several guests" does only once its sentence is over."""
    if source.kind == "proper" and source.first_word not in ("every", "each", "no", "any"):
        return source.name_quality > 0 and _first(source) not in ("all", "many", "most", "some")
    if source.name:
        return True
    if not source.name_quality or source.definiteness == "verb" or source.head_word in _NOBODY:
        return False
    if _first(source) in _SOME or source.words[:2] == ("a", "few"):
        return bool(quantifier(source)) and mention.sentence > source.sentence
    unreal = source.first_word in ("not", "hardly")
    return not unreal and _first(source) not in lexicon.QUANTIFIERS


def _first(mention: Mention) -> str:
    """The first word that is no hedge, as "all" in "nearly all guests"."""
    if mention.first_word in lexicon.QUANTIFIERS:
        return str(mention.first_word)
    return next((word for word in mention.words if word not in _HEDGES), "")


def in_capitals(mention: Mention) -> bool:
    """Whether it is in capitals because its text is, unlike "NASA" in "NASA agreed"."""
    if not mention.text.isupper():
        return False
    start, end = mention.document.sentences[mention.sentence]
    near = mention.document.words[max(mention.start - 2, start) : min(mention.end + 2, end)]
    return bool(mention.paradigm) or " ".join(near).isupper()


def cased(text: str, like: str) -> str:
    """The text in capitals, or with a first capital, if what it replaces is so. "eBay" stays."""
    if like.isupper():
        return text.upper()
    plain = text.split(None, 1)[0].islower()
    return text[0].upper() + text[1:] if like[0].isupper() and plain else text


def mid_sentence(source: Mention, token: int, first: bool) -> str:
    """One of the source's words, in the letter case that it would have inside a sentence."""
    document = source.document
    word = document.text[slice(*document.tokens[token])]
    spelt = source.peers.shared(_spellings).get(document.lower[token], set())
    if in_capitals(source):
        if len(spelt) == 1:
            return min(spelt)
        if not document.tags[token].startswith("NNP"):
            return word.lower()
        sayable = len(word) > 1 and not set("AEIOUY").isdisjoint(word)
        sayable = (sayable and not _NUMERAL.fullmatch(word)) or word.rstrip(
            "."
        ).lower() in lexicon.TITLES
        return word.title() if source.name and sayable else word
    if first and _capital_by_position(document, token) and not _is_term(source, token, spelt):
        return word.lower()
    return word


def _spellings(mentions: Mentions) -> dict[str, set[str]]:
    """How each word is written where its place doesn't decide that."""
    document, found = mentions.document, dict[str, set[str]]()
    words, lower = document.words, document.lower
    for start, end in document.sentences:
        if any(word.islower() for word in words[start:end]):
            for token in range(start + 1, end):
                if words[token - 1] not in ('"', ":", ".") or _is_defined(document, token):
                    found.setdefault(lower[token], set()).add(words[token])
    return found


def _is_defined(document: Annotated, token: int) -> bool:
    return document.words[max(token - 1, 0) : token + 2 : 2] == ['"', '"']


def _is_term(source: Mention, token: int, spelt: set[str]) -> bool:
    """Whether it is a defined term, like "Tenant" in a lease: the text writes it with a capital,
    or it stands for one party without an article."""
    if not source.document.tags[token].startswith("NN"):
        return False
    if spelt:
        return source.document.words[token] in spelt
    party = not {"person", "organization"}.isdisjoint(source.type or ())
    bare = source.head_tag == "NN" and source.head_word not in lexicon.COLLECTIVES
    return party and bare and source.text.istitle()


def _capital_by_position(document: Annotated, token: int) -> bool:
    word, tag = document.words[token], document.tags[token]
    if word == "The":
        return token == 0 or not document.words[token - 1].isalnum()
    adjective_of_name = tag == "JJ" and (word.lower() in lexicon.DEMONYMS or word.endswith("an"))
    return word.istitle() and word != "I" and not tag.startswith("NNP") and not adjective_of_name


def defining_quotes(mention: Mention) -> bool:
    """Whether its quotation marks only introduce a term, as in `Acme (the "Supplier")`."""
    before = mention.document.lower[max(mention.start - 2, 0) : mention.start]
    return '"' in mention.words and ("(" in before or "hereinafter" in before)
