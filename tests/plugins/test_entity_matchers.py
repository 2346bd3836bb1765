"""Whether each entity matcher holds of two entities."""

from collections import Counter

import pytest
from probing import name_of

from sieve.engine.entity_matching import EntityMatcher
from sieve.extension.registry import installed
from sieve.plugin import Call, Profile

# An entity is its names, then after a colon its type (else a person), then its pronouns.
CASES = [
    ("shared_name", "Ada Quill|Ada", "ADA", True),
    ("shared_name", "Ada Quill", "Ada", False),
    ("types_agree", "Ada", "Tom", True),
    ("types_agree", "Ada", "Tom:unknown", True),
    ("types_agree", "Paris", "Paris:place", False),
    ({"of_type": "place"}, "Hull:place", "York:place", True),
    ({"of_type": "place"}, "Hull:place", "York", False),
    ({"of_type": "place"}, "Hull", "York", False),
    ("name_part", "Hale", "Elizabeth Hale", True),
    ("name_part", "Liz", "Dr. Elizabeth Hale", True),
    ("name_part", "Miss Hale", "Elizabeth Hale", True),
    ("name_part", "Elizabeth Hale", "Hale", False),
    ("name_part", "Hale", "Hale", False),
    ("name_part", "Mr. Hale", "Elizabeth Hale|Miss Hale", False),
    ("name_part", "Hale|Tom Hale", "Elizabeth Hale", False),
    ("name_part", "Hale:place", "Elizabeth Hale", False),
    ("same_full_name", "Liz Hale", "Dr. Elizabeth Hale", True),
    ("same_full_name", "Ann Hale", "Elizabeth Hale", False),
    ({"same_full_name": {"nicknames": False}}, "Liz Hale", "Elizabeth Hale", False),
    ("retitled", "Dr. Hale", "Hale", True),
    ("retitled", "Dr. Hale", "Ann Hale", False),
    ("given_name", "Miss Ann", "Ann Hale", True),
    ("given_name", "John", "Mrs. John Hale", False),
    ("given_name", "Hale", "Ann Hale", False),
    ("surname", "Miss Hale", "Ann Hale", True),
    ("surname", "Sir Thomas", "Ed Thomas", False),
    ("nickname", "Lizzy", "Elizabeth Hale", True),
    ("nickname", "Lizzy", "Ann Hale", False),
    ("title_alone", "Colonel", "Col. Hale", True),
    ("title_alone", "Colonel Roe", "Colonel Hale", False),
    ("unmarried", "Mlle Hale", "Ann", True),
    ("unmarried", "Mrs. Hale", "Miss Hale", False),
    ("titles_agree", "Madame Hale", "Mrs. Hale", True),
    ("titles_agree", "Miss Hale", "Mrs. Hale", False),
    ("full_names_agree", "Ann", "Jane Hale", True),
    ("full_names_agree", "Ann Hale", "Jane Hale", False),
    ("initials_of", "WHO:organization", "World Health Organization:organization", True),
    ("initials_of", "U.S.A.:place", "United States of America:place", True),
    ("initials_of", "Who", "World Health Organization:organization", False),
    ("initials_of", "United Nations:organization", "UN:organization", False),
    ("initials_of", "Ugo Neri", "Una Nye", False),
    ("genders_agree", "Mr. Hale", "Mrs. Hale", False),
    ("genders_agree", "Mr. Hale:person she", "Kim:person his", True),
    ("genders_agree", "Mr. Hale", "Kim:person she her his", False),
    ("genders_agree", "Mr. Hale", "Kim:person they", True),
]


def profile(written):
    names, _, rest = written.partition(":")
    type, *pronouns = rest.split() or ["person"]
    type, names = None if type == "unknown" else type, names.split("|")
    return Profile(names[0], type, set(names), set(), Counter(pronouns), 1)


@pytest.mark.parametrize("spec, first, second, holds", CASES, ids=[name_of(c[0]) for c in CASES])
def test_cases(spec, first, second, holds):
    matcher = EntityMatcher(Call.of(spec), installed())
    assert matcher.judge(profile(first), profile(second))[0] is holds
