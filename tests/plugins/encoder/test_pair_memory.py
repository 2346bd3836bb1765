from dataclasses import replace

import numpy as np
import pytest

import sieve as api
from conftest import STORY
from sieve.plugin import Pairs
from sieve_encoder import pair_score
from sieve_encoder.runtime import Encoder


@pytest.fixture
def scored(monkeypatch):
    """How many pairs each call has sent to the network."""
    counts, run = [], Encoder.run

    def counting(self, graph, **inputs):
        counts.extend([len(inputs["later"])] if graph == "pairs" else [])
        return run(self, graph, **inputs)

    monkeypatch.setattr(Encoder, "run", counting)
    return counts


def scores(used, document):
    mentions = used.mentions(document)
    later, earlier = np.tril_indices(len(mentions))
    return pair_score(Pairs(mentions, later, earlier, np.arange(len(mentions))))


def test_a_run_after_an_edit_scores_no_pair_again(scored):
    used = api.load()
    document = used.annotate(STORY.read_text() * 12)
    first = used(document)
    assert sum(scored) and len(document.spans) > 200
    scored.clear()
    assert used.changed({"description": "Edited."})(document) == first and not scored


def test_scores_follow_their_mentions_when_one_is_removed(scored):
    used = api.load()
    document = used.annotate(STORY.read_text() * 12)
    scores(used, document)
    shorter = document.corrected({}, {document.spans[150]})
    scored.clear()
    kept = scores(used, shorter)
    assert 0 < sum(scored) < len(kept) / 4
    assert kept == pytest.approx(scores(used, replace(shorter)), abs=1e-4)
