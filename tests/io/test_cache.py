from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

import sieve as api
from sieve.extension.registry import installed
from sieve.io import sealing
from sieve.io.cache import Cache
from sieve_encoder import runtime

KEY = bytes(range(32))
TEXT = (Path(__file__).parents[2] / "docs/story.txt").read_text("utf-8") * 30
ARRAYS = {
    "table": np.arange(60, dtype=np.float16).reshape(6, 10).T,
    "none": np.zeros((0, 3), np.int64),
    "flags": np.array([True, False]),
}


@pytest.fixture
def sealed(monkeypatch):
    monkeypatch.setattr(sealing, "_PIECE", 16)
    sealing.write(stream := BytesIO(), KEY, {"a": [1, "é"]}, ARRAYS)
    return stream.getvalue()


@pytest.fixture
def graphs(monkeypatch):
    """The names of the graphs that have been run."""
    names, run = [], runtime.Encoder.run
    monkeypatch.setattr(
        runtime.Encoder, "run", lambda e, graph, **x: names.append(graph) or run(e, graph, **x)
    )
    return names


def cached(folder):
    return api.Resolver(api.load().ruleset, installed(), Cache(folder))


def test_sealed_arrays_come_back_as_they_were(sealed):
    data, arrays = sealing.read(BytesIO(sealed), KEY)
    assert data == {"a": [1, "é"]} and arrays.keys() == ARRAYS.keys()
    for name, array in arrays.items():
        np.testing.assert_array_equal(array, ARRAYS[name], strict=True)


def test_any_damage_to_a_sealed_file_is_noticed(sealed):
    cut = [sealed[:end] for end in range(len(sealed))]
    flipped = [start + bytes([sealed[len(start)] ^ 1]) + sealed[len(start) + 1 :] for start in cut]
    swapped = sealed[:-106] + sealed[-74:-42] + sealed[-106:-74] + sealed[-42:]
    for damaged in (*cut, *flipped, swapped):
        with pytest.raises(ValueError):
            sealing.read(BytesIO(damaged), KEY)


def test_a_later_run_scores_no_pair_again(tmp_path, graphs):
    expected = cached(tmp_path)(TEXT)
    assert "pairs" in graphs and len(list(tmp_path.iterdir())) == 2
    graphs.clear()
    assert cached(tmp_path)(TEXT) == expected and not graphs


def test_kept_scores_serve_another_ruleset(tmp_path):
    changes = {"passes": [{"name": "ranked", "window": {"mentions": 60}}], "drop": ["sure-names"]}
    cached(tmp_path)(TEXT)
    assert cached(tmp_path).changed(changes)(TEXT) == api.load().changed(changes)(TEXT)


def test_scores_are_not_kept_by_a_cache_that_only_reads(tmp_path):
    resolver = cached(tmp_path)
    resolver.cache.storing = False
    resolver(TEXT)
    assert not list(tmp_path.iterdir())


def test_threads_change_no_result():
    assert api.load(threads=3)(TEXT) == api.load()(TEXT)


def test_the_network_is_loaded_again_after_a_book(monkeypatch):
    monkeypatch.setattr("sieve_encoder._BOOK", 10)
    resolver, text = api.load(), "Ada said that she had won."
    assert resolver(text) == resolver(text)
    assert "words" not in runtime.load("small")._sessions
