"""Published values and our own, on the public corpora."""

import json

import pytest

import sieve as api
from conftest import read
from sieve.io.formats import Sample
from sieve.scoring.evaluation import Bench
from sieve.scoring.setting import Setting
from sieve.testing import resolver
from sieve.training import export

SECTION_ONE = "--gold-mentions", "--max-mentions", 300, "--json"
ATOLL = "wikicoref/train/Johnston_Atoll"

# As measured with the shipped weights; a score must stay within 0.5 of its figure.
# CoNLL F1 from raw text, but antecedent F with gold mentions on WikiCoref.
ACCURACY = [
    ("default", "ontogum/dev", 66.0),
    ("perceptron", "ontogum/dev", 62.1),
    ("rules", "ontogum/dev", 65.0),
    ("literary", "litbank/dev/conll", 73.6),
    ("minimal", "wikicoref/dev", 69.5),
    ("minimal-distance", "wikicoref/dev", 68.5),
    ("minimal-distance-product", "wikicoref/dev", 69.9),
]
OPTIONS = {"wikicoref/dev": SECTION_ONE, "litbank/dev/conll": ("--raw", "--singletons", "--json")}


def test_the_reference_scorers_cases(sieve, corpora):
    folder, checked = corpora / "scorer-cases", 0
    for case in json.loads((folder / "expected.json").read_text())["cases"]:
        found = sieve(
            "score", folder / case["key"], folder / case["response"], "--singletons", "--json"
        ).json()
        for metric, expected in case["expected"].items():
            assert found[metric] == pytest.approx(expected, abs=1e-4), (case["id"], metric)
            checked += 1
    assert checked == 91


def test_the_stored_stanford_output(sieve, corpora):
    folder = corpora / "wikicoref-extra/dev/Evaluation"
    found = sieve(
        "score",
        folder / "key-OntoNotesScheme",
        folder / "dcoref-OntoNotesScheme",
        "--singletons",
        "--json",
    ).json()
    assert [found[m]["f1"] for m in ("muc", "bcub", "ceafm", "ceafe")] == pytest.approx(
        [0.6022, 0.4718, 0.5475, 0.4531], abs=2e-4
    )


@pytest.mark.parametrize(
    "ruleset, train, dev, tolerance",
    [
        ("exact-match", (0.6608, 0.5259, 0.8886), (0.6652, 0.5466, 0.8496), 0.0005),
        ("exact-match-no-pronouns", (0.5775, 0.4094, 0.9800), (0.6375, 0.4752, 0.9680), 0.0005),
        ("last-token", (0.6482, 0.5959, 0.7105), (0.5938, 0.5647, 0.6260), 0.0005),
        ("last-token-no-overlap", (0.6723, 0.6108, 0.7476), (0.6469, 0.6070, 0.6924), 0.0005),
        ("content-match", (0.6897, 0.5783, 0.8545), (0.6830, 0.5889, 0.8130), 0.015),
    ],
)
def test_the_string_sieves(sieve, corpora, ruleset, train, dev, tolerance):
    for split, expected in ("train", train), ("dev", dev):
        path = corpora / "wikicoref" / split
        found = sieve("evaluate", path, "-r", ruleset, *SECTION_ONE).json()["antecedent"]
        assert found["f1"] == pytest.approx(expected[0], abs=tolerance)
        if split == "train" and ruleset.startswith("last-token"):
            bench = Bench(list(from_txt(path)), Setting(gold_mentions=True, max_mentions=300))
            found = bench.evaluate(api.load(ruleset)).scores["antecedent"]
        scores = [found[part] for part in ("f1", "recall", "precision")]
        assert scores == pytest.approx(expected, abs=tolerance)


def from_txt(folder):
    """The published rows use each `.txt`, which orders a few marks unlike `_words.xml`."""
    for path in sorted(folder.glob("*/*.mmax")):
        (sample,) = read(path)
        document = api.Document.from_words(path.with_suffix(".txt").read_text("utf-8").split())
        moved = [sample.document.token_spans(entity) for entity in sample.gold]
        yield Sample(document, [list(map(document.character_span, entity)) for entity in moved])


