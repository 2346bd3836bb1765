from dataclasses import replace

import numpy as np

import sieve
from conftest import STORY
from sieve_encoder import runtime


def test_only_the_windows_with_a_given_mention_run_and_give_the_same_labels(monkeypatch):
    resolver = sieve.load()
    whole = resolver.annotate(STORY.read_text("utf-8") * 12)
    asked = replace(whole, spans=whole.spans[-2:], labels={})
    graphs, run = [], runtime.Encoder.run
    monkeypatch.setattr(
        runtime.Encoder, "run", lambda e, graph, **x: graphs.append(graph) or run(e, graph, **x)
    )
    labels = resolver.annotator(asked, 1).labels
    assert graphs.count("words") == 1
    expected = resolver.annotator(replace(asked, tags=None), 1).labels
    assert graphs.count("words") > 3
    np.testing.assert_equal(labels, expected)
