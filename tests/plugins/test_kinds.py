"""Kinds of mistake that rules prevent, from raw text."""

from functools import cache

import pytest

import sieve as api
from sieve.testing import assert_resolves

load = cache(api.load)

KINDS = {
    "it says who someone is": [
        "Someone knocked on [the door]1. [It]2 was the postman.",
        "[The phone]1 rang twice. [It]2 was Dr. Okafor.",
    ],
    "it in a set phrase": ["They have [a strong plan]1 when [it]2 comes to hiring."],
    "a report describes, then names": [
        "[The former champion]1 is making a comeback. [Luis Ferreira]1 confirmed the news.",
        "[The doctor]1 came in. [John Smith]2 closed the door.",
    ],
    "a noun for a name": [
        "Exports grew once [Vietnam]1 cut taxes and opened [the nation's]1 ports.",
        "Talks stalled when [Texas]1 refused to open [the state's]1 books.",
    ],
    "the verb implies the cause": [
        "[Nina]1 thanked [Clara]2 because [she]2 had repaired [her]1 bicycle.",
        "[Peter]1 apologised to [Oscar]2 because [he]1 had broken [his]2 window.",
    ],
    "the clause is about the object": [
        "This call will flush [the buffer]1 so that [it]1 can be reused.",
    ],
    "the subject comes after the pronoun": [
        "Ana Ruiz ran the lab. [Eve Holm]2 left.\n\nIn [her]1 diary, [Ruiz]1 blamed Holm.",
        "[Ian Cole]1 drew the plans. After [his]1 death, [Mark Dunn]2 built the bridge.",
    ],
    "things don't act": ["I returned [the shoes]2 to [Zalora]1. [They]1 promised a refund."],
    "a firm is no person": [
        "[Harold Finch]1 made a lamp. [Lumora]2 was founded to sell it, and buyers admire [him]1.",
    ],
    "a firm ends the sentence": ["Sara left [the bakery]2. She joined Dalby Inc. [It]1 grew."],
    "ranks differ": ["[Captain Rowe]1 is brave. He leads us. [The Colonel]2 is a coward."],
    "a title is set against a name": [
        "[Lord Vane]1 is fair. He works. [The Bishop]2 lies. [Lord Vane]1 should rule, "
        "not [the Bishop]2.",
    ],
    "a firm greets its customers": [
        "Thanks for calling. [Orla Telecom]1 takes faults seriously, and [we]1 will ring back.",
    ],
    "a firm opens premises": [
        "[Anna Kerr]1 made a dye. Then [Tintora]2 opened two factories, and weavers thank [her]1.",
    ],
    "thanks imply an owner": ["[Eve]1 thanked [Ann]2 because [she]2 had found [her]1 cat."],
    "the weather": ["I like [the plan]1. Is [it]2 going to rain?"],
    "a shared surname": [
        "[Paul Meyer]1 runs a bank.\n\nThe prize went to [Eva Meyer]2. [Meyer]2 thanked the jury.",
    ],
    "a title before a surname": ["[Dr. Russell]1 laughed. [Russell Vane]2 signed the will."],
}  # fmt: skip


@pytest.mark.parametrize(
    "marked", [pytest.param(each, id=kind) for kind, texts in KINDS.items() for each in texts]
)
def test_default(marked):
    assert_resolves(load("default"), marked)


def together(text, first, second):
    """Whether one cluster has mentions that hold these words, however far each mention reaches."""
    clusters = ([m.text for m in cluster.mentions] for cluster in load("default")(text).clusters)
    return any(first in each[0] and any(second in m for m in each[1:]) for each in clusters)


def test_a_name_after_two_jobs():
    text = "Singer and actress Dana Whitlock arrived late. Whitlock apologised."
    assert together(text, "Dana", "Whitlock")


def test_a_nickname_is_no_second_entity():
    text = "Ireland, often called the Emerald Isle, is wet. Many people tour the isle by car."
    assert together(text, "Ireland", "the isle")


@pytest.mark.parametrize("word, same", [("A different", False), ("Later", True)])
def test_namesakes(word, same):
    assert together(f"Sam Ortiz won the race. {word} Sam Ortiz came last.", "Sam", "Sam") is same
