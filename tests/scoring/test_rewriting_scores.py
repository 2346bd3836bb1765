"""The scores of rewriting and of calibration, on a case that is worked out by hand."""

import json
from math import log

import pytest

from conftest import HARBOUR
from sieve.engine.evidence import GROUPS
from sieve.plugin import Sample, Setting, evaluate
from sieve.testing import annotated, resolver


def test_precision_recall_and_calibration(write):
    document = annotated(
        "[Ada/NNP Quill/NNP] met/VBD [Tom/NNP]",
        "[She/PRP] saw/VBD [him/PRP] and/CC [herself/PRP]",
        "[It/PRP] rained/VBD on/IN [them/PRP] and/CC [me/PRP] and/CC [that/DT]",
    )
    ada, tom, she, him, herself, _, them, me, that = map(document.character_span, document.spans)
    sample = Sample(document, [[ada, she, herself, me, that], [tom, him], [them]])
    weights = dict.fromkeys(GROUPS, {"bias": log(3)})
    path = write("m", json.dumps({"format": "sieve-confidence", "version": 1, "weights": weights}))
    passes = [{"name": "p", "anaphor": {"kind": "pronoun"}, "select": "first"}]
    used = resolver({"passes": passes, "confidence": {"model": str(path), "floor": 0.7}})
    # All go to Ada. Of "She", "him", "It" and "them", one is right; "herself" is right, but stays.
    scores = evaluate(used, [sample], Setting())
    assert (scores["rewriting"]["precision"], scores["rewriting"]["recall"]) == (1 / 4, 1 / 3)
    assert scores["calibration"]["pronouns"] == 5
    assert scores["calibration"]["error"] == pytest.approx(0.75 - 2 / 5)
    above = evaluate(used.changed({"confidence": {"floor": 0.8}}), [sample], Setting())
    assert above["rewriting"]["replaced"] == 0 and above["calibration"] == scores["calibration"]


def test_evaluate_and_sweep_agree(sieve, tmp_path):
    assert "Calibration error" in sieve("evaluate", HARBOUR).out
    own = sieve("evaluate", HARBOUR, "--json").json()["rewriting"]
    options = "--parameter", "floor", "--values", f"0,{own['floor']},1", "--plot", "a.svg"
    every, usual, none = sieve("sweep", HARBOUR, *options, "--json").json()
    assert (usual["precision"], usual["recall"]) == (own["precision"], own["recall"])
    assert every["recall"] >= usual["recall"] > none["recall"] == 0
    assert "rewriting precision" in (tmp_path / "a.svg").read_text()
    assert "80" in sieve("sweep", HARBOUR, "-p", "floor", "--values", "80").refusal()
