"""Put a label in place of every name of a person or an organization.

A name that stays is the worst fault, so doubt counts toward hiding. Names come from mentions;
each of their words is then hidden wherever else it stands.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterator
from itertools import chain, pairwise

from sieve.plugin import Annotated, Mention, Mentions, Replacement, Span
from sieve_english import lexicon
from sieve_english.language import is_common
from sieve_english.name_finding import (
    JOINERS,
    LABEL,
    NO_NAMES,
    ORGANIZATION,
    PERSON,
    WORD,
    Named,
    find_names,
    name_run,
)
from sieve_english.names import formal

_Longer = dict[tuple[str, str], set[Hashable]]
_MAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")


def placeholders(
    clusters: list[list[Mention]], descriptions: bool, document: Annotated
) -> Iterator[Replacement]:
    """Put PERSON_1, ORGANIZATION_1 and so on in place of each entity's names."""
    names = find_names(clusters)
    owner = _owners(names)
    fullest: dict[Named, Named] = {}
    for name in names:
        fullest[owner[name]] = max(fullest.get(owner[name], name), name, key=lambda n: len(n.words))
    found = [(name.span, name.mention, name) for name in names]
    found += _strays(names, owner, document) if names else []
    labels, counts = dict[Named, str](), Counter[str]()
    taken = set(LABEL.findall(document.text))
    done = 0
    for span, mention, name in sorted(found, key=lambda item: (item[0][0], -item[0][1])):
        if span[1] <= done:
            continue
        entity, span, done = owner[name], (max(span[0], done), span[1]), span[1]
        while entity not in labels or labels[entity] in taken:
            counts[name.type] += 1
            labels[entity] = f"{name.type.upper()}_{counts[name.type]}"
        best = fullest[entity]
        yield Replacement(mention, *span, labels[entity], best.mention, best.text)


def _owners(names: list[Named]) -> dict[Named, Named]:
    """For each name, the one that stands for all those of its entity."""
    parent = {name: name for name in names}

    def root(name: Named) -> Named:
        while parent[name] is not name:
            parent[name] = name = parent[parent[name]]
        return name

    declared = {name: name.mention.entity for name in names}
    first: dict[Hashable, Named] = {}
    longer = _short_forms(names)
    wholes = _nicknamed(names)
    for name in names:
        for key in chain(_keys(name, longer), wholes.get(name, ())):
            ours, theirs = root(name), root(first.setdefault(key, name))
            if None in (both := (declared[ours], declared[theirs])) or both[0] == both[1]:
                parent[ours] = theirs
                declared[theirs] = both[0] if both[1] is None else both[1]
    return {name: root(name) for name in names}


def _nicknamed(names: list[Named]) -> dict[Named, list[Named]]:
    """The three parts of a name like `Tom "Red" Reed`, each with the first as its key."""
    found: dict[Named, list[Named]] = {}
    for parts in zip(names, names[1:], names[2:], strict=False):
        words = parts[0].mention.document.words
        gaps = [words[a.tokens[1] : b.tokens[0]] for a, b in pairwise(parts)]
        if gaps == [['"'], ['"']] and parts[0].type == parts[2].type == PERSON:
            found |= {part: [parts[0]] for part in parts}
    return found


def _core(name: Named) -> tuple[str, ...]:
    return tuple(word for word in name.words if word not in lexicon.COMPANY_SUFFIXES) or name.words


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words if word not in JOINERS)


def _short_forms(names: list[Named]) -> _Longer:
    """The keys of the longer names that a first word, or an organization's initials, may mean."""
    found: _Longer = {}
    for full in {name.mention.full_name for name in names} - {None}:
        if len(full.words) > 1:
            found.setdefault((PERSON, full.words[0]), set()).add(full)
    for core in {_core(name) for name in names if name.type == ORGANIZATION}:
        for short in {core[0], _initials(core)} if len(core) > 1 else ():
            found.setdefault((ORGANIZATION, short), set()).add(core)
    return found


def _keys(name: Named, longer: _Longer) -> Iterator[Hashable]:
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
    if len(core := _core(name)) == 1:
        shorts = formal(core[0]) if name.type == PERSON else core
        if (
            len(full := {key for short in shorts for key in longer.get((name.type, short), ())})
            == 1
        ):
            yield from full


def _strays(
    names: list[Named], owner: dict[Named, Named], document: Annotated
) -> Iterator[tuple[Span, Mention, Named]]:
    """The names' words outside every name, each with a mention that is made for it."""
    bearers: dict[str, Named] = {}
    for name in sorted(names, key=lambda name: (name.type == PERSON, -len(name.words))):
        for word in (own := _core(name)):
            telling = name.mention.name or len(own) == 1 or not is_common(word)
            if telling and len(word) > 1 and word not in NO_NAMES and word not in JOINERS:
                bearers[word] = name
    bare = Mentions(Annotated.of(document, spans=[]), Mention, lambda _, start, end: start)
    for span, bearer in chain(_addresses(bearers, document), _echoes(names, bearers, owner)):
        token = _token(document, span)
        yield span, Mention(bare, -1, token, token + 1, token), bearer


def _token(document: Annotated, span: Span) -> int:
    return min(document.token_span(span)[0], len(document.tokens) - 1)


def _addresses(bearers: dict[str, Named], document: Annotated) -> Iterator[tuple[Span, Named]]:
    """The mail addresses that spell out a name, as "aquill@example.org" does."""
    for match in _MAIL.finditer(document.text):
        parts = WORD.findall(match[0].lower())
        ends = (end for p in parts for n in range(4, len(p)) for end in (p[:n], p[-n:]))
        if bearer := next(filter(None, map(bearers.get, chain(parts, ends))), None):
            yield match.span(), bearer


def _echoes(
    names: list[Named], bearers: dict[str, Named], owner: dict[Named, Named]
) -> list[tuple[Span, Named]]:
    """Where a name's words recur: in a title, in lower case, within a token, as initials."""
    document, hidden = names[0].mention.document, {n for x in names for n in range(*x.tokens)}
    acronyms = {_initials(_core(name)).upper(): name for name in names if name.type != PERSON}
    proper = (m for m in names[0].mention.peers if m.kind == "proper" and m.likely_type == "place")
    places = {token for place in proper for token in range(*name_run(place, "place"))}
    found: list[tuple[Span, Named]] = []
    for match in WORD.finditer(document.text):
        word, (start, end) = match[0].lower(), match.span()
        acronym = acronyms.get(match[0]) if len(word) > 2 else None
        if not (bearer := bearers.get(word, acronym)):
            continue
        token = _token(document, (start, end))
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
    return found


def _stands_out(document: Annotated, token: int, written: str) -> bool:
    """Whether a common word is used as a name: "Rose" is, and "Will" in "Will you?" is not."""
    opens = token == document.sentences[document.sentence_of[token]][0]
    return written[0].isupper() and (not opens or document.tags[token].startswith("NN"))
