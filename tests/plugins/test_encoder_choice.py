"""A ruleset chooses its encoder, and what rests on the encoder follows."""

import gzip
import json
import pickle
import shutil

import pytest

import sieve as api
from conftest import HARBOUR, STORY, texts
from sieve.io.cache import Cache
from sieve.plugin import Setting, bundle, evaluate, fit, read_samples
from sieve_encoder import runtime

OWN = "mentions: {annotator: {encoder: {model: ./mine}}}\n"
TEXT = STORY.read_text() * 2


@pytest.fixture
def mine(tmp_path):
    """The small encoder in a folder, under another name."""
    folder = shutil.copytree(runtime.load("small").folder, tmp_path / "rules" / "mine")
    change(folder, name="other")
    return folder


def change(folder, **settings):
    path = folder / "settings.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | settings))


@pytest.fixture
def runs(monkeypatch):
    found, run = [], runtime.Encoder.run

    def noting(encoder, graph, **inputs):
        found.append((encoder.settings.name, graph))
        return run(encoder, graph, **inputs)

    monkeypatch.setattr(runtime.Encoder, "run", noting)
    return found


def test_two_encoders_share_a_process_and_a_cache(mine, write, tmp_path, runs):
    small, other = api.load(), api.load(write("rules/r.yaml", "extends: default\n" + OWN))
    small.cache = other.cache = Cache(tmp_path / "cache")
    for cached in False, True:
        for used, name in (small, "small"), (pickle.loads(pickle.dumps(other)), "other"):
            runs.clear()
            used(TEXT)
            graphs = ["pairs"] if cached else ["words", "mentions", "pairs"]
            assert set(runs) == {(name, graph) for graph in graphs}
    before = other.annotator.version()
    change(mine, window=100)
    assert other.annotator.version() != before


def test_the_folder_is_among_the_rulesets_files(sieve, mine, write, tmp_path):
    path = write("rules/r.yaml", "extends: default\n" + OWN)
    assert (
        "is an input too"
        in sieve("resolve", STORY, "-r", path, "-o", mine / "settings.json").refusal()
    )
    used = api.load(path)
    expected = used(TEXT)
    bundle.write(bundle.files(used.ruleset, used.registry), tmp_path / "copy")
    shutil.rmtree(mine)
    copy = api.load(tmp_path / "copy" / bundle.NAME)
    assert copy.annotator.origin.model == "other" and copy(TEXT) == expected
    assert "r.yaml:2: no encoder" in sieve("check", path).refusal()


def test_a_new_model_opens_only_under_its_annotator_and_scheme(sieve, mine, write):
    ranked = "passes: [{name: p, rank: {model: p.model, features: [same_head, new_entity]}}]\n"
    path, samples = write("rules/r.yaml", ranked + OWN), read_samples([HARBOUR])
    assert list(fit(path, samples, Setting(gold_mentions=True))) == ["p"]
    change(mine, window=100)
    assert evaluate(api.load(path), samples, Setting(gold_mentions=True))["conll"] > 0.2
    for mentions in "{annotator: encoder}", "{scheme: gum}":
        child = write("rules/child.yaml", f"extends: r.yaml\nmentions: {mentions}")
        message = sieve("check", child).refusal()
        assert "trained with annotator encoder (other) and scheme ontonotes" in message
    # As a plugin's ruleset, the same model is inherited under any scheme.
    used = api.load(path)
    used.registry.rulesets["own"] = path
    try:
        assert api.load("own").changed({"mentions": {"scheme": "gum"}}).check_models()
    finally:
        del used.registry.rulesets["own"]
    model = path.with_name("p.model")
    old = json.loads(gzip.decompress(model.read_bytes()))
    del old["trained_with"]
    model.write_bytes(gzip.compress(json.dumps(old).encode()))
    assert sieve("check", child).status == 0


def test_a_declared_name_costs_no_second_annotation(runs, tmp_path):
    text = "Nell poured the ale, and ran upstairs. " + TEXT
    plain, cache = api.load(), Cache(tmp_path)
    plain.cache = cache
    plain(text)
    once = runs.count(("small", "words"))
    known = plain.changed({"entities": [{"names": ["Ada Quill"]}]})
    missed = plain.changed({"entities": [{"names": ["Nell", "and"]}]})
    results = []
    for used, expected in (known, 0), (missed, once), (missed, 0):
        runs.clear()
        results.append(used(text))
        assert runs.count(("small", "words")) == expected
    assert results[1] == results[2] and "and" in texts(results[1])[0]
    assert all(m.label("type") for m in missed.begin(text).mentions)
    assert "and" not in [m.text for m in plain.begin(text).mentions]


def test_only_commands_that_annotate_prepare_the_encoder(sieve, mine, write, monkeypatch):
    def fail(encoder):
        raise api.SieveError("it can't be built")

    monkeypatch.setattr(runtime.Encoder, "prepare", fail)
    path = write("rules/r.yaml", "extends: default\n" + OWN)
    assert sieve("check", path).status == 0
    assert "can't be built" in sieve("resolve", STORY, HARBOUR, "-r", path).refusal()
    with pytest.raises(api.SieveError, match="can't be built"):
        api.load(path)
