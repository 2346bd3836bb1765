"""Each feature's value for some pairs of a small document."""

import json
from importlib.metadata import entry_points

import pytest
from probing import document, name_of, pairs, table

LINE = "[a] x [b] | [c] x x [d] || [e] || [f]"
LONG = " ".join(f"[w{n}]" for n in range(14))
NESTED = "[z] | [[[a] b] c] [d] [e [f]] [g]"
PARSED = "[Ed/2/nsubj] saw/0/root [[his/4/nmod:poss] ox/2/obj] | [It/0/root]"

# The value for "anaphor>antecedent"; -1 is none.
CASES = table(
    ("agreeing_rank", "[he] [she] [him] [his] [it] [himself]",
     {"himself>his": 0, "himself>him": 1, "himself>he": 2, "himself>it": -1, "he>him": -1}),
    ("antecedent_first", LINE, {"b>a": True, "a>b": False}),
    ("cluster_size", "[ox] [hen] [Hen] [cow] [Cow] [COW] [a cow] [it]",
     {"it>ox": 1, "it>hen": 2, "it>Hen": 2, "it>cow": 3},
     {"passes": [{"name": "equal", "match": ["same_head"]}]}),
    ("embedding_depth", NESTED, {"g>a": 2, "g>a b": 1, "g>a b c": 0, "f>d": 0}),
    ("log_distance", LONG, {"w1>w0": 1, "w2>w0": 2, "w3>w0": 2, "w4>w0": 3, "w13>w0": 4}),
    ("log_distance", LONG, {"w13>w12": 1, "w12>w13": 1}),
    ("mention_distance", LONG, {"w1>w0": 1, "w9>w2": 7, "w2>w9": 7, "w13>w0": 10}),
    ({"mention_distance": {"limit": 2}}, LINE, {"b>a": 1, "f>a": 2}),
    ("paragraph_distance", LINE, {"d>a": 0, "e>a": 1, "f>a": 2}),
    ({"paragraph_distance": {"limit": 1}}, LINE, {"f>a": 1}),
    ("phrases_before_anaphor", NESTED, {"a>z": 0, "d>z": 1, "f>z": 2, "g>d": 3}),
    ("phrases_before_antecedent", NESTED, {"g>a": 0, "g>d": 1, "g>f": 2, "g>z": 0}),
    ("phrases_between", NESTED, {"d>a": 0, "f>a": 1, "g>a": 2, "a>g": 2, "g>z": 3, "a b>a": 0}),
    ("sentence_distance", LINE, {"b>a": 0, "c>a": 1, "f>b": 3}),
    ("sentence_distance", LINE, {"d>c": 0, "f>e": 1}),
    ({"sentence_distance": {"limit": 2}}, LINE, {"f>b": 2}),
    ("token_distance", LINE, {"b>a": 1, "c>b": 0, "d>a": 5, "a>b": 0}),
    ("token_distance", LONG, {"w13>w0": 10}),
    ("tree_distance", PARSED, {"his ox>Ed": 2, "his>Ed": 3, "his ox>his": 1, "It>Ed": -1}),
)  # fmt: skip


def values(spec, given):
    plugins = [point.load() for point in entry_points(group="sieve")]
    features = [f for plugin in plugins for f in getattr(plugin, "sieve_features", list)()]
    (feature,) = (f for f in features if f.__name__ == name_of(spec))
    found = feature(given, **({} if isinstance(spec, str) else spec[name_of(spec)]))
    return {f"{a.text}>{b.text}": value for (a, b), value in zip(given, found, strict=True)}


@pytest.mark.parametrize("spec, text, expected, ruleset", CASES, ids=[name_of(c[0]) for c in CASES])
def test_values(spec, text, expected, ruleset, tmp_path):
    found = values(spec, pairs(document(text), tmp_path, **ruleset))
    assert {pair: found[pair] for pair in expected} == expected


def test_distance(sieve, write):
    words = "Ada has lost her key".split()
    record = {"doc_key": "a", "sentences": [words], "clusters": [[[0, 0], [3, 3]]]}
    write("a.jsonlines", json.dumps(record))
    write("r.yaml", "passes: [{name: r, rank: {features: [distance]}}]")
    rows = sieve("features", "a.jsonlines", "-r", "r.yaml", "--gold-mentions").lines()
    assert [set(row["features"]) for row in rows if row["features"]] == [
        {"mention_distance=1", "token_distance=2"}
    ]


def test_pair_score(tmp_path):
    found = values("pair_score", pairs("Mary bought a car. She drove it home.", tmp_path))
    assert found["She>Mary"] > 0 > found["She>a car"]
    assert found["it>a car"] > 0 > found["it>Mary"]
