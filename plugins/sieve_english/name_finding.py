"""Find the names of people and organizations among the mentions, leaning toward too many."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from sieve.plugin import Mention, Mentions, Span
from sieve_english import lexicon
from sieve_english.language import is_common
from sieve_english.names import formal, name_tokens
from sieve_english.rewriting import trimmed
from sieve_english.wording import in_capitals

PERSON, ORGANIZATION = "person", "organization"
JOINERS = lexicon.words("of for and & - the on") | lexicon.NAME_PARTICLES
NO_NAMES = lexicon.TITLES | lexicon.MALE_WORDS | lexicon.FEMALE_WORDS | lexicon.NAME_SUFFIXES
NO_NAMES |= lexicon.words("vice deputy assistant chair chairman director chief ceo cfo cto")
_HONORIFICS = lexicon.words("mr mrs ms miss mx dr prof professor sir dame")
_INSTITUTIONS = lexicon.COMPANY_SUFFIXES | lexicon.words(
    """university college school academy institute hospital clinic bank court council ministry
    department agency association society foundation club airlines airways"""
)
_LOCATING = lexicon.words("in to from near into across around throughout visit visited visits left")
WORD = re.compile(r"[^\W\d_]+")
_BRAND = re.compile(r"[A-Z]+&[A-Z]+|\d+[A-Z]\w*|[A-Za-z][a-z]*[A-Z][a-z]+")
"""The shapes of "AT&T", "3M" and "eBay"."""
_CITED = re.compile(r",\s(1[6-9]|20)\d\d[a-z]?[;)]|\set al\b")
LABEL = re.compile(r"(?:PERSON|ORGANIZATION)_\d+")


@dataclass(eq=False)
class Named:
    """One place where a name stands."""

    mention: Mention
    tokens: Span
    type: str

    def __post_init__(self) -> None:
        self.span = self.mention.document.character_span(self.tokens)
        self.text = " ".join(self.mention.document.text[slice(*self.span)].split())
        self.words = tuple(WORD.findall(self.text.lower()))


def find_names(clusters: list[list[Mention]]) -> list[Named]:
    """The names in text order, none overlapping."""
    names = _outermost(sorted((n for cluster in clusters for n in _names(cluster)), key=_place))
    taken = {token for name in names for token in range(*name.tokens)}
    return [_whole(name, taken) for name in names]


def _place(name: Named) -> Span:
    return name.tokens[0], -name.tokens[1]


def _names(cluster: list[Mention]) -> Iterator[Named]:
    """The names among a cluster's mentions that may be a person's or an organization's."""
    votes = Counter(mention.likely_type for mention in cluster if mention.kind != "pronoun")
    votes.update(PERSON for mention in cluster if mention.paradigm in ("he", "she"))
    shared = max(votes, key=votes.__getitem__, default=None)
    for mention in filter(_holds_name, cluster):
        if type := _type(mention, shared):
            name = Named(mention, name_run(mention, type), type)
            named = mention.entity is not None or not NO_NAMES.issuperset(name.words)
            if named and not LABEL.fullmatch(name.text) and "@" not in name.text[1:]:
                yield name


def _holds_name(mention: Mention) -> bool:
    """The tagger misses some names, so a head that is no ordinary word may be one too."""
    if mention.kind == "pronoun":
        return False
    if mention.kind == "proper" or mention.name or mention.entity is not None:
        return True
    word, document = mention.document.words[mention.head], mention.document
    opens = mention.head == document.sentences[mention.sentence][0]
    if mention.likely_type in (PERSON, ORGANIZATION) and _BRAND.fullmatch(mention.text):
        return True
    if len(word) < 2 or not word.replace(".", "").isalpha():
        return False
    capital = word[0].isupper() and not opens and not in_capitals(mention)
    lone = mention.end - mention.start == 1 and mention.likely_type == PERSON
    if is_common(word.lower()):
        return _is_cited(mention) or (lone and word.istitle() and mention.head_tag == "JJ")
    firm = word[0].isupper() and mention.text == word and mention.likely_type == ORGANIZATION
    return (capital or lone or firm) and not mention.plural


def _is_cited(mention: Mention) -> bool:
    """Whether it is an author in a citation: "(Baker, 2015)", "Baker et al."."""
    document = mention.document
    start, end = document.tokens[mention.head]
    month = mention.likely_type == "time"
    return document.text[start].isupper() and not month and bool(_CITED.match(document.text, end))


