"""Files that a release wrote must open in every later one. Never regenerate these fixtures."""

import json

import sieve as api
from conftest import FIXTURES, texts
from sieve.testing import annotated

STORED = FIXTURES / "stored"


def test_a_ruleset_and_model_of_version_1():
    document = annotated("[Ivo/NNP]person:male left/VBD ./.", "[He/PRP] ran/VBD ./.")
    assert texts(api.load(STORED / "v1.yaml")(document)) == [["Ivo", "He"]]


def test_a_result_of_version_1():
    line = (STORED / "v1.jsonl").read_text("utf-8")
    old, new = json.loads(line), json.loads(api.Result.from_json(line).to_json())
    for before, after in zip(old["clusters"], new["clusters"], strict=True):
        assert after.pop("name") == before["mentions"][before["representative"]]["text"]
        assert (after.pop("type"), after.pop("aliases")) == ("person", [])
    assert new == old | {"quotations": [], "chapters": []}
