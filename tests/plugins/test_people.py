"""People whom the shipped rulesets keep apart: namesakes, and the narrator from the narrated."""

import pytest
from probing import document

from sieve.testing import clusters


def marked(names):
    return document(" | ".join(f"[{name}]p" for name in names.split(", ")))


@pytest.mark.parametrize(
    "entity, names, expected",
    [
        ({}, "Mr. Roe, Mrs. Roe, Roe", "Mr. Roe, Roe"),
        ({}, "Mrs. Roe, Miss Roe, Roe", "Mrs. Roe, Roe"),
        ({}, "Lord Roe, Lady Roe, Roe", "Lord Roe, Roe"),
        ({}, "Uncle Roe, Aunt Roe, Mr Roe", "Uncle Roe, Mr Roe"),
        ({}, "MR. ROE, MS. ROE, ROE", "MR. ROE, ROE"),
        ({}, "Mr. Roe, Mrs. Roe, Roe, old Mrs. Roe", "Mrs. Roe, Roe, old Mrs. Roe"),
        ({}, "Dr. Roe, Ms. Roe, Mrs. Roe", "Dr. Roe, Ms. Roe, Mrs. Roe"),
        ({"pronouns": "she"}, "Mr. Roe, Mrs. Roe, Roe", "Mrs. Roe, Roe"),
        ({"gender": "male"}, "Mrs. Roe, Roe, Dr. Roe", "Roe, Dr. Roe"),
        ({"pronouns": "they"}, "Mr. Roe, Roe", "Mr. Roe, Roe"),
        ({"names": ["Roe", "Mr. Roe"]}, "Mrs. Roe, Roe, Dr. Roe", "Roe, Dr. Roe"),
        ({"names": ["Roe", "Mrs. Hale"]}, "Mr. Roe, Miss Roe, Mrs. Hale", "Miss Roe, Mrs. Hale"),
        ({"names": ["Miss Roe", "Mrs. Roe"]}, "Miss Roe, Mrs. Roe", "Miss Roe, Mrs. Roe"),
    ],
)
def test_a_declared_name_under_conflicting_titles(entity, names, expected):
    ruleset = {"entities": [{"names": ["Roe"]} | entity]}
    assert clusters(ruleset, marked(names)) == [expected.split(", ")]


def test_no_pass_joins_a_namesake_to_the_entity():
    ruleset = {"entities": [{"names": ["Roe"]}], "passes": [{"name": "p", "match": ["same_head"]}]}
    found = clusters(ruleset, marked("Mr. Roe, Mrs. Roe, Roe, Mr. Roe, Mrs. Roe"))
    assert found == [["Mr. Roe", "Roe", "Mr. Roe"], ["Mrs. Roe", "Mrs. Roe"]]


def test_the_darcys_from_raw_text():
    ruleset = {"extends": "default", "entities": [{"names": ["Darcy"]}]}
    assert clusters(ruleset, "Mr. Darcy smiled at Mrs. Darcy.") == []


@pytest.mark.parametrize("ruleset", ["default", "literary", "perceptron", "rules"])
def test_the_narrator_is_not_named_for_want_of_a_better_choice(ruleset):
    eager = {"name": "eager", "anaphor": {"form": "i"}, "antecedent": {"kind": "proper"}}
    for changes in {}, {"passes": [eager]}:
        for text in "Tom met Bob. Bob waved. Bob sat. I like him.", "Tom met Bob. I like him.":
            assert not any("I" in c for c in clusters({"extends": ruleset, **changes}, text))


def test_a_declaration_names_the_narrator():
    ruleset = {"extends": "rules", "entities": [{"names": ["Bob", "[I] sat"]}]}
    found = clusters(ruleset, document("They met [Bob]m . | [I] sat . | [I] left ."))
    assert found == [["Bob", "I", "I"]]
