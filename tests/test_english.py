"""English rules, on fixed annotations."""

import pytest

from sieve import Turn
from sieve.testing import annotated, clusters, resolver


def linked(matcher, *sentences, **rest):
    return clusters({"passes": [{"name": "p", "match": matcher}], **rest}, annotated(*sentences))


def phrase(text, label=""):
    tags = {"the": "DT", "of": "IN", "old": "JJ", "new": "JJ", ",": ",", "'s": "POS"}
    tags |= dict.fromkeys("he she it they her xe xem I me".split(), "PRP")
    words = (
        f"{w}/{tags.get(w) or ('NNP' if w[0].isupper() else 'NNS' if w[-1] == 's' else 'NN')}"
        for w in text.split()
    )
    return f"[{' '.join(words)}]{label}"


@pytest.mark.parametrize(
    "matcher, first, second, label, expected",
    [
        ("exact_match", "the mill", "the Mill", "", True),
        ("exact_match", "the mill", "the old mill", "", False),
        ("same_core", "Leeds , the city", "Leeds 's", "", True),
        ("same_head", "the owner of the mill", "the owner", "", True),
        ("same_last_token", "the owner of the mill", "the mill", "", True),
        ("same_content", "the old mill", "the new mill", "", True),
        ("no_new_modifiers", "the old mill", "the mill", "", True),
        ("no_new_modifiers", "the mill", "the old mill", "", False),
        ("different_modifiers", "the old mill", "the new mill", "", True),
        ("different_modifiers", "the old mill", "the mill", "", False),
        ("head_inside", "Mill Street", "the mill", "", True),
        ("acronym", "the Bank of New Zealand", "BNZ", "", True),
        ("acronym", "the Bank of New Zealand", "BBC", "", False),
        ("same_place", "France", "French", "", True),
        ("same_place", "Russia", "Russian", "", True),
        ("short_name", "Acme Tools Inc.", "Acme", "organization", True),
        ("name_variant", "Dr. Elizabeth Hale", "Hale", "person", True),
        ("name_variant", "Elizabeth Hale", "Liz", "person", True),
        ("name_variant", "Elizabeth Hale", "E. Hale", "person", True),
        ("name_variant", "Elizabeth Hale", "Jane Hale", "person", False),
        ("name_variant", "Mr. Hale", "Mrs. Hale", "person", False),
        ("pronoun_agreement", "Ada", "she", "person:female", True),
        ("pronoun_agreement", "Ada", "he", "person:female", False),
        ("pronoun_agreement", "Ada", "xem", "person:female", True),
        ("pronoun_agreement", "Ada", "I", "person:female", False),
        ("pronoun_agreement", "the nurse", "he", "person:female", True),
        ("pronoun_agreement", "the student", "they", "person", True),
        ("pronoun_agreement", "the uncle", "they", "person", False),
        ("pronoun_agreement", "the uncle", "it", "person", False),
        ("pronoun_agreement", "the mills", "it", "place", False),
        ("pronoun_agreement", "the firm", "they", "organization", True),
        ("pronoun_agreement", "xe", "she", "", False),
        ("singular_they", "Sam", "they", "person:male", True),
        ("singular_they", "Mr. Hale", "they", "person:male", False),
    ],
)
def test_matchers_on_two_phrases(matcher, first, second, label, expected):
    assert bool(linked([matcher], phrase(first, label), phrase(second, label))) == expected


@pytest.mark.parametrize(
    "constraint, first, second",
    [
        ({"no_conflict": ["number"]}, phrase("the mill"), phrase("the mills")),
        ({"no_conflict": ["type"]}, phrase("Paris", "place"), phrase("Hector", "person")),
        ({"no_conflict": ["gender"]}, phrase("the aunt", "person"), phrase("he")),
        ("distinct_names", phrase("Ann Hale", "person"), phrase("Jane Hale", "person")),
        ("shared_name_word", phrase("Ann", "person"), phrase("Hale", "person")),
    ],
)
def test_conflicts(constraint, first, second):
    assert linked([], first, second)
    assert not linked([], first, second, constraints=[constraint])


