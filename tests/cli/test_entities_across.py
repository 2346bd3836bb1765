"""`entities --across`, from texts and from stored results."""

import csv
import io
import json

import pytest

from conftest import HOSTILE

TEXTS = {
    "a": "Marie Curie discovered radium in her laboratory in Paris. She won a prize.",
    "b": "Mrs. Curie studied radium in a laboratory.",
    "c": "Pierre Curie taught physics. He lived in Paris.",
}


@pytest.fixture
def texts(write):
    return [write(f"texts/{id}.txt", text) for id, text in TEXTS.items()][0].parent


def test_json(sieve, texts):
    found = {e["name"]: e for e in sieve("entities", "--across", texts, "-f", "json").lines()}
    marie = found["Marie Curie"]
    assert [TEXTS[m["document"]][m["start"] : m["end"]] for m in marie["mentions"]] == [
        "Marie Curie", "her", "She", "Mrs. Curie",
    ]  # fmt: skip
    [merge] = marie["merges"]
    assert (merge["rule"], merge["joined"]["document"]) == ("across-surnames", "b")
    assert (found["Paris"]["documents"], found["Pierre Curie"]["documents"]) == (2, 1)


@pytest.mark.parametrize("ruleset", ["default", "literary", "rules"])
def test_stored_results_give_what_the_texts_do(sieve, texts, ruleset):
    assert sieve("resolve", texts, "-r", ruleset, "-f", "json", "-o", "all.jsonl").status == 0
    direct, stored = (
        sieve("entities", "--across", each, "-r", ruleset, "-f", "csv")
        for each in (texts, "all.jsonl")
    )
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(stored.out))}
    assert direct == stored and rows["Marie Curie"]["documents"] == "2"


def test_graphml(sieve, texts):
    networkx = pytest.importorskip("networkx")
    assert sieve("entities", "--across", texts, "-f", "graphml", "-o", "all.graphml").status == 0
    graph = networkx.read_graphml("all.graphml")
    graph = networkx.relabel_nodes(graph, dict(graph.nodes(data="label")))
    assert set(graph["Paris"]) == {"Marie Curie", "Pierre Curie"}


def test_documents_with_one_id_share_no_edge(sieve, write):
    write("one/ch1.txt", "Marie Curie won a prize.")
    write("two/ch1.txt", "Tom Hale lost a match.")
    out = sieve("entities", "--across", "one", "two", "-f", "graphml").out
    assert (out.count("<node "), out.count("<edge ")) == (2, 0)


def test_a_ruleset_with_no_passes_across_goes_by_the_shipped_ones(sieve, texts, write):
    write("bare.yaml", "passes: [{name: names, match: [same_name]}]\nentities: [{names: [Paris]}]")
    marie, *_ = sieve("entities", "--across", texts, "-r", "bare.yaml", "-f", "json").lines()
    assert marie["documents"] == 2 and marie["merges"][0]["rule"].startswith("across-")


def test_explain(sieve, texts):
    names = "--explain", "Mrs. Curie", "--explain", "Pierre Curie"
    out = sieve("entities", "--across", texts, *names).out
    assert "Mrs. Curie (b) joined Marie Curie (a)" in out and "radium" in out
    assert "Marie Curie (a and 1 more) is not Pierre Curie (c)" in out


def test_a_bad_line_is_named_and_the_rest_merge(sieve, write):
    lines = [json.dumps({"id": id, "text": text}) for id, text in TEXTS.items()]
    broken = {"version": 1, "id": "x", "clusters": [], "named": [{"cluster": 3}]}
    path = write("some.jsonl", "\n".join([lines[0], json.dumps(broken), *lines[1:]]))
    done = sieve("entities", "--across", path, "-f", "json")
    assert done.status == 1 and "some.jsonl:2" in done.err and done.lines()[0]["documents"] == 2


def test_an_output_survives_a_run_in_which_nothing_works(sieve, write):
    kept = write("out.csv", "earlier")
    done = sieve("entities", "--across", write("bad.jsonl", "{oops\n"), "-f", "csv", "-o", kept)
    assert done.status == 1 and kept.read_text() == "earlier"


def test_text_stays_text(sieve, write):
    path = write("a.jsonl", json.dumps({"id": "[red]\x1b", "text": HOSTILE}))
    out = sieve("entities", "--across", path, "--explain", "Ada").out
    assert "[red]" in out and "\x1b" not in out


@pytest.mark.parametrize(
    "options, message",
    [
        (["--explain", "Ada"], "need --across"),
        (["--across", "--declare"], "--declare takes one document"),
    ],
)
def test_refusals(sieve, texts, options, message):
    assert message in sieve("entities", texts, *options).refusal()
