import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import FIXTURES, STORY
from sieve import Document
from sieve.corpus import inputs
from sieve.formats import Sample
from sieve.registry import installed
from sieve.result import Entity, Phrase, Result
from sieve_formats.joining import join_words

WRITABLE = ["conll", "conllu", "jsonlines"]


def read(path):
    return inputs.samples(inputs.find([path], installed()), installed())


def gold(sample):
    return sorted([sample.document.text[a:b] for a, b in entity] for entity in sample.gold)


@pytest.mark.parametrize("name", ["tiny.conllu", "tiny.conll", "tiny.ann", "mmax"])
def test_each_format_gives_the_same_text_and_clusters(name):
    (sample,) = read(FIXTURES / name)
    assert sample.document.text.split() == "Ivo didn't sell his mill. He loved it.".split()
    assert sample.document.sentence_starts == [0, 7]
    assert gold(sample) == [["Ivo", "his", "He"], ["his mill", "it"]]


@pytest.mark.parametrize("name", ["tiny.conllu", "tiny.conll"])
def test_tags_and_speakers_are_read(name):
    document = read(FIXTURES / name)[0].document
    assert document.tags[:2] == ["NNP", "VBD"]
    assert [tuple(turn[:3]) for turn in document.turns] == [(0, 25, "Rosa")]


def test_sentence_pairs():
    first, second = read(FIXTURES / "tiny.pairs")
    assert gold(first) == [["The jury", "It"], ["a verdict"], ["police"], ["police witnesses"]]
    assert [second.document.text[a:b] for a, b in second.judged] == ["They"]


def test_words_are_joined_as_people_write_them():
    words = "He said , \" Do n't -LRB- ever -RRB- touch the boys ' R&amp;D ! \"".split()
    assert join_words("", [words]).text == "He said, \"Don't (ever) touch the boys' R&D!\""


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_writing_changes_only_the_coreference(sieve, format):
    def rest(text):
        lines = [line for line in text.splitlines() if "global.Entity" not in line]
        if format == "conll":
            return [line if line.startswith("#") else line.rpartition(" ")[0] for line in lines]
        fields = [line.replace("\t", "|").split("|") for line in lines]
        return [[f for f in row if not f.startswith("Entity=") and f != "_"] for row in fields]

    path = FIXTURES / f"tiny.{format}"
    written = sieve("resolve", path, "--format", format, "-r", "one-entity").out
    assert written != path.read_text() and rest(written) == rest(path.read_text())


@pytest.mark.parametrize("format", WRITABLE)
def test_a_raw_text_is_written_and_read_back(sieve, format, tmp_path):
    sieve("resolve", STORY, "--format", format, "--output", f"out.{format}")
    clusters = sieve("resolve", STORY, "--format", "json").json()["clusters"]
    assert gold(read(tmp_path / f"out.{format}")[0]) == sorted(
        [m["text"] for m in c["mentions"]] for c in clusters
    )


@pytest.mark.parametrize("format", WRITABLE)
def test_any_nested_clusters_round_trip(format, tmp_path):
    document = Document.from_words([list("abcdef")], "d")

    @given(st.dictionaries(st.tuples(st.integers(0, 5), st.integers(1, 4)), st.integers(0, 2)))
    def holds(drawn):
        entities = {}
        for (start, size), entity in sorted(drawn.items()):
            end, spans = min(start + size, 6), [s for spans in entities.values() for s in spans]
            if (start, end) not in spans and not any(a < start < b < end for a, b in spans):
                entities.setdefault(entity, []).append((start, end))
        clusters = [
            Entity([Phrase(*document.character_span(s), "") for s in e]) for e in entities.values()
        ]
        path = tmp_path / f"out.{format}"
        path.write_text(installed().formats[format].write(Sample(document), Result("d", clusters)))
        (back,) = read(path)
        assert sorted(map(back.document.token_spans, back.gold)) == sorted(entities.values())

    holds()


@pytest.mark.parametrize(
    "name, content, cause",
    [
        ("a.pdf", b"%PDF-1.7\n1 0 obj", "a.pdf: a PDF"),
        ("a.txt", bytes(range(256)) * 8, "a.txt: a binary file"),
        ("a.txt.gz", b"not gzip", "a.txt.gz: Not a gzipped file"),
        ("a.jsonl", '\n{"id": "x", "body": "Hi"}', "a.jsonl:2: document 'x': no \"text\" field"),
        ("a.jsonl", '{"text": ', "a.jsonl:1: not valid JSON"),
        ("a.jsonl", "[" * 100_000, "a.jsonl:1: JSON that is nested too deeply"),
        (
            "a.jsonlines",
            '{"sentences": [["a"]], "clusters": [[[0, 1]]]}',
            'a.jsonlines:1: "clusters"',
        ),
        (
            "a.conll",
            "#begin document (a)\n0\tAl\t-\n1\tran\t(4\n",
            "a.conll:3: a mention of entity 4 opens but never",
        ),
        ("a.conll", "0\tAl\t4)\n", "a.conll:1: a mention of entity 4 closes but never"),
        ("a.conll", "0\tAl\tNNP\n", "a.conll:1: the last column"),
        ("a.conll", "0\tAl\t" + "(1" * 500, "a.conll:1: more than 100 mentions"),
        ("a.conllu", "1\tAl\t_\n", "a.conllu:1: expected 10"),
        ("a.conllu", "1\tAl\t_\t_\t_\t_\t9\t_\t_\t_\n", "a.conllu:1: the head '9'"),
        ("a.mmax", "<mmax_project>", "a.mmax: not valid XML"),
        ("a.pairs", "[[Al_NNP ran_VBD", "a.pairs:1: a [[ is never closed"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_input_gets_one_line_with_place_and_cause(sieve, write, name, content, cause):
    write(name, content)
    assert cause in sieve("resolve", name).refusal()


def test_gap_and_winobias_are_scored_their_own_way(sieve, write):
    header = "ID Text Pronoun Pronoun-offset A A-offset A-coref B B-offset B-coref".split()
    rows = [
        ["1", "Mary met John and she smiled.", "she", 18, "Mary", 0, "TRUE", "John", 9, "FALSE"],
        ["2", "Mary met John and he smiled.", "he", 18, "Mary", 0, "TRUE", "John", 9, "FALSE"],
    ]
    write("mine.tsv", "\n".join("\t".join(map(str, row)) for row in [header, *rows]))
    scores = sieve("evaluate", "mine.tsv", "--json").json()["gap"]
    assert (scores["f1"], scores["feminine"], scores["masculine"]) == (0.5, 1, 0)
    write("w/pro_stereotyped_type1.txt.dev", "1 [The aunt] thanked the uncle for [her] gift.")
    write("w/anti_stereotyped_type1.txt.dev", "1 [The aunt] thanked the uncle for [his] gift.")
    scores = sieve("evaluate", "w", "--json").json()["winobias_type1"]
    assert scores == {"accuracy": 0.5, "pro": 1, "anti": 0, "gap": 1}


def test_the_json_output_follows_the_contract(sieve, write):
    write("a.jsonl", json.dumps({"id": "a", "text": "Ada left. She ran."}))
    result = sieve("resolve", "a.jsonl", "--format", "json").json()
    keys = "start", "end", "text", "antecedent"
    assert (result["version"], result["id"], result["clusters"][0]["representative"]) == (1, "a", 0)
    assert [[m[k] for k in keys] for m in result["clusters"][0]["mentions"]] == [
        [0, 3, "Ada", None],
        [10, 13, "She", 0],
    ]