def _type(mention: Mention, shared: str | None) -> str | None:
    """What it is to be hidden as, if anything; `shared` is the commonest type in its cluster."""
    possible = mention.type or {PERSON, ORGANIZATION}
    hidden = [each for each in (PERSON, ORGANIZATION) if each in possible]
    if "type" in mention.declared:
        return next(iter(hidden), None)
    if shared in hidden:
        return shared
    if mention.likely_type in hidden:
        return str(mention.likely_type)
    if mention.first_word.rstrip(".") in _HONORIFICS or _is_cited(mention):
        return PERSON
    if mention.head_word.rstrip(".") in _INSTITUTIONS:
        return ORGANIZATION
    if shared in (PERSON, ORGANIZATION):
        return shared
    if mention.likely_type == "place":  # Any country or town may act as an organization.
        located = mention.head_word in mention.peers.shared(_located)
        return ORGANIZATION if ORGANIZATION in hidden and not located else None
    return next(iter(hidden), None)


def _located(mentions: Mentions) -> set[str]:
    """The heads of the names that are countries', or that the text puts after "in" or "to"."""
    countries = {country.split()[-1] for country in lexicon.DEMONYMS.values()}
    return countries | {m.head_word for m in mentions if m.previous_word in _LOCATING}


def name_run(mention: Mention, type: str) -> Span:
    """The capitalised words around the head, and the small words between them."""
    if mention.name:
        return name_tokens(mention)
    if _BRAND.fullmatch(mention.text):
        return mention.start, mention.end
    document, (first, last) = mention.document, trimmed(mention)
    words, lower = document.words, document.lower
    joiners = JOINERS if type == ORGANIZATION else lexicon.NAME_PARTICLES | {"-"}
    if mention.coordination and mention.number == lexicon.words("plural"):
        joiners -= {"and"}

    def named(token: int) -> bool:
        inner = token > first and words[token][:1].isupper()
        return inner or document.tags[token].startswith("NNP")

    start, end = mention.head, mention.head + 1
    for token in range(start - 1, first - 1, -1):
        if named(token):
            start = token
        elif lower[token] not in joiners:
            break
    for token in range(end, last):
        if named(token):
            end = token + 1
        elif lower[token] not in joiners:
            break
    return start, end


def _is_given(name: Named, token: int) -> bool:
    """Whether it is a first name that the tagger took for a word, as in "Will Turner came"."""
    document = name.mention.document
    asks = document.words[document.sentences[document.sentence_of[token]][1] - 1] == "?"
    first = name.type == PERSON and token < name.tokens[0]
    return first and not asks and bool(formal(document.lower[token]))


def _whole(name: Named, taken: set[int]) -> Named:
    """The name with the capitalised words beside it that belong to nothing else, since a mention
    may end inside a name. They are added to the tokens that are `taken`."""
    document, (start, end) = name.mention.document, name.tokens
    words, heads = document.words, name.mention.peers.by_head

    def joins(token: int, neighbour: int) -> bool:
        if not 0 <= token < len(words) or token in taken or not words[token][0].isupper():
            return False
        left, right = sorted((token, neighbour))
        gap = document.text[document.tokens[left][1] : document.tokens[right][0]]
        apart = token in heads and heads[token].likely_type in ("time", "place")
        apart = apart and "flat" not in document.deps[left : right + 1]
        tagged = document.tags[token].startswith("NNP") and not apart
        rare = words[token].istitle() and not is_common(document.lower[token]) and not apart
        return gap == "-" or (gap == " " and (tagged or rare or _is_given(name, token)))

    def step(token: int, way: int) -> int:
        return token + way * (2 if words[max(token + way, 0) : token + way + 1] == ["-"] else 1)

    while joins(before := step(start, -1), start):
        start = before
    while joins(after := step(end - 1, 1), end - 1):
        end = after + 1
    taken.update(range(start, end))
    return Named(name.mention, (start, end), name.type)


def _outermost(names: list[Named]) -> list[Named]:
    """Names in order, none overlapping; one that reaches past another keeps the rest."""
    kept: list[Named] = []
    for name in names:
        done = kept[-1].tokens[1] if kept else 0
        if name.tokens[0] >= done:
            kept.append(name)
        elif name.tokens[1] > done:
            kept.append(Named(name.mention, (done, name.tokens[1]), name.type))
    return kept
