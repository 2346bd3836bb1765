"""A ranked pass leaves out the mentions that it is told to `skip`."""

import gzip
import json

import pytest

import sieve as api

WORDS = "ox saw ox and cat saw cat".split()
SPANS = [(0, 1), (2, 3), (4, 5), (6, 7)]
OX = {"head_word": "ox"}


@pytest.fixture
def ruleset(write):
    features = [{"atoms": ["exact_match"], "values": [[0]], "weights": [5]}]
    features.append({"atoms": ["new_entity"], "values": [[0]], "weights": [3]})
    atoms = {"exact_match": [""], "new_entity": [""]}
    model = {"format": "sieve-model", "version": 1, "atoms": atoms, "features": features}
    write("r.model", gzip.compress(json.dumps(model).encode()))

    def ruleset(**settings):
        rank = {"model": "r.model", "features": list(atoms), **settings}
        return write("r.yaml", json.dumps({"passes": [{"name": "ranked", "rank": rank}]}))

    return ruleset


def run(path, watched=()):
    document = api.Document.from_words(WORDS)
    document.spans = SPANS
    return api.load(path).run(document, watched)


@pytest.mark.parametrize(
    ("settings", "linked"),
    [
        ({}, [1, 3]),
        ({"skip": OX}, [3]),
        ({"skip": OX, "threshold": 0.5}, [3]),
        ({"skip": OX, "threshold": -0.5}, [1, 3]),
        ({"skip": OX, "weights": [{"name": "w", "anaphor": OX, "add": 0.5}]}, [1, 3]),
        ({"skip": OX, "weights": [{"name": "w", "anaphor": OX, "add": -0.5}]}, [3]),
        ({"skip": OX, "weights": [{"name": "w", "anaphor": {"not": OX}, "add": 0.5}]}, [3]),
        ({"skip": OX, "weights": [{"name": "w", "new_entity": True, "add": -0.5}]}, [1, 3]),
    ],
)
def test_only_what_favours_a_link_brings_a_skipped_mention_back(ruleset, settings, linked):
    assert sorted(run(ruleset(**settings)).links) == linked


def test_the_trace_names_the_skip(ruleset):
    state = run(ruleset(skip=OX), [1])
    (step,) = state.trace
    assert sorted(state.links) == [3]
    assert [verdict[1:3] for verdict in step.verdicts] == [
        ("chosen", ""),
        ("filtered", "the pass's skip"),
    ]
