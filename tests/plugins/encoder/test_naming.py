"""Sentence ends and firms that the shape of a name settles."""

import pytest

from sieve_encoder import naming
from sieve_encoder.atoms import Atoms, find_atoms


def atoms(text):
    return Atoms.of(text, find_atoms(text))


@pytest.mark.parametrize(
    "text, before",
    [
        ("We met Mrs. Hunt. Susan, come here.", ["Hunt"]),
        ("We met Miss Price. Harry left.", ["Price"]),
        ("She joined Dalby Inc. It grew.", ["Inc"]),
        ("We met Mr. Chas. Dickens and Dr. J. Roe.", []),
        ("Dalby Corp. Chairman Al Roe left.", []),
    ],
)
def test_closing_stops(text, before):
    found = atoms(text)
    assert [found.forms[stop - 1] for stop in naming.closing_stops(found)] == before


def test_firms():
    forms = atoms("He left Harker & Co. for the Co-op, and then for Dalby Tools Ltd").forms
    assert [" ".join(forms[a:b]) for a, b in naming.firms(forms)] == [
        "Harker & Co",
        "Dalby Tools Ltd",
    ]


def test_a_firms_full_stop_is_its_own_where_the_sentence_goes_on():
    found = atoms("Dalby Inc., and Roe Ltd. both sued Harker Corp. It lost.")
    assert [found.forms[stop - 1] for stop in naming.inner_stops(found)] == ["Inc", "Ltd"]


def test_a_label_opens_a_line_only_after_a_sentences_end():
    text = "Ann: Ask Dalby.\nuser: He said\nthis: no.\r\nspeaker_1: Why?"
    found, _ = Atoms.read(text)
    assert [found.forms[atom] for atom in found.paragraphs] == ["Ann", "user", "speaker"]
