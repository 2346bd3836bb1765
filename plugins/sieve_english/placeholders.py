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

PERSON, ORGANIZATION = "person", "organization"
_JOINERS = lexicon.words("of for and & - the on") | lexicon.NAME_PARTICLES
_NO_NAMES = lexicon.TITLES | lexicon.MALE_WORDS | lexicon.FEMALE_WORDS | lexicon.NAME_SUFFIXES
_WORD = re.compile(r"[^\W\d_]+")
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
    owner = _owners(names)
    fullest: dict[_Name, _Name] = {}
    for name in names:
        fullest[owner[name]] = max(fullest.get(owner[name], name), name, key=lambda n: len(n.words))
    found = [(name.span, name.mention, name) for name in names]
    found += _echoes(names, owner, document)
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
    for mention in cluster:
        if mention.entity is None and not (mention.kind == "proper" or mention.name):
            continue
        plausible = [each for each in (PERSON, ORGANIZATION) if each in (mention.type or (each,))]
        guesses = (mention.likely_type, shared, *plausible)
        if "type" in mention.declared:
            guesses = tuple(plausible)
        elif shared in plausible:
            guesses = (shared,)
        type = next((guess for guess in guesses if guess in (PERSON, ORGANIZATION)), None)
        if type and mention.kind != "pronoun":
            name = _Name(mention, _tokens(mention, type), type)
            named = mention.entity is not None or not _NO_NAMES.issuperset(name.words)
            if named and not _LABEL.fullmatch(name.text):
                yield name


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


def _short_forms(names: list[_Name]) -> dict[tuple[str, ...], set[tuple[str, ...]]]:
    """The organizations that a first word or a row of initials may stand for."""
    found: dict[tuple[str, ...], set[tuple[str, ...]]] = {}
    for core in {_core(name) for name in names if name.type == ORGANIZATION}:
        initials = "".join(word[0] for word in core if word not in _JOINERS)
        for short in {core[0], initials} if len(core) > 1 else ():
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
    names: list[_Name], owner: dict[_Name, _Name], document: Annotated
) -> Iterator[tuple[Span, Mention, _Name]]:
    """Where a name's words stand outside every name: in a title, in lower case, within a token."""
    bearers: dict[str, _Name] = {}
    for name in sorted(names, key=lambda name: len(name.words), reverse=True):
        own = name.mention.name.words if name.mention.name else _core(name)
        for word in _WORD.findall(" ".join(own)):
            telling = name.type == PERSON or len(own) == 1 or not is_common(word)
            if telling and len(word) > 1 and word not in _NO_NAMES and word not in _JOINERS:
                bearers[word] = name
    hidden = {token for name in names for token in range(*name.tokens)}
    found: list[tuple[Span, _Name]] = []
    for match in _WORD.finditer(document.text) if bearers else ():
        word, (start, end) = match[0].lower(), match.span()
        if not (bearer := bearers.get(word)):
            continue
        token = min(document.token_span((start, end))[0], len(document.tokens) - 1)
        if token in hidden or (is_common(word) and not _stands_out(document, token, match[0])):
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
