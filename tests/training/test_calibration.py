"""Fitting confidence models."""

import json

import pytest

import sieve as api
from conftest import HARBOUR, read
from sieve.engine.confidence import ConfidenceModel, general
from sieve.engine.evidence import OTHER, PRONOUN
from sieve.plugin import Setting, bundle, fit
from sieve.training import calibration

OWN = "extends: default\npasses: [{name: ranked, rank: {model: mine.model}}]\n"


def test_the_fit_finds_the_true_odds_and_few_examples_move_it_little():
    def examples(count):
        rights = [True] * 3 * count + [False] * count
        return [calibration.Example(OTHER, {"bias": 1.0}, right, 1.0, "p") for right in rights]

    prior = ConfidenceModel({OTHER: {"bias": -2.0, "unseen": 0.5}})
    many, few = (calibration.fit(examples(n), prior).weights[OTHER] for n in (10_000, 1))
    assert many == {"bias": pytest.approx(1.099, abs=0.01), "unseen": 0.5}
    assert -2 < few["bias"] < -1


@pytest.mark.parametrize("dev", [(), ("--dev", HARBOUR)])
def test_training_puts_one_beside_the_model_where_it_is_found(sieve, write, tmp_path, dev):
    path, beside = write("mine.yaml", OWN), tmp_path / "mine.confidence.json"
    assert "mine.confidence.json" in sieve("train", HARBOUR, "-r", path, *dev).err
    used = api.load(path)
    assert used.confidence.model == ConfidenceModel.read(beside)
    assert used.confidence.model.weights[PRONOUN] != general().weights[PRONOUN]
    assert beside.read_bytes() in bundle.files(used.ruleset, used.registry).values()
    first = beside.read_bytes()
    (tmp_path / "mine.model").unlink()
    assert "--force" in sieve("train", HARBOUR, "-r", path, *dev).refusal()
    assert sieve("train", HARBOUR, "-r", path, *dev, "--force").status == 0
    assert beside.read_bytes() == first


def test_the_option_model_brings_its_confidence_along(sieve, write, tmp_path):
    assert sieve("train", HARBOUR, "--continue-from", "default", "-o", "a.model").status == 0
    data = json.loads((tmp_path / "a.confidence.json").read_text())
    write("a.confidence.json", json.dumps(data | {"weights": {PRONOUN: {"bias": 0}}}))
    write("a.txt", "Ada won. She was proud.")
    result = sieve("resolve", "a.txt", "--model", "a.model", "-f", "json").json()
    assert result["clusters"][0]["mentions"][1]["confidence"] == 0.5


def test_a_ruleset_without_a_ranker(sieve, write, tmp_path):
    options = "train", HARBOUR, "--confidence-only", "-r"
    assert "--output" in sieve(*options, "rules").refusal()
    assert "shipped" in sieve(*options, "default", "--force").refusal()
    write("mine.yaml", "extends: rules\nconfidence: {model: sure.json}")
    assert sieve(*options, "mine.yaml").status == 0
    assert "pronouns" in api.load(tmp_path / "mine.yaml").confidence.model.passes


def test_fit_writes_only_the_rulesets_own(write, tmp_path):
    inherited = api.load().confidence.model
    fit(write("mine.yaml", OWN), read(HARBOUR), Setting())
    assert api.load(tmp_path / "mine.yaml").confidence.model == inherited
    fit(write("mine.yaml", OWN + "confidence: {model: sure.json}"), read(HARBOUR), Setting())
    assert api.load(tmp_path / "mine.yaml").confidence.model != inherited
    assert api.load().confidence.model == inherited
