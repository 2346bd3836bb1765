"""The merge passes of `literary`, on fixed annotations."""

import pytest
from probing import document

from sieve.testing import resolver


def cast(*sentences, drop=()):
    """The names of each character that has several."""
    used = resolver(
        {"extends": "literary", "drop": ["characters", "conversation", "ranked", *drop]}
    )
    result = used(document(" || ".join(sentences)))
    groups = ({m.text for m in cluster.mentions} for cluster in result.clusters)
    return sorted(sorted(group) for group in groups if len(group) > 1)


def named(*names):
    return [f"[{name[:-1]}]{name[-1]} sat ." for name in names]


def test_a_family_stays_apart():
    names = named(
        "Mr. Halep",
        "Mrs. Halep",
        "Miss Halep",
        "Miss Halep",
        "Ann Halef",
        "Annf",
        "Halep",
        "Annief",
    )
    assert cast(*names) == [["Ann", "Ann Hale", "Annie", "Miss Hale"], ["Hale", "Mr. Hale"]]


def test_a_wife_is_not_her_husband():
    assert cast(*named("Mrs. John Halep", "John Halem", "Johnm")) == [["John", "John Hale"]]


def test_a_title_alone():
    assert cast(*named("Colonel Roem", "the Colonelp")) == [["Colonel Roe", "the Colonel"]]


def test_a_colonels_name_is_a_surname():
    assert cast(*named("Colonel Greym", "Grey Halem")) == []


def test_never_together():
    names = named("Ann Halef", "Mrs. Halef")
    assert cast(*names) == [["Ann Hale", "Mrs. Hale"]]
    assert cast(*names, *["[Ann Hale]f met [Mrs. Hale]f ."] * 4) == []


def test_likelier_reading():
    """The elder brother is plain "Mr. Hale"."""
    names = named("Mr. Halem") * 30 + named("Mr. John Halem") * 14
    assert cast(*names) == [["Mr. Hale", "Mr. John Hale"]]
    assert cast(*names, *named("George Halem")) == [["George Hale", "Mr. Hale"]]


def test_rarely_narrated():
    assert cast(*named("Henrym", "Harrym")) == []
    assert cast(*named("Henrym"), '" Sit/VB , [Harry]m . "') == [["Harry", "Henry"]]


@pytest.mark.parametrize("answers", ["[I]", "[Mrs. Long]f"])
def test_answers_to(answers):
    talk = ['" Sit/VB , [Kit]f , " [Ed]m said .', f'" No , " {answers} said .'] * 4
    assert cast(*talk) == [sorted([answers.strip("[]f"), "Kit"])]
    assert cast(*talk, drop=["called-by"]) == []


def test_declarations_overrule_the_cast():
    used = resolver(
        {
            "extends": "literary",
            "drop": ["conversation", "ranked"],
            "never_merge": [["Ann", "Ann Hale"]],
        }
    )
    assert not used(document(" || ".join(named("Annf", "Ann Halef")))).clusters
