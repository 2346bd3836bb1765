"""Whether each entity matcher holds of two entities."""

from collections import Counter

import pytest
from probing import name_of

from sieve.data.topics import Topic, Vocabulary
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
    ({"full_names_agree": {"every": True}}, "J. Hale|John Hale", "Jane Hale", False),
    ({"full_names_agree": {"every": True}}, "J. Hale|John Hale", "John B. Hale", True),
    ("surname", "Hale", "Tom Hale Jr.", True),
    ("same_best_name", "Dr. Zoë O’Hale", "ZOE O'HALE", True),
    ("same_best_name", "Acme Inc.:organization", "ACME:organization", True),
    ("same_best_name", "Ann Hale", "Ann B. Hale", False),
    ("telling_names", "Ann Hale", "Oslo:place", True),
    ("telling_names", "Ann Hale", "Dr. Hale", False),
    ("telling_names", "A. Hale", "A. Hale", False),
    ("telling_names", "Navy:organization", "Navy:organization", False),
    ("middle_names", "Ann Hale", "Ann B. Hale", True),
    ("middle_names", "Ann C. Hale", "Ann B. Hale", False),
    ("misspelt", "Ann Reid", "Ann Reide", True),
    ("misspelt", "Mark Reid", "Mary Reid", False),
    ("clipped_name", "Vi Hale", "Virginia Hale", True),
    ("clipped_name", "Jo Hale", "John Hale", False),
    ("cut_short", "Chargers:organization", "San Diego Chargers:organization", True),
    ("cut_short", "Acme:organization", "Acme Motors Ltd:organization", True),
    ("cut_short", "Acme:organization", "Acme Research:organization", False),
    ("cut_short", "England:organization", "Bank of England:organization", False),
    ("types_alike", "Peru:place", "Peru:organization", True),
    ("types_alike", "Jordan", "Jordan:place", False),
    ("types_alike", "Ford:person he", "Ford:organization", False),
    ("types_alike", "Acme", "Acme Motors:organization", True),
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


def holds(spec, first, second):
    return EntityMatcher(Call.of(spec), installed()).judge(first, second)


def test_similar_context():
    texts = [("hale", "oboe", "reed", "hull"), ("hale", "oboe", "reed"), ("hale", "hull")]
    vocabulary, (first, second, third) = Vocabulary(texts, ()), map(profile, ["Hale"] * 3)
    assert not holds("similar_context", first, second)[0]
    for each, words in zip((first, second, third), texts, strict=True):
        each.topic = Topic((words,), ("hale",), vocabulary)
    assert holds("similar_context", first, second) == (True, ("similar_context: oboe, reed",))
    assert not holds("similar_context", first, third)[0]
    assert holds({"similar_context": 0.5}, first, third)[0]


def test_not_told_apart():
    first, second = profile("Ann"), profile("Ann Hale")
    first.prominent_in, second.prominent_in = ((1, "ann"),), ((1, "hale"), (2, "ann"))
    assert holds("not_told_apart", first, second)[0]
    second.prominent_in = ((1, "ann"),)
    assert not holds("not_told_apart", first, second)[0]


def test_also_called():
    short, long = profile("Sixers:organization"), profile("Philadelphia 76ers|Sixers:organization")
    long.known_as = {"Philadelphia 76ers"}
    assert holds("also_called", short, long)[0] and not holds("also_called", long, short)[0]


@pytest.mark.parametrize(
    "type, first, second, agree",
    [
        ("person", "boston dentist", "leeds striker", False),
        ("person", "dentist", "surgeon", True),
        ("person", "dentist", "keen host", True),
        ("person", "dentist", "the striker's brother", True),
        ("person", "danish actor", "swedish actor", False),
        ("place", "in texas", "in france", False),
        ("place", "in calif", "in california", True),
    ],
)
def test_descriptions_agree(type, first, second, agree):
    both = profile(f"Ann Hale:{type}"), profile(f"Ann Hale:{type}")
    both[0].descriptions, both[1].descriptions = {first}, {second}
    assert holds("descriptions_agree", *both)[0] is agree