@pytest.mark.parametrize("ruleset, folder, measured", ACCURACY)
def test_accuracy(sieve, corpora, ruleset, folder, measured):
    options = OPTIONS.get(folder, ("--raw", "--json"))
    found = sieve("evaluate", corpora / folder, "-r", ruleset, *options).json()
    score = found["antecedent"]["f1"] if options is SECTION_ONE else found["conll"]
    assert 100 * score == pytest.approx(measured, abs=0.5)


def test_minimal_has_its_published_score_if_ties_go_to_the_earliest(corpora, monkeypatch):
    used = api.load("minimal")
    scorer = used.passes[0].scorer
    score = scorer.score

    def earliest_first(pairs):
        scores = score(pairs)
        scores.totals += 1e-5 * (pairs.anaphor.index - pairs.antecedent.index)
        return scores

    monkeypatch.setattr(scorer, "score", earliest_first)
    bench = Bench(read(corpora / "wikicoref/dev"), Setting(gold_mentions=True, max_mentions=300))
    assert bench.evaluate(used).scores["antecedent"]["f1"] == pytest.approx(0.667, abs=0.005)


def test_johnston_atoll(sieve, corpora):
    for word, distances in ("they", [2, 2, 1, 2]), ("it", [3, 1, 3, 1, 2, 1, 3, 1, 1, 1, 2]):
        found = sieve("stats", corpora / ATOLL, "--distances", word, "--top", 3, "--json").json()
        assert (found["mentions"], found["distances"]) == (215, distances)
    assert dict(found["commonest"]) == {"Johnston Atoll": 13, "the atoll": 13, "the island": 11}
    found = sieve("evaluate", corpora / ATOLL, "-r", "exact-match", *SECTION_ONE).json()
    assert (found["passes"]["match"]["correct"], found["passes"]["match"]["links"]) == (79, 79 + 9)
    assert found["antecedent"]["recall"] == pytest.approx(79 / (79 + 88))


def test_johnston_atolls_features(corpora):
    used = resolver({"extends": "minimal-distance"})
    rows = export.rows(
        used,
        used.passes[0],
        Bench(read(corpora / ATOLL), Setting(gold_mentions=True, max_mentions=31)),
    )
    found = {
        ((row.antecedent or row.anaphor).index, row.anaphor.index): set(row.features())
        for row in rows
    }
    rules = {
        pair: {name for name in names if "distance" not in name} for pair, names in found.items()
    }
    assert found[1, 1] == {"new_entity"}
    assert (rules[0, 1], rules[0, 3], rules[6, 7]) == (set(), {"same_last_token"}, {"overlap"})
    assert rules[3, 14] == {"exact_match", "same_last_token", "same_content"}
    for pair, (mentions, tokens) in {(0, 1): (1, 8), (1, 3): (2, 7), (0, 30): (10, 10)}.items():
        assert found[pair] - rules[pair] == {
            f"mention_distance={mentions}",
            f"token_distance={tokens}",
        }


@pytest.mark.parametrize(
    "folder, documents",
    [
        ("wikicoref/dev", 5),
        ("gum/dev", 30),
        ("ontogum/dev", 30),
        ("ontogum/dev-conll", 30),
        ("litbank/dev/conll", 10),
        ("litbank/dev/tsv", 10),
    ],
)
def test_every_dev_file_opens(corpora, folder, documents):
    samples = read(corpora / folder)
    assert len(samples) == documents and all(sample.gold for sample in samples)


def test_rules_make_a_third_of_the_links_precisely(sieve, corpora):
    passes = sieve("evaluate", corpora / "ontogum/dev", "--raw", "--json").json()["passes"]
    ranked = passes.pop("ranked")["links"]
    made = sum(each["links"] for each in passes.values())
    assert made >= 0.35 * (made + ranked)
    # Of fewer links than this, one slip in the key would decide.
    assert not [name for name, p in passes.items() if p["links"] >= 20 and p["precision"] < 0.8]
