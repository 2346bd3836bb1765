"""Put a label in place of every name of a person or an organization.

A name that stays is the worst fault, so doubt counts toward hiding. Names come from mentions;
each of their words is then hidden wherever else it stands.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from sieve.plugin import Annotated, Mention, Mentions, Replacement, Span
from sieve_english import lexicon
from sieve_english.language import is_common
from sieve_english.names import name_tokens
from sieve_english.rewriting import trimmed
from sieve_english.wording import in_capitals

PERSON, ORGANIZATION = "person", "organization"
_JOINERS = lexicon.words("of for and & - the on") | lexicon.NAME_PARTICLES
_NO_NAMES = lexicon.TITLES | lexicon.MALE_WORDS | lexicon.FEMALE_WORDS | lexicon.NAME_SUFFIXES
_NO_NAMES |= lexicon.words("vice deputy assistant chair chairman director chief ceo cfo cto")
_HONORIFICS = lexicon.words("mr mrs ms miss mx dr prof professor sir dame")
_INSTITUTIONS = lexicon.COMPANY_SUFFIXES | lexicon.words(
    """university college school academy institute hospital clinic bank court council ministry
    department agency association society foundation club airlines airways"""
)
_LOCATING = lexicon.words("in to from near into across around throughout visit visited visits")
_WORD = re.compile(r"[^\W\d_]+")
_CITED = re.compile(r",\s(1[6-9]|20)\d\d[a-z]?[;)]|\set al\b")
_LABEL = re.compile(r"(?:PERSON|ORGANIZATION)_\d+")


@dataclass(eq=False)
class _Name:
    """One place where a name stands."""

    mention: Mention
    tokens: Span
    type: str

    def __post_init__(self) -> None:
        self.span = self.mention.document.character_span(self.tokens)
        self.text = " ".join(self.mention.document.text[slice(*self.span)].split())
        self.words = tuple(_WORD.findall(self.text.lower()))


def placeholders(
    clusters: list[list[Mention]], descriptions: bool, document: Annotated
) -> Iterator[Replacement]:
    """Put PERSON_1, ORGANIZATION_1 and so on in place of each entity's names."""
    names = sorted((name for cluster in clusters for name in _names(cluster)), key=_place)
    names = _outermost(names)
    hidden = {token for name in names for token in range(*name.tokens)}
    names = [_whole(name, hidden) for name in names]
    owner = _owners(names)
    fullest: dict[_Name, _Name] = {}
    for name in names:
        fullest[owner[name]] = max(fullest.get(owner[name], name), name, key=lambda n: len(n.words))
    found = [(name.span, name.mention, name) for name in names]
    found += _echoes(names, owner, hidden, document) if names else []
    labels, counts = dict[_Name, str](), Counter[str]()
    taken = set(_LABEL.findall(document.text))
    for span, mention, name in sorted(found, key=lambda item: item[0]):
        entity = owner[name]
        while entity not in labels or labels[entity] in taken:
            counts[name.type] += 1
            labels[entity] = f"{name.type.upper()}_{counts[name.type]}"
        best = fullest[entity]
        yield Replacement(mention, *span, labels[entity], best.mention, best.text)


def _place(name: _Name) -> Span:
    return name.tokens[0], -name.tokens[1]


def _names(cluster: list[Mention]) -> Iterator[_Name]:
    """The names among a cluster's mentions that may be a person's or an organization's."""
    votes = Counter(mention.likely_type for mention in cluster if mention.kind != "pronoun")
    votes.update(PERSON for mention in cluster if mention.paradigm in ("he", "she"))
    shared = max(votes, key=votes.__getitem__, default=None)
    for mention in filter(_holds_name, cluster):
        if type := _type(mention, shared):
            name = _Name(mention, _tokens(mention, type), type)
            named = mention.entity is not None or not _NO_NAMES.issuperset(name.words)
            if named and not _LABEL.fullmatch(name.text):
                yield name


def _holds_name(mention: Mention) -> bool:
    """The tagger misses some names, so a head that is no ordinary word may be one too."""
    if mention.kind == "pronoun":
        return False
    if mention.kind == "proper" or mention.name or mention.entity is not None:
        return True
    word, document = mention.document.words[mention.head], mention.document
    opens = mention.head == document.sentences[mention.sentence][0]
    if len(word) < 2 or not word.replace(".", "").isalpha():
        return False
    capital = word[0].isupper() and not opens and not in_capitals(mention)
    lone = mention.end - mention.start == 1 and mention.likely_type == PERSON
    if is_common(word.lower()):
        return _is_cited(mention) or (lone and word.istitle() and mention.head_tag == "JJ")
    return (capital or lone) and not mention.plural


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


def _tokens(mention: Mention, type: str) -> Span:
    """The capitalised words around the head, and the small words between them."""
    if mention.name:
        return name_tokens(mention)
    document, (first, last) = mention.document, trimmed(mention)
    words, lower = document.words, document.lower
    joiners = _JOINERS if type == ORGANIZATION else lexicon.NAME_PARTICLES | {"-"}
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


