import csv
import gzip
import io
import json

import numpy as np
import pytest

from conftest import FIXTURES, HARBOUR
from sieve.ruleset.specs import Losses, Ranking
from sieve.training import learners
from sieve.training.instances import Instance

RULESET = """
passes:
  - name: ranked
    rank:
      model: mine.model
      features: [new_entity, same_head, pronoun_agreement, {product: [distance, {anaphor: kind}]}]
"""


@pytest.fixture
def trained(sieve, write):
    write("mine.yaml", RULESET)
    ran = sieve("train", HARBOUR, "-r", "mine.yaml", "--gold-mentions", "--dev", HARBOUR)
    assert ran.status == 0, ran.err
    return ran


def test_training_reports_and_keeps_its_best_epoch(sieve, trained):
    rows = [line.split() for line in trained.out.splitlines()[2:12]]
    kept = next(row for row in rows if row[-1] == "kept")
    assert float(kept[2]) == max(float(row[2]) for row in rows) and "same_head" in trained.out
    scores = sieve("evaluate", HARBOUR, "-r", "mine.yaml", "--gold-mentions", "--json").json()
    assert 100 * scores["conll"] == pytest.approx(float(kept[2]), abs=0.06)


@pytest.mark.parametrize("learner", ["perceptron", "loglinear", "stumps"])
def test_each_learner_learns_and_repeats_itself(sieve, write, tmp_path, learner):
    write("mine.yaml", RULESET)
    options = HARBOUR, "-r", "mine.yaml", "--gold-mentions"
    for name in "ab":
        assert sieve("train", *options, "--learner", learner, "--output", name).status == 0
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert sieve("evaluate", *options, "--model", "a", "--json").json()["antecedent"]["f1"] > 0.6


def test_the_perceptron_averages_over_every_step():
    from random import Random

    instance = Instance(np.array([1, 2]), None, np.array([0, 1, 2]), np.array([False, True]), 0)
    settings = Ranking((), rate=1, losses=Losses(false_new=3))
    epochs = learners.perceptron([instance], np.zeros(3, np.float32), settings, Random(0))
    found = [(weights[2], errors) for (weights, errors), _ in zip(epochs, range(3), strict=False)]
    assert found == [(1, 1), (1.5, 0), (pytest.approx(5 / 3), 0)]


def test_continuing_from_a_shipped_model_keeps_what_it_knew(sieve):
    options = "train", FIXTURES / "tiny.conllu", "-r", "perceptron", "--epochs", 1, "--output"
    sieve(*options, "fresh")
    sieve(*options, "continued", "--continue-from", "perceptron")
    fresh, continued = (
        sieve("evaluate", HARBOUR, "-r", "perceptron", "--model", name, "--json").json()["conll"]
        for name in ("fresh", "continued")
    )
    assert continued > fresh


def test_a_shipped_model_is_never_the_default_output(sieve):
    assert "--output" in sieve("train", HARBOUR, "-r", "perceptron").refusal()


@pytest.mark.parametrize(
    "damage, cause",
    [
        (lambda data: data[:-20], "damaged"),
        (lambda data: b"\x80\x04pickle", "damaged"),
        (
            lambda data: gzip.compress(
                gzip.decompress(data).replace(b'"version":1', b'"version":2')
            ),
            "upgrade",
        ),
        (
            lambda data: gzip.compress(
                gzip.decompress(data).replace(b'"values":[[0', b'"values":[[99')
            ),
            "damaged",
        ),
    ],
)
def test_a_damaged_model_is_refused(sieve, trained, tmp_path, damage, cause):
    model = tmp_path / "mine.model"
    model.write_bytes(damage(model.read_bytes()))
    assert cause in sieve("check", "mine.yaml").refusal()


def test_a_model_is_refused_by_another_ruleset(sieve, write, trained):
    write("fewer.yaml", RULESET.replace("same_head, ", ""))
    write("more.yaml", RULESET.replace("same_head, ", "same_head, overlap, "))
    assert "the ruleset lacks same_head" in sieve("check", "fewer.yaml").refusal()
    assert "the model lacks overlap" in sieve("check", "more.yaml").refusal()


def test_a_threshold_trades_recall_for_precision(sieve):
    low, high = sieve("sweep", HARBOUR, "-p", "threshold", "--values", "0,50", "--json").json()
    assert high["recall"] < low["recall"] and high["precision"] >= low["precision"]


def test_features_in_each_format(sieve, write, tmp_path):
    options = "features", FIXTURES / "tiny.pairs", "-r", "pronoun-pairs", "--format"
    rows = [row for row in sieve(*options, "jsonl").lines() if row["antecedent"]]
    assert [(row["antecedent"]["text"], row["label"]) for row in rows[:4]] == [
        ("The jury", True), ("police", False), ("police witnesses", False), ("a verdict", False),
    ]  # fmt: skip
    assert set(rows[1]["features"]) == {
        "same(plural)", "phrases_between=0", "phrases_before_antecedent=1",
        "phrases_before_anaphor=0", "antecedent_first", "embedding_depth=1",
    }  # fmt: skip
    assert len(list(csv.DictReader(io.StringIO(sieve(*options, "csv").out)))) == len(rows) + 2
    sieve(*options, "boostexter", "--output", "b", "--test", FIXTURES / "tiny.pairs")
    data = (tmp_path / "b.data").read_text()
    assert data.startswith("1, 0, 1, 0, 0, 1, 0, yes.\n") and data.count("\n\n") == 1
    assert data == (tmp_path / "b.test").read_text()
    assert (tmp_path / "b.names").read_text().count(": continuous.") == 7

    from sklearn.datasets import load_svmlight_file

    sieve(*options, "svmlight", "--output", "s")
    table, labels, queries = load_svmlight_file(str(tmp_path / "s"), query_id=True)
    assert table.shape[0] == len(rows) + 2 and set(queries) == {1, 2} and (labels > 0).sum() == 2


def test_any_ruleset_exports_its_rules_and_csv_stays_text(sieve, write):
    write("a.jsonl", json.dumps({"id": "=cmd()", "text": "Ada lost her key."}))
    rows = list(
        csv.DictReader(io.StringIO(sieve("features", "a.jsonl", "-r", "rules", "-f", "csv").out))
    )
    assert rows[0]["id"] == "'=cmd()" and {"pronoun_agreement", "pass pronouns"} <= set(rows[0])
