"""The antecedent that each selector takes for the last pronoun."""

import pytest
from probing import document, name_of

from sieve.testing import clusters, resolver

# Pronouns look for agreeing nouns, once equal nouns are linked.
CASES = [
    ("first", "[ox] [ass/NN] [cow] [it]", "ox"),
    ("nearest", "[ox] [hen] [cow] [it]", "cow"),
    ("largest", "[ox] [hen] [Hen] [cow] [it]", "Hen"),
    ("largest", "[ox] [hen] [cow] [it]", "cow"),
    ("nearest_to_previous_match", "[ox]event [hen]event [it]", "hen"),
    ("nearest_to_previous_match", "[Ada]f [ox]event [hen]event [she] [it]", "ox"),
    ("nearest_to_previous_match", "[ox]event [Ada]f [hen]event [she] [it]", "hen"),
    ("most_salient", "[Ed/2/nsubj] met/0/root [Bo/2/obj] | [He/2/nsubj] left/0/root", "Ed"),
    ("most_salient", "[Ed/2/nsubj] left/0/root | [Bo/2/nsubj] sat/0/root | [He/0/root]", "Bo"),
    ("most_salient", "[Ed/2/nsubj] left/0/root | go/VB | go/VB/0/root to/3/case [Bo/1/obl] | "
     "[He/0/root]", "Bo"),
    ("most_salient", "[Ed/2/nsubj] lost/0/root [Bo/2/obj] [Cy/2/obj] [Jo/2/obj] "
     "[his/7/nmod:poss] hat/2/obj", "Ed"),
]  # fmt: skip


def antecedent(selector, text):
    pronouns = {"anaphor": {"kind": "pronoun"}, "antecedent": {"kind": ["nominal", "proper"]}}
    passes = [
        {"name": "equal", "match": ["same_head"]},
        {"name": "chosen", **pronouns, "match": ["pronoun_agreement"], "select": selector},
    ]
    links = resolver({"passes": passes})(text).links()
    return max(links, key=lambda link: link[0].start)[1].text


@pytest.mark.parametrize("spec, text, expected", CASES, ids=[name_of(c[0]) for c in CASES])
def test_choices(spec, text, expected):
    assert antecedent(spec, document(text)) == expected


def test_most_salient():
    """It shuns what is in no chain, and prefers the same pronoun."""
    text = document("[Ed/2/nsubj] met/0/root [Bo/2/obj] | [He/0/root]", chained=[0.1, 1, 1])
    assert antecedent("most_salient", text) == "Bo"
    last = {"name": "p", "anaphor": {"head_word": "his"}, "select": "most_salient"}
    assert clusters({"passes": [last]}, document("[him] [Bo] ! [his]")) == [["him", "his"]]


def test_most_salient_may_take_none():
    text = document("[the ox]animal" + " | go/VB on/IN and on/IN" * 6 + " | [it]", chained=[0.1, 1])
    for least, expected in (-9, [["the ox", "it"]]), (0, []):
        chosen = {"name": "p", "match": [], "select": {"most_salient": {"least": least}}}
        assert clusters({"passes": [chosen]}, text) == expected


@pytest.mark.parametrize(
    "text, expected",
    [
        ("[the old mill] | [the old mill]", [["the old mill"] * 2]),
        ("[an old mill] | [a new mill] | [the old mill]", [["an old mill", "the old mill"]]),
        ("[the mill] | [a mill]", []),
    ],
)
def test_best_described(text, expected):
    chosen = {"name": "p", "match": ["same_head"], "select": {"best_described": {"least": 0}}}
    assert clusters({"passes": [chosen]}, document(text)) == expected


def test_random():
    text = document("[ox] [hen] [cow] [it]")
    once, again = ([antecedent({"random": n}, text) for n in range(12)] for _ in range(2))
    assert once == again and set(once) == {"ox", "hen", "cow"}
