"""Mentions that the wording settles, where the network's spans fall short."""

from collections.abc import Iterator, Sequence

from sieve.plugin import Span

_STUDIED = frozenset("compared evaluated tested assessed studied examined validated".split())
_FINITE = "VBD", "VBP", "MD"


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


def with_names(
    found: Sequence[Span], forms: Sequence[str], heads: Sequence[int], apposed: Sequence[bool]
) -> Iterator[Span]:
    """A description takes in the name that follows it at once: "her brother Tom"."""
    ends = dict(sorted(found))
    for start, end in found:
        named = end in ends and forms[end].istitle() and forms[end - 1].islower()
        named = named and apposed[end] and start <= heads[end] < end
        if named and not any(a < start and b == end or a < end < b <= ends[end] for a, b in found):
            end = ends[end]
        yield start, end


def joined_subjects(
    found: Sequence[Span], forms: Sequence[str], opens: Sequence[bool], tags: Sequence[str]
) -> Iterator[Span]:
    """A sentence's first phrase with the name that "and" joins to it, before their verb."""
    ends = dict(sorted(found))
    for start, end in ends.items():
        last = ends.get(end + 1, len(forms))
        if opens[start] and last < len(forms) and forms[end] == "and":
            before_verb = tags[last] in _FINITE and forms[last - 1].istitle()
            if before_verb and not any(a <= end < b for a, b in found):
                yield start, last