def _whole(name: _Name, taken: set[int]) -> _Name:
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
        return gap == "-" or (gap == " " and (tagged or rare))

    def step(token: int, way: int) -> int:
        return token + way * (2 if words[max(token + way, 0) : token + way + 1] == ["-"] else 1)

    while joins(before := step(start, -1), start):
        start = before
    while joins(after := step(end - 1, 1), end - 1):
        end = after + 1
    taken.update(range(start, end))
    return _Name(name.mention, (start, end), name.type)


def _outermost(names: list[_Name]) -> list[_Name]:
    """Names in order, none overlapping; one that reaches past another keeps the rest."""
    kept: list[_Name] = []
    for name in names:
        done = kept[-1].tokens[1] if kept else 0
        if name.tokens[0] >= done:
            kept.append(name)
        elif name.tokens[1] > done:
            kept.append(_Name(name.mention, (done, name.tokens[1]), name.type))
    return kept


def _owners(names: list[_Name]) -> dict[_Name, _Name]:
    """For each name, the one that stands for all those of its entity."""
    parent = {name: name for name in names}

    def root(name: _Name) -> _Name:
        while parent[name] is not name:
            parent[name] = name = parent[parent[name]]
        return name

    declared = {name: name.mention.entity for name in names}
    first: dict[Hashable, _Name] = {}
    longer = _short_forms(names)
    for name in names:
        for key in _keys(name, longer):
            ours, theirs = root(name), root(first.setdefault(key, name))
            if None in (both := (declared[ours], declared[theirs])) or both[0] == both[1]:
                parent[ours] = theirs
                declared[theirs] = both[0] if both[1] is None else both[1]
    return {name: root(name) for name in names}


def _core(name: _Name) -> tuple[str, ...]:
    return tuple(word for word in name.words if word not in lexicon.COMPANY_SUFFIXES) or name.words


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words if word not in _JOINERS)


def _short_forms(names: list[_Name]) -> dict[tuple[str, ...], set[tuple[str, ...]]]:
    """The organizations that a first word or a row of initials may stand for."""
    found: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for core in {_core(name) for name in names if name.type == ORGANIZATION}:
        for short in {core[0], _initials(core)} if len(core) > 1 else ():
            found.setdefault((short,), set()).add(core)
    return found


def _keys(name: _Name, longer: dict[tuple[str, ...], set[tuple[str, ...]]]) -> Iterator[Hashable]:
    """Names that share one of these are one entity's."""
    mention = name.mention
    yield name.type, mention.cluster
    if mention.ambiguous_name:
        if len(mention.cluster.union("full_name")) == 1:
            yield name.words
        return
    if mention.name:
        yield mention.full_name
    yield _core(name)
    if name.type == ORGANIZATION and len(full := longer.get(_core(name), ())) == 1:
        yield from full


def _echoes(
    names: list[_Name], owner: dict[_Name, _Name], hidden: set[int], document: Annotated
) -> Iterator[tuple[Span, Mention, _Name]]:
    """Where a name's words stand outside every name: in a title, in lower case, within a token."""
    bearers: dict[str, _Name] = {}
    for name in sorted(names, key=lambda name: len(name.words), reverse=True):
        for word in (own := _core(name)):
            telling = name.mention.name or len(own) == 1 or not is_common(word)
            if telling and len(word) > 1 and word not in _NO_NAMES and word not in _JOINERS:
                bearers[word] = name
    acronyms = {_initials(_core(name)).upper(): name for name in names if name.type != PERSON}
    proper = (m for m in names[0].mention.peers if m.kind == "proper" and m.likely_type == "place")
    places = {token for place in proper for token in range(*_tokens(place, "place"))}
    found: list[tuple[Span, _Name]] = []
    for match in _WORD.finditer(document.text):
        word, (start, end) = match[0].lower(), match.span()
        acronym = acronyms.get(match[0]) if len(word) > 2 else None
        if not (bearer := bearers.get(word, acronym)):
            continue
        token = min(document.token_span((start, end))[0], len(document.tokens) - 1)
        plain = is_common(word) and not (acronym or _stands_out(document, token, match[0]))
        if token in hidden or plain:
            continue
        if bearer.type == ORGANIZATION and token in places and len(_core(bearer)) > 1:
            continue
        if found and owner[found[-1][1]] is owner[bearer]:
            (before, until), _ = found[-1]
            if start - until == 1 and document.text[until] in " -":
                start = before
                found.pop()
        found.append(((start, end), bearer))
    bare = Mentions(Annotated.of(document, spans=[]), Mention, lambda _, start, end: start)
    for span, bearer in found:
        token = min(document.token_span(span)[0], len(document.tokens) - 1)
        yield span, Mention(bare, -1, token, token + 1, token), bearer


def _stands_out(document: Annotated, token: int, written: str) -> bool:
    """Whether a common word is used as a name: "Rose" is, and "Will" in "Will you?" is not."""
    opens = token == document.sentences[document.sentence_of[token]][0]
    return written[0].isupper() and (not opens or document.tags[token].startswith("NN"))
