"""What the shape of a name settles, so that the network need not guess."""

from collections.abc import Iterator, Sequence

from sieve.plugin import Span
from sieve_encoder.atoms import GLUED, Atoms

_TITLES = frozenset("Mr Mrs Ms Dr Miss".split())
_RANKS = frozenset("Prof Capt Lieut Genl Revd Surg Brig Chas Thos Robt Benj Edwd Richd".split())
_FIRMS = frozenset("Inc Corp Ltd Co LLC plc PLC GmbH".split())
_OPENERS = frozenset("It Its He She They We The This".split())


def closing_stops(atoms: Atoms) -> Iterator[int]:
    """Full stops that end a name and its sentence: "Mrs. Long. Kitty", "Acme Ltd. It"."""
    forms, gaps = atoms.forms, atoms.gaps
    for stop in (n for n in range(2, len(forms) - 1) if forms[n] == "." and gaps[n + 1] != GLUED):
        word, after = forms[stop - 1], forms[stop + 1]
        title = forms[stop - 3] if forms[stop - 2] == "." and stop > 2 else forms[stop - 2]
        surname = title in _TITLES and word.istitle() and len(word) > 3 and word not in _RANKS
        if (surname and after.istitle()) or (word in _FIRMS and after in _OPENERS):
            yield stop


def inner_stops(atoms: Atoms) -> Iterator[int]:
    """Full stops that belong to a firm's ending, since the sentence goes on: "Acme Inc., and"."""
    forms = atoms.forms
    for stop in (n for n in range(1, len(forms) - 1) if forms[n] == "."):
        goes_on = forms[stop + 1] in (",", ";") or forms[stop + 1].islower()
        if forms[stop - 1] in _FIRMS and atoms.gaps[stop] == GLUED and goes_on:
            yield stop


def firms(forms: Sequence[str]) -> Iterator[Span]:
    """Runs of capitalised atoms that end in "Ltd" or the like."""
    for last in (n for n, form in enumerate(forms) if form in _FIRMS):
        first = last
        while first and (forms[first - 1][:1].isupper() or forms[first - 1] == "&"):
            first -= 1
        if first < last and "-" not in forms[last + 1 : last + 2]:
            yield first, last + 1
