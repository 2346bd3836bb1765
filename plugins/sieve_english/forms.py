"""Attributes of a mention's wording."""

from sieve.plugin import Functions, Mention, values
from sieve_english import lexicon

_DEFINITENESS = {"the": "definite", "a": "indefinite", "an": "indefinite"}
_DEFINITENESS |= dict.fromkeys(lexicon.DEMONSTRATIVES, "demonstrative")
_DEFINITENESS |= dict.fromkeys(lexicon.QUANTIFIERS, "quantified")
_ENDS_CORE = (lexicon.RELATIVES | {",", "(", "[", ":", "--", "—", "–"}) - {"that"}
_LIKE_WORDS = lexicon.words("mine us i it em ye ya sie fae")
_MARKS = lexicon.words("\" ' 's . , * _")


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
    tag = mention.document.tags[mention.head]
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
    tags = mention.document.tags[mention.start : mention.head + 1]
    if found := _DEFINITENESS.get(mention.first_word):
        return found
    if "PRP$" in tags or "POS" in tags:
        return "possessed"
    return "verb" if tags[-1].startswith("VB") else "bare"


def reflexive(mention: Mention) -> bool:
    """Whether it is "herself" or the like."""
    return bool(mention.paradigm) and mention.head_word.endswith(("self", "selves"))


ATTRIBUTES: Functions = [kind, form, paradigm, definiteness, reflexive, core]
