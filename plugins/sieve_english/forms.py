"""Attributes of a mention's wording."""

from sieve.plugin import Functions, Mention, rare_as, values
from sieve_english import lexicon

_DEFINITENESS = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_DEFINITENESS |= dict.fromkeys(lexicon.DEMONSTRATIVES, "demonstrative")
_DEFINITENESS |= dict.fromkeys(lexicon.QUANTIFIERS, "quantified")
_ENDS_CORE = (lexicon.RELATIVES | {",", "(", "[", ":", "--", "—", "–"}) - {"that"}
_LIKE_WORDS = lexicon.words("mine us i it em ye ya sie fae")
_MARKS = lexicon.words("\" ' 's . , * _")


def _tag(mention: Mention, token: int) -> str:
    tags = mention.document.tags or []
    return tags[token] if 0 <= token < len(tags) else "edge"


def _word(mention: Mention, token: int) -> str:
    words = mention.document.lower
    return words[token] if 0 <= token < len(words) else "<edge>"


@rare_as("head_tag")
def head_word(mention: Mention) -> str:
    """The head, in lower case."""
    return mention.document.lower[mention.head]


def head_tag(mention: Mention) -> str:
    """The head's Penn tag."""
    return _tag(mention, mention.head)


@rare_as("first_tag")
def first_word(mention: Mention) -> str:
    """The first word, in lower case."""
    return mention.document.lower[mention.start]


def first_tag(mention: Mention) -> str:
    """The first word's tag."""
    return _tag(mention, mention.start)


@rare_as("last_tag")
def last_word(mention: Mention) -> str:
    """The last word, in lower case."""
    return mention.document.lower[mention.end - 1]


def last_tag(mention: Mention) -> str:
    """The last word's tag."""
    return _tag(mention, mention.end - 1)


@rare_as("previous_tag")
def previous_word(mention: Mention) -> str:
    """The word before the mention, in lower case."""
    return _word(mention, mention.start - 1)


def previous_tag(mention: Mention) -> str:
    """The tag of the word before the mention."""
    return _tag(mention, mention.start - 1)


@rare_as("next_tag")
def next_word(mention: Mention) -> str:
    """The word after the mention, in lower case."""
    return _word(mention, mention.end)


def next_tag(mention: Mention) -> str:
    """The tag of the word after the mention."""
    return _tag(mention, mention.end)


def length(mention: Mention) -> int:
    """The number of words; 10 for ten or more."""
    return min(mention.end - mention.start, 10)


def words(mention: Mention) -> tuple[str, ...]:
    """Every word, in lower case."""
    return tuple(mention.document.lower[mention.start : mention.end])


def core(mention: Mention) -> tuple[str, ...]:
    """The words up to a comma, bracket or wh-word after the head, less article and `'s`."""
    found = mention.words
    if len(found) == 1:
        return found
    head = mention.head - mention.start
    end = next((n for n in range(head + 1, len(found)) if found[n] in _ENDS_CORE), len(found))
    start = head > 0 and found[0] in lexicon.ARTICLES
    return tuple(word for word in found[start:end] if word not in _MARKS) or found


@values(*(each.subject for each in lexicon.PARADIGMS), *sorted(lexicon.DEMONSTRATIVES))
def paradigm(mention: Mention) -> str | None:
    """A pronoun's citation form, such as `she` for "her"; None for other mentions."""
    document, head = mention.document, mention.head
    word = document.lower[head]
    if found := lexicon.PRONOUNS.get(word):
        plain_word = word in _LIKE_WORDS and mention.head_tag[:2] in ("NN", "CD", "LS")
        if plain_word or (mention.end - mention.start > 1 and mention.coordination):
            return None
        return found.subject
    return word if word in lexicon.DEMONSTRATIVES and mention.end - mention.start == 1 else None


@values("pronoun", "proper", "nominal")
def kind(mention: Mention) -> str:
    """A pronoun (demonstratives too), a name, or any other phrase."""
    if mention.paradigm:
        return "pronoun"
    tag = _tag(mention, mention.head)
    initials = tag[0] == "W" and mention.document.words[mention.head].isupper()  # "the WHO"
    return "proper" if initials or tag.startswith("NNP") else "nominal"


def form(mention: Mention) -> str:
    """`proper`, `nominal`, or a pronoun's citation form."""
    return mention.paradigm or mention.kind


@values(*"definite indefinite demonstrative possessed quantified bare name pronoun verb".split())
def definiteness(mention: Mention) -> str:
    """What the determiner says."""
    if mention.kind != "nominal":
        return "name" if mention.kind == "proper" else "pronoun"
    tags = (mention.document.tags or [])[mention.start : mention.head + 1]
    if found := _DEFINITENESS.get(mention.first_word):
        return found
    if "PRP$" in tags or "POS" in tags:
        return "possessed"
    return "verb" if tags[-1].startswith("VB") else "bare"


def reflexive(mention: Mention) -> bool:
    """Whether it is "herself" or the like."""
    return bool(mention.paradigm) and mention.head_word.endswith(("self", "selves"))


def confident(mention: Mention) -> bool:
    """Whether the annotator thinks it more likely a mention than not."""
    return mention.label("confidence", 1.0) >= 0.5


def confidence(mention: Mention) -> int:
    """The annotator's belief that this is a mention, from 0 to 4."""
    return min(int(mention.label("confidence", 1.0) * 5), 4)


@values("never", "unlikely", "maybe", "likely", "surely")
def chained(mention: Mention) -> str:
    """How likely the annotator finds it, from the mention's context, that it is in any chain."""
    chance = mention.label("chained", 1.0)
    if chance >= 0.5:
        return "surely" if chance >= 0.85 else "likely"
    return "maybe" if chance >= 0.2 else "unlikely" if chance >= 0.04 else "never"


ATTRIBUTES: Functions = [
    kind, form, paradigm, definiteness, reflexive, words, core, length, head_word, head_tag,
    first_word, first_tag, last_word, last_tag, previous_word, previous_tag, next_word, next_tag,
    confident, confidence, chained,
]  # fmt: skip
