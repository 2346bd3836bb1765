"""Speakers passes, and the chain that the ranked one decodes."""

import gzip
import json
from itertools import product

import numpy as np
import pytest

import sieve as api
from sieve.engine.speakers.chain import Chain

TALK = """Ada Quill found Tom Reed at the gate.

"Have you seen my dog, Tom?" asked Ada.

"I saw it by the mill," said Tom.

"Was it with Ben? He has my whistle."

"I did not look."
"""


def spoken(result):
    def name(number):
        return None if number is None else result.clusters[number].name

    return [(name(q.speaker), name(q.addressee), q.rule) for q in result.quotations]


def texts(result, name):
    return [m.text for c in result.clusters if c.name == name for m in c.mentions]


@pytest.mark.parametrize("ruleset", ["default", "literary"])
def test_turns_alternate_and_pronouns_follow(ruleset):
    result = api.load(ruleset)(TALK)
    assert spoken(result) == [
        ("Ada Quill", "Tom Reed", "named-tag"),
        ("Tom Reed", "Ada Quill", "named-tag"),
        ("Ada Quill", "Tom Reed", "conversation"),
        ("Tom Reed", "Ada Quill", "conversation"),
    ]
    assert texts(result, "Tom Reed") == ["Tom Reed", "you", "Tom", "I", "Tom", "I"]
    assert texts(result, "Ben") == ["Ben", "He"]
    assert api.Result.from_json(result.to_json()) == result


def test_a_declaration_overrules_and_the_conversation_follows():
    declared = [{"words": "Was it with Ben", "speaker": "Tom Reed", "addressee": "Ada"}]
    result = api.load("literary").changed({"quotations": declared})(TALK)
    assert spoken(result)[2:] == [
        ("Tom Reed", "Ada Quill", "quotations"),
        ("Ada Quill", "Tom Reed", "conversation"),
    ]
    assert result.quotations[2].confidence == 1 and "my" in texts(result, "Tom Reed")


def test_a_lone_speaker_is_listed_in_json_alone(sieve, write):
    path = write("a.txt", '"The bridge is shut," said Inspector Vane.')
    found = sieve("resolve", path, "-f", "json").json()
    assert found["clusters"][found["quotations"][0]["speaker"]]["name"] == "Inspector Vane"
    assert "(0" not in sieve("resolve", path, "-f", "conll").out


def test_a_transcripts_turns_are_quotations():
    result = api.load()("Ada: Are you in?\nTom: I am.\nAda: Then I will come.")
    assert [q.text for q in result.quotations] == ["Are you in?", "I am.", "Then I will come."]
    assert spoken(result) == [
        ("Ada", "Tom", "turns"),
        ("Tom", "Ada", "turns"),
        ("Ada", "Tom", "turns"),
    ]


def test_a_rule_of_ones_own(write):
    rule = "{name: called, before: named-tag, speakers: {speaker: vocative, confidence: 0.25}}"
    result = api.load(write("r.yaml", f"extends: default\npasses: [{rule}]"))(TALK)
    assert spoken(result)[0][::2] == ("Tom Reed", "called")
    assert result.quotations[0].confidence == 0.25


@pytest.mark.parametrize(
    "change, cause",
    [
        ("passes: [{name: x, speakers: {}}]", "either a cue"),
        ("passes: [{name: x, speakers: {speaker: speach_tag}}]", "speech_tag"),
        ("passes: [{name: x, speakers: {features: [hearer]}}]", "has no `model`"),
        ("passes: [{name: conversation, speakers: {features: [hearer]}}]", "the ruleset lacks"),
        (
            "passes: [{name: conversation, speakers: {features: [inherited, plain_tag]}}]",
            "model lacks",
        ),
        ("passes: [{name: conversation, speakers: {floor: 2}}]", "maximum"),
        ("passes: [{name: ranked, waive: [bindings]}]", "binding"),
        ("quotations: [{words: Hello}]", "give a `speaker`"),
    ],
)
def test_faults_are_named(sieve, write, change, cause):
    assert cause in sieve("check", write("r.yaml", f"extends: default\n{change}")).refusal()


@pytest.mark.parametrize(
    "change, cause",
    [
        ({"version": 2}, "upgrade"),
        ({"rounds": []}, "damaged"),
        ({"calibration": [1e999, 0]}, "damaged"),
    ],
)
def test_a_bad_model_is_refused(sieve, write, tmp_path, change, cause):
    shipped = next(p for p in api.load().passes if p.name == "conversation").settings.model
    with gzip.open(shipped) as stream:
        data = json.load(stream) | change
    (tmp_path / "m.model").write_bytes(gzip.compress(json.dumps(data).encode()))
    ruleset = "extends: default\npasses: [{name: conversation, speakers: {model: m.model}}]"
    assert cause in sieve("check", write("r.yaml", ruleset)).refusal()


def test_marginals_equal_a_sum_over_every_path():
    random = np.random.default_rng(0)
    entities = np.array([[-1, 5, 7, -1], [-1, 7, 9, 5], [-1, 9, 5, -1], [-1, 5, 7, -1]])
    chain = Chain(entities, np.array([True, False, False, True]))
    scores, moves = random.normal(size=(4, 4, 2)), random.normal(size=(4, 6))
    potentials = chain.potentials(scores)
    pairs, made = np.zeros((3, 4, 4)), np.zeros((3, 6))
    for path in product(*(np.argwhere(potentials[n]) for n in range(3))):
        weight, used = np.prod([potentials[n][tuple(pair)] for n, pair in enumerate(path)]), []
        for n in 1, 2:
            (s, a), (t, b) = entities[n - 1][path[n - 1]], entities[n][path[n]]
            tests = [(t, b) == (s, a), (t, b) == (a, s), t == s, t == a, b == s, b == a]
            if any(tests):
                used.append((n, tests.index(True)))
                weight *= np.exp(moves[used[-1]])
        for n, pair in enumerate(path):
            pairs[n][tuple(pair)] += weight
        for move in used:
            made[move] += weight
    found, total = chain.marginals(potentials, moves, True), pairs[0].sum()
    assert np.allclose(found.pairs[:3], pairs / total) and np.allclose(
        found.moves[:3], made / total
    )
    assert np.allclose(found.pairs[3], potentials[3] / potentials[3].sum())
