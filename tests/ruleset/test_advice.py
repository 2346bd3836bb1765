"""A first attempt at a condition either does what it seems to say, or is told what to write."""

import re

import pytest

import sieve as api
from conftest import texts
from sieve.testing import annotated, resolver


def anaphor(written):
    return f"passes: [{{name: p, match: same_head, anaphor: {written}}}]"


@pytest.mark.parametrize(
    "written, advice",
    [
        (anaphor(r'{text: {matches: "\bship"}}'), "single quotes"),
        (anaphor(r'{text: {matches: "\d+"}}'), "single quotes"),
        (anaphor("{text: /Ltd$/}"), "{matches: '...'}"),
        (anaphor("{head_word: [boat, '^ship']}"), "{matches: '...'}"),
        (anaphor("{matches: ship}"), "{text: {matches: ...}}"),
        (anaphor("{length: '<3'}"), "{at_most: N}"),
        (anaphor("{length: {at_least: 4, at_most: 2}}"), "nothing would pass"),
        (anaphor("{verb: said}"), "'governing_verb'"),
        (anaphor("{apposition: true}"), "'apposed'"),
        (anaphor("{kind: {not: pronoun}}"), "{not: {kind: pronoun}}"),
        (anaphor("{condition: party}"), "under `conditions`"),
        (anaphor("party") + "\nconditions: {party: {filter: {}}}", "{condition: party}"),
        ("conditions: {party: {kind: proper}}", "{filter: {kind: ...}}"),
        ("forbid: [{name: a, anaphor: {paradigm: it}}]", "{link: {anaphor: ...}}"),
        ("passes: [{name: ranked, forbid: []}]", "a key of the whole file"),
        ("passes: [{name: ranked, weights: []}]", "{rank: {weights: ...}}"),
        ("passes: [{name: ranked, rank: {weights: [{add: 1}]}}]", "item 1 of `weights` needs"),
        ("passes: [{name: p, merge: {across: true, match: types_agree}}]", "with an index"),
        ("corrections: [{mention: because [he] had, is: Bill}]", "brackets needs quotes"),
        ("corrections: [{mention: he, pronouns: she}]", "{set: {pronouns: ...}}"),
    ],
)
def test_a_fault_has_its_line_and_advice(write, written, advice):
    with pytest.raises(api.SieveError, match=f"mine.yaml:2: .*{re.escape(advice)}"):
        api.load(write("mine.yaml", f"extends: default\n{written}"))


@pytest.mark.parametrize(
    "wanted, expected",
    [
        ({"head_word": "Street"}, ["Mill Street"]),
        ({"possessor": "His"}, ["his shop"]),
        ({"text": ["/p/", "^_^", "US$", "His"]}, []),
    ],
)
def test_words_as_people_write_them(wanted, expected):
    document = annotated(
        "[[his/PRP$/2/nmod:poss] shop/NN/3/nsubj] faces/VBZ/0/root"
        " [Mill/NNP/5/compound Street/NNP/3/obj]"
    )
    found = resolver({"mentions": {"singletons": wanted}})(document, singletons=True)
    assert [text for (text,) in texts(found)] == expected
