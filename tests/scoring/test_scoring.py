import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import FIXTURES, HARBOUR
from sieve.scoring import metrics

KEY, RESPONSE = [list("abc"), list("defg")], [list("ab"), list("cd"), list("fghi")]


@pytest.mark.parametrize(
    "metric, precision, recall",
    [
        ("muc", 2 / 5, 2 / 5),
        ("bcub", 4 / 8, (5 / 3 + 5 / 4) / 7),
        ("ceafm", 4 / 8, 4 / 7),
        ("ceafe", 1.3 / 3, 1.3 / 2),
        ("blanc", (2 / 8 + 8 / 20) / 2, (2 / 9 + 8 / 12) / 2),
        ("lea", (2 + 4 / 6) / 8, (1 + 4 / 6) / 7),
        ("pairwise", 2 / 8, 2 / 9),
        ("antecedent", 2 / 5, 2 / 5),
        ("mentions", 6 / 8, 6 / 7),
    ],
)
def test_a_worked_case(metric, precision, recall):
    found = metrics.scores(metrics.count(KEY, RESPONSE))[metric]
    assert (found["precision"], found["recall"]) == pytest.approx((precision, recall))


def test_no_predicted_pair_is_precise_but_worthless():
    found = metrics.scores(metrics.count(KEY, []))["pairwise"]
    assert (found["precision"], found["f1"]) == (1, 0)


@given(*[st.lists(st.lists(st.integers(0, 12)), max_size=5)] * 2)
def test_swapping_the_sides_swaps_precision_and_recall(key, response):
    key, response = metrics.distinct(key, True), metrics.distinct(response, True)
    there, back = (
        metrics.scores(metrics.count(*sides)) for sides in ((key, response), (response, key))
    )
    for name in "muc", "bcub", "ceafm", "ceafe", "lea":
        assert there[name]["precision"] == pytest.approx(back[name]["recall"])
        assert 0 <= there[name]["f1"] <= 1 + 1e-9


def test_formats_are_scored_against_each_other(sieve):
    scores = sieve("score", FIXTURES / "tiny.conllu", FIXTURES / "tiny.conll", "--json").json()
    assert scores["conll"] == 1 and set(scores) == {*metrics.METRICS, "conll"}


def test_head_match_forgives_a_span(sieve, write):
    write(
        "short.conll",
        (FIXTURES / "tiny.conll").read_text().replace("(2|(1)", "(1)").replace(" 2)", " (2)"),
    )
    scores = [
        sieve("score", FIXTURES / "tiny.conllu", "short.conll", "--json", "--match", m).json()
        for m in ("exact", "head")
    ]
    assert scores[0]["conll"] < scores[1]["conll"] == 1


@pytest.mark.parametrize(
    "old, new, cause",
    [
        ("(mill)", "(barn)", "lacks document"),
        ("#end", "m 0 4 So RB * - - - - * -\n#end", "12 tokens, but the key has 11"),
    ],
)
def test_key_and_response_must_match(sieve, write, old, new, cause):
    write("other.conll", (FIXTURES / "tiny.conll").read_text().replace(old, new))
    assert cause in sieve("score", FIXTURES / "tiny.conll", "other.conll").refusal()


@pytest.mark.parametrize("format", ["antecedents", "json", "jsonlines"])
def test_scoring_written_output_equals_evaluating(sieve, format):
    options = HARBOUR, "--gold-mentions", "--ruleset", "last-token"
    sieve("resolve", *options, "--format", format, "--output", f"out.{format}")
    scored = sieve("score", HARBOUR, f"out.{format}", "--json").json()
    assert 0 < scored["conll"] < 1
    assert scored.items() <= sieve("evaluate", *options, "--json").json().items()


def test_the_baselines(sieve):
    options = "evaluate", HARBOUR, "--gold-mentions", "--singletons", "--json", "--ruleset"
    together, alone = (sieve(*options, name).json() for name in ("one-entity", "all-singletons"))
    assert (
        together["muc"]["recall"] == together["bcub"]["recall"] == alone["bcub"]["precision"] == 1
    )


def test_raw_text_carries_no_gold(sieve, write):
    from conftest import read
    from sieve.scoring.setting import Setting

    (sample,) = read(FIXTURES / "tiny.conllu")
    raw, plain = Setting(raw=True).document(sample), Setting().document(sample)
    assert (raw.tokens, raw.tags, raw.heads, raw.turns) == (None, None, None, [])
    assert raw.text == "Ivo didn't sell his mill.\n\nHe loved it."
    assert plain.spans is None and not plain.labels
    assert "no coreference labels" in sieve("evaluate", write("a.txt", "Hello")).refusal()


def test_predictions_beside_gold_clusters_are_what_is_scored(sieve, write):
    record = {"sentences": [["Ada", "lost", "her", "key"]], "clusters": [[[0, 0], [2, 2]]]}
    for predicted, expected in ([], 0), (record["clusters"], 1):
        path = write("a.jsonlines", json.dumps(record | {"predicted_clusters": predicted}))
        assert sieve("score", path, path, "--json").json()["conll"] == expected


@pytest.mark.parametrize("head, expected", [("2", 1), ("1", 0), ("", 0)])
def test_a_declared_head_counts(sieve, write, head, expected):
    def conllu(name, first, second):
        rows = [
            f"1 President _ PROPN NNP _ 3 nsubj _ {first}",
            f"2 Obama _ PROPN NNP _ 1 flat _ {second}",
            "3 hurt _ VERB VBD _ 0 root _ _",
            "4 himself _ PRON PRP _ 3 obj _ Entity=(e1-person-1)",
        ]
        header = "# newdoc id = a\n# global.Entity = eid-etype-head\n"
        return write(name, header + "\n".join(rows).replace(" ", "\t"))

    wide = conllu("wide.conllu", f"Entity=(e1-person-{head}", "Entity=e1)")
    narrow = conllu("narrow.conllu", "_", "Entity=(e1-person-1)")
    for sides in (wide, narrow), (narrow, wide):
        assert sieve("score", *sides, "--match", "head", "--json").json()["muc"]["f1"] == expected


@pytest.mark.parametrize("part, key", [("000", "x_0"), ("000", "x"), ("001", "x_1")])
def test_a_part_matches_its_doc_key(sieve, write, part, key):
    write("a.conll", f"#begin document (x); part {part}\n0 Ada (1)\n1 she (1)\n#end document\n")
    record = {"doc_key": key, "sentences": [["Ada", "she"]], "clusters": [[[0, 0], [1, 1]]]}
    write("a.jsonlines", json.dumps(record))
    for sides in ("a.conll", "a.jsonlines"), ("a.jsonlines", "a.conll"):
        assert sieve("score", *sides, "--json").json()["conll"] == 1


def test_a_key_needs_labels_but_a_response_does_not(sieve, write):
    rows = "0 Ada {0}\n1 lost -\n2 her {0}\n3 key -\n"
    bare, key = write("bare/a.conll", rows.format("-")), write("key/a.conll", rows.format("(1)"))
    for arguments in ("evaluate", bare), ("errors", bare), ("score", bare, key):
        assert "no coreference labels" in sieve(*arguments).refusal()
    assert sieve("score", key, bare, "--json").json()["conll"] == 0
    assert sieve("evaluate", key, bare).status == 0
    assert sieve("stats", bare, "--json").json()["mentions"] >= 2
