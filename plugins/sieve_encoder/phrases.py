"""Mentions that the wording settles, where the network's spans fall short."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from sieve.plugin import Span
from sieve_encoder import naming
from sieve_english.lexicon import NEOPRONOUNS, PRONOUNS

_STUDIED = frozenset("compared evaluated tested assessed studied examined validated".split())
_FINITE = "VBD", "VBP", "MD"
_NEO = frozenset(form for form, found in PRONOUNS.items() if found.subject in NEOPRONOUNS)


class Parse(NamedTuple):
    """What the network says of each atom of a window."""

    forms: Sequence[str]
    words: Sequence[bool]
    """Whether it starts a word; one more item stands for the window's end."""
    opens: Sequence[bool]
    """Whether it starts a sentence."""
    tags: Sequence[str]
    heads: Sequence[int]
    deps: Sequence[str]


def one_for_a_head(parse: Parse) -> Callable[[int, int], bool]:
    """A test for spans, best first: whole words within one sentence, with a head not yet seen."""
    forms, words, opens, _, heads, deps = parse
    sentences, seen = list(accumulate(opens)), set[tuple[int, int]]()

    def acceptable(start: int, end: int) -> bool:
        if not (words[start] and words[end]) or sentences[start] != sentences[end - 1]:
            return False
        tops, joined = [], []
        for atom in filter(words.__getitem__, range(start, end)):
            head, first = heads[atom], forms[atom][:1]
            if (head == atom or not start <= head < end) and (first.isalnum() or first in "$£€%"):
                tops.append(atom)
            if deps[atom] == "conj":
                joined.append(head)
        if len(tops) != 1:
            return any(form[:1].isalnum() for form in forms[start:end])
        key = tops[0], joined.count(tops[0])
        fresh = key not in seen
        seen.add(key)
        return fresh

    return acceptable


def settled(found: Sequence[Span], parse: Parse, scheme: str) -> list[Span]:
    """The network's spans, with their edges put right, and those that it underrates."""
    forms, words = parse.forms, parse.words
    found = [without_dates(forms, *span) for span in without_samples(found, forms)]
    if scheme == "ontonotes":
        found = list(with_names(found, parse))
    missed = [(n, n + 1) for n, form in enumerate(forms) if form.lower() in _NEO]
    for start, end in *lone_names(parse), *naming.firms(forms):
        if not any(a < end and start < b for a, b in found):
            missed.append((start, end))
    if "and" in forms:
        missed += joined_subjects(found, parse)
    return sorted({*found, *(span for span in missed if words[span[0]] and words[span[1]])})


def lone_names(parse: Parse) -> Iterator[Span]:
    """A capitalised noun that is a subject, or a name that opens a sentence before a comma."""
    forms, _, opens, tags, _, deps = parse
    for n, tag in enumerate(tags):
        if tag == "NNP":
            if deps[n] == "nsubj" or (opens[n] and "," in forms[n + 1 : n + 2]):
                yield n, n + 1
        elif tag == "NN" and deps[n] == "nsubj" and forms[n].istitle():
            yield n, n + 1


def without_samples(found: Sequence[Span], forms: Sequence[str]) -> list[Span]:
    """In "compared three drugs in 90 patients", the patients are no part of the drugs."""
    samples = {
        end: start - 1
        for start, end in found
        if start and forms[start].isdigit() and forms[start - 1] in ("in", "on", "among")
    }
    return [
        (start, samples[end])
        if start and forms[start - 1] in _STUDIED and samples.get(end, 0) > start
        else (start, end)
        for start, end in found
    ]


def without_dates(forms: Sequence[str], start: int, end: int) -> Span:
    """Leave "(1871-1940)" off a name. The corpora have it both ways."""
    if forms[end - 1] == ")" and "(" in forms[start + 1 : end]:
        opening = end - 1 - forms[start:end][::-1].index("(")
        inside = forms[opening + 1 : end - 1]
        years = sum(form.isdecimal() and len(form) == 4 for form in inside)
        if years > 1 or (years and (inside[0].isdecimal() or "born" in inside)):
            return start, opening
    return start, end


def with_names(found: Sequence[Span], parse: Parse) -> Iterator[Span]:
    """A description takes in the name that follows it at once: "her brother Tom"."""
    forms, ends = parse.forms, dict(sorted(found))
    for start, end in found:
        named = end in ends and forms[end].istitle() and forms[end - 1].islower()
        named = named and parse.deps[end] == "appos" and start <= parse.heads[end] < end
        if named and not any(a < start and b == end or a < end < b <= ends[end] for a, b in found):
            end = ends[end]
        yield start, end


def joined_subjects(found: Sequence[Span], parse: Parse) -> Iterator[Span]:
    """A sentence's first phrase with the name that "and" joins to it, before their verb."""
    forms, ends = parse.forms, dict(sorted(found))
    for start, end in ends.items():
        last = ends.get(end + 1, len(forms))
        if parse.opens[start] and last < len(forms) and forms[end] == "and":
            before_verb = parse.tags[last] in _FINITE and forms[last - 1].istitle()
            if before_verb and not any(a <= end < b for a, b in found):
                yield start, last
