"""Confidence: its values, its model file, and the floor that rests on it."""

import json

import pytest

import sieve as api
from conftest import FIXTURES, STORY
from sieve.engine.evidence import GROUPS
from sieve.engine.state import Link
from sieve.testing import annotated, resolver

PLAIN = "Ada won. She was proud."


def confidences(used, text):
    return {m.text: m.confidence for c in used(text).clusters for m in c.mentions}


def model(weights):
    return json.dumps({"format": "sieve-confidence", "version": 1, "weights": weights})


@pytest.mark.parametrize("name", ["default", "literary", "rules", "perceptron"])
def test_a_plain_case_is_above_the_floor(name):
    used = api.load(name)
    found = confidences(used, PLAIN)
    assert found["Ada"] == 1 > found["She"] > used.ruleset.confidence.floor
    assert used.rewrite(PLAIN).text == "Ada won. Ada was proud."


def test_every_mention_has_one_and_json_keeps_it():
    result = api.load()(STORY.read_text(), singletons=True)
    assert all(0 < m.confidence <= 1 for c in result.clusters for m in c.mentions)
    assert api.Result.from_json(result.to_json()) == result


def test_an_old_ruleset_tells_a_good_link_from_a_bad_one():
    assert api.load(FIXTURES / "stored" / "v1.yaml").rewrite(PLAIN).edits
    first = resolver({"passes": [{"name": "p", "anaphor": {"kind": "pronoun"}, "select": "first"}]})
    text = "Ada bought a lamp. She loves the light that it gives."
    assert confidences(first, text)["it"] < 0.5
    assert first.rewrite(text).text == text.replace("She", "Ada")
    assert first.rewrite(text, min_confidence=0).text.endswith("that Ada gives.")
    unscored = annotated("[Ada/NNP]person:female won/VBD", "[She/PRP] liked/VBD [it/PRP]")
    assert confidences(first, unscored)["She"] > confidences(first, unscored)["it"]


def test_what_is_declared_is_certain():
    entities = [{"names": ["Ada Quill", "the Owl"]}]
    used = resolver({"extends": "default", "entities": entities})
    found = confidences(used, "Ada Quill came in. Everyone feared the Owl.")
    assert found == {"Ada Quill": 1, "the Owl": 1}


def test_a_rule_or_a_declaration_that_overrules_the_model_is_followed():
    text = "Mrs. Ames bought the Marigold in March. She leaked badly."
    rule = {"name": "boats", "anaphor": {"form": "she"}, "antecedent": {"head_word": "marigold"}}
    used = resolver({"extends": "default", "passes": [rule], "drop": ["no_conflict"]})
    assert used.rewrite(text).text.endswith("The Marigold leaked badly.")
    for name in "default", "rules":
        used = resolver({"extends": name, "entities": [{"names": ["John"], "pronouns": "she"}]})
        assert used.rewrite("John came in. She sat down.").text.endswith("John sat down.")


def test_doubt_passes_down_a_chain(write):
    weights = {"bias": -3, "least margin on the path": 2}
    path = write("m.json", model(dict.fromkeys(GROUPS, weights)))
    used = resolver({"passes": [], "confidence": {"model": str(path)}})
    state = used.run(annotated("[Ada/NNP] met/VBD [her/PRP] and/CC [her/PRP] and/CC [her/PRP]"))
    for index, margin in (1, 3.0), (2, 1.5), (3, 3.0):
        state.link(index, Link(state.mentions[index - 1], "ranked", (), margin))
    assert used.confidence(state) == [1, 0.953, 0.5, 0.5]
    state.chances[1] = 0.6
    assert used.confidence(state) == [1, 0.6, 0.5, 0.5]


def test_the_floor_comes_from_the_call_or_the_ruleset():
    used = api.load()
    own = confidences(used, PLAIN)["She"]
    assert used.rewrite(PLAIN, min_confidence=own).edits
    assert not used.rewrite(PLAIN, min_confidence=own + 0.001).edits
    strict = used.changed({"confidence": {"floor": 1}})
    assert not strict.rewrite(PLAIN).edits and strict.rewrite(PLAIN, min_confidence=0).edits


@pytest.mark.parametrize(
    "content, cause",
    [
        (None, "no such confidence model"),
        ("{", "damaged"),
        ("[]", "damaged"),
        ('{"format": "sieve-confidence", "version": 1}', "lacks 'weights'"),
        ('{"format": "sieve-confidence", "version": 2}', "upgrade Sieve"),
        (model({"other mention": {"bias": "high"}}), "'bias' is not a number"),
        (model({"other mention": {"bias": float("nan")}}), "'bias' is not a number"),
        (model({"other mentions": {}}), "did you mean 'other mention'"),
    ],
)
def test_a_bad_model_is_named(sieve, write, content, cause):
    write("mine.yaml", "extends: rules\nconfidence: {model: m.json}")
    if content:
        write("m.json", content)
    refusal = sieve("check", "mine.yaml").refusal()
    assert "m.json" in refusal and cause in refusal


def test_the_reports_show_it(sieve, write):
    write("a.txt", PLAIN)
    shown = f"{confidences(api.load(), PLAIN)['She']:.2f}"
    assert shown in sieve("resolve", "a.txt").out
    assert f"confidence {shown}" in sieve("resolve", "a.txt", "--format", "html").out
    explained = sieve("explain", "a.txt", "--mention", "She").out
    assert f"Confidence {shown} that “She” is “Ada”" in explained and "log-odds" in explained
    both = sieve("explain", "a.txt", "--mention", "She", "--mention", "Ada").out
    assert f"Confidence {shown}" in both