def test_overlap_and_i_within_i():
    friend = "[[his/PRP$] friend/NN]"
    hat = "[a/DT man/NN who/WP lost/VBD [his/PRP$] hat/NN]"
    assert linked([], friend) and not linked([], friend, constraints=["i_within_i"])
    assert linked([], hat, constraints=["i_within_i"]) and not linked(
        [], hat, constraints=["no_overlap"]
    )


def test_binding_and_reflexives():
    saw = "[Tom/NNP/2/nsubj] saw/VBD/0/root [{}/PRP/2/obj]"
    joined = "[Tom/NNP/2/nsubj] came/VBD/0/root and/CC/4/cc saw/VBD/2/conj [him/PRP/4/obj]"
    assert not linked([], saw.format("him"), constraints=["binding"])
    assert not linked([], joined, constraints=["binding"])
    assert linked(["clause_subject"], saw.format("himself"), constraints=["binding"]) == [
        ["Tom", "himself"]
    ]


def test_apposition_and_predicates():
    sentence = (
        "[Ada/NNP/7/nsubj] ,/,/4/punct [my/PRP$/4/nmod:poss aunt/NN/1/appos] "
        "is/VBZ/7/cop [a/DT/7/det pilot/NN/0/root]"
    )
    assert linked(["apposition"], sentence) == [["Ada", "my aunt"]]
    assert linked(["predicate_nominal"], sentence) == [["Ada", "a pilot"]]


@pytest.mark.parametrize(
    "sentence, expected",
    [
        ("[It/PRP/2/nsubj] rains/VBZ/0/root", True),
        ("[It/PRP] seems/VBZ that/IN", True),
        ("[It/PRP/3/expl] is/VBZ/3/cop hard/JJ/0/root to/TO/5/mark say/VB/3/csubj", True),
        ("[It/PRP/2/nsubj] broke/VBD/0/root", False),
    ],
)
def test_pleonastic_it(sentence, expected):
    assert resolver({}).begin(annotated(sentence)).mentions[0].pleonastic is expected


def test_a_quoted_i_is_its_speaker_and_no_other_quotations():
    said = "\"/`` [I/PRP] win/VBP ,/, \"/'' said/VBD [{}/NNP]person ./."
    found = linked(
        {"any": ["quoted_speaker", "same_speaker"]}, said.format("Ada"), said.format("Tom")
    )
    assert found == [["I", "Ada"], ["I", "Tom"]]


def test_i_and_you_swap_between_turns():
    document = annotated("[I/PRP] like/VBP [you/PRP]", "[You/PRP] like/VBP [me/PRP]")
    document.turns = [Turn(0, 10, "Ada"), Turn(11, 22, "Tom")]
    found = clusters({"passes": [{"name": "p", "match": ["same_participant"]}]}, document)
    assert found == [["I", "You"], ["you", "me"]]


def test_you_is_the_person_addressed():
    assert linked(
        ["vocative"], "[Priya/NNP]person ,/, will/MD [you/PRP] call/VB [Colin/NNP]person"
    ) == [["Priya", "you"]]


def test_split_antecedents_are_listed_and_not_linked():
    document = annotated(
        "[Al/NNP/2/nsubj]person met/VBD/0/root [Bo/NNP/2/obj]person",
        "[They/PRP/2/nsubj] left/VBD/0/root",
    )
    result = resolver({"extends": "rules"})(document)
    assert result.clusters == []
    assert [member.text for member in result.split_antecedents[0].members] == ["Al", "Bo"]


@pytest.mark.parametrize(
    "finder, head",
    [
        ("last_token", "club"),
        ("before_preposition", "president"),
        ("dependency", "president"),
        ("tree_rules", "president"),
    ],
)
def test_head_finders(finder, head):
    document = annotated(
        "[the/DT/2/det president/NN/0/root of/IN/5/case the/DT/5/det club/NN/2/nmod]"
    )
    document.trees = [
        "(ROOT (NP (NP (DT the) (NN president)) (PP (IN of) (NP (DT the) (NN club)))))"
    ]
    assert resolver({"mentions": {"head": finder}}).begin(document).mentions[0].head_word == head
