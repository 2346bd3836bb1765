import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from conftest import FIXTURES, STORY, read
from sieve import Document
from sieve.data.result import Entity, Phrase, Result
from sieve.extension.registry import installed
from sieve.io.formats import Sample
from sieve_formats.joining import join_words

WRITABLE = ["conll", "conllu", "jsonlines"]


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
        ("a.conll", "a 0 0 Al NNP (1)\na 0 1 ran VBD -\n2 on -\n", "a.conll:3: 3 columns, where"),
        ("a.jsonl", b'\n{"text": "\x81\x8d"}', "a.jsonl:2: a binary file"),
        ("a.jsonl", '\n[\n{"text": "Hi"}\n]', "a.jsonl:2: indented JSON"),
        (
            "a.jsonlines",
            '{"sentences": [["<s>", "Ad", "a"]], "subtoken_map": [0, 0, 0]}',
            "only BERT's plain word pieces",
        ),
        ("a.jsonlines", '{"sentences": [["[CLS]", "Ad", "##a"]]}', 'no "subtoken_map"'),
        ("gap-a.tsv", "ID\tText\n1\tHi", "gap-a.tsv: no header with GAP's columns"),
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


PIECES = {
    "doc_key": "a",
    "sentences": [["[CLS]", "Ad", "##a", "ran", ".", "[SEP]"], ["[CLS]", "She", "fell", "[SEP]"]],
    "subtoken_map": [0, 0, 0, 1, 2, 2, 2, 3, 4, 4],
    "sentence_map": [0, 0, 0, 0, 0, 1, 1, 1, 1, 2],
    "clusters": [[[1, 2], [7, 7]]],
}
PRECO = {
    "id": "a",
    "sentences": [["Ada", "ran", "."], [" "], ["She", "fell"]],
    "mention_clusters": [[[0, 0, 1], [2, 0, 1]]],
}
OFFSETS = {"id": "a", "text": "Ada ran. She fell", "clusters": [[[0, 3], [9, 12]]]}


@pytest.mark.parametrize("record", [PIECES, PRECO, OFFSETS], ids=["pieces", "preco", "fastcoref"])
def test_other_resolvers_json(sieve, write, record):
    (sample,) = read(write("a.jsonl", json.dumps(record)))
    assert (sample.document.text, gold(sample)) == ("Ada ran. She fell", [["Ada", "She"]])
    assert sieve("evaluate", "a.jsonl", "--json").json()["conll"] == 1
    write("a.conll", "0 Ada (1)\n1 ran -\n2 . -\n\n0 She (1)\n1 fell -\n")
    for sides in ("a.jsonl", "a.conll"), ("a.conll", "a.jsonl"):
        assert sieve("score", *sides, "--json").json()["conll"] == 1


def test_clusters_are_written_in_the_files_own_pieces(sieve, write):
    path = write("a.jsonlines", json.dumps(PIECES | {"clusters": [], "predicted_clusters": []}))
    written = sieve("resolve", path, "-f", "jsonlines").json()
    assert written == PIECES | {"predicted_clusters": PIECES["clusters"]}


@pytest.mark.parametrize("clusters", [[[[0, 2], [9, 11]]], [[[0, 0], [3, 3]]], ["sport"]])
def test_clusters_that_are_no_character_offsets_are_no_labels(sieve, write, clusters):
    path = write("a.jsonl", json.dumps(OFFSETS | {"clusters": clusters}))
    assert "[start, end] in characters" in sieve("evaluate", path).refusal()
    assert sieve("resolve", path).status == 0


@pytest.mark.parametrize("format", WRITABLE)
def test_raw_output_has_its_own_words(sieve, write, tmp_path, format):
    words = [["Well, well", "Ada", "lost", "her", "key", "."]]
    path = write("a.jsonlines", json.dumps({"doc_key": "a", "sentences": words}))
    sieve("resolve", path, "-f", format, "-o", f"first.{format}")
    sieve("resolve", f"first.{format}", "--raw", "-f", format, "-o", f"out.{format}")
    assert gold(read(tmp_path / f"out.{format}")[0]) == [["Ada", "her"]]


def test_conll_files_without_headers_stay_apart(sieve, write, tmp_path):
    paths = [write(f"{name}.conll", "0\tAda\t-\n1\tran\t-\n") for name in "ab"]
    sieve("resolve", *paths, "-f", "conll", "-o", "out.conll")
    assert [sample.id for sample in read(tmp_path / "out.conll")] == ["a", "b"]


def test_words_after_the_end_of_a_document_are_not_dropped(sieve, write):
    path = write("a.conll", (FIXTURES / "tiny.conll").read_text() + "0 Ada (1)\n")
    assert "a.conll:16: this line follows #end document" in sieve("evaluate", path).refusal()


@pytest.mark.parametrize("name", ["tiny.ann", "tiny.txt", "tiny.conll", "tiny.conllu"])
@pytest.mark.parametrize("end", [" \n", "\t\r\n"])
def test_spaces_at_the_ends_of_lines_change_nothing(write, name, end):
    for part in "tiny.ann", "tiny.txt":
        path = write(part, (FIXTURES / part).read_text())
    path = write(name, (FIXTURES / name).read_text().replace("\n", end))
    name = name.replace("txt", "ann")
    (found,), (clean,) = read(path.with_name(name)), read(FIXTURES / name)
    assert (found.document, found.gold) == (clean.document, clean.gold)


def test_litbank_must_fit_its_text(sieve, write):
    write("a.ann", (FIXTURES / "tiny.ann").read_text())
    write("a.txt", "So " + (FIXTURES / "tiny.txt").read_text())
    assert "a.ann:1: a.txt has 'So' here, not 'Ivo'" in sieve("evaluate", "a.ann").refusal()


def test_mmax_goes_by_word_ids_and_takes_only_its_own_levels(write):
    for path in filter(lambda path: path.is_file(), (FIXTURES / "mmax").rglob("*")):
        name, text = str(path.relative_to(FIXTURES / "mmax")), path.read_text()
        write(name, text.replace("word_", "word_1"))
        other = write(name.replace("mill", "mill_2"), text.replace("mill_", "mill_2_"))
    (sample,) = read(next(p for p in other.parents if (p / "mill.mmax").exists()) / "mill.mmax")
    assert gold(sample) == [["Ivo", "his", "He"], ["his mill", "it"]]


@pytest.mark.parametrize(
    "separator, cell",
    [
        ("\t", '"Ada" told Tom, and she left.'),
        ("\t", ' "Ada" told Tom, and she left. '.replace('"', '""').join('""')),
        (",", '"""Ada"" told Tom, and she left."'),
        (";", '"""Ada"" told Tom, and she left."'),
    ],
)
def test_gap_as_a_spreadsheet_saves_it(write, separator, cell):
    header = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref".split()
    row = ["1", cell, "she", "20", "Ada", "1", "true", "Tom", "11.0", "0"]
    rows = [["My table"], [], header, [""] * 10, row]
    (sample,) = read(write("gap-mine.tsv", "\n".join(map(separator.join, rows))))
    assert sample.document.text == '"Ada" told Tom, and she left.'
    assert gold(sample) == [["Tom"], ["she", "Ada"]]
