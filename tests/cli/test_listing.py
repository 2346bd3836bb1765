"""`entities`, `quotations`, and the other commands on labelled speech."""

import csv
import io
import re

import pytest

import sieve as api

FILLER = "The rain fell on the roofs, and the gutters ran all night until the morning came at last."
NOVEL = f"""CHAPTER I

Ada Quill met Tom Reed in Leeds. {FILLER}

"Have you seen my dog?" asked Ada. She was cold.

"I have not," said Tom, "and I am sorry."

CHAPTER II

Miss Quill walked home. {FILLER}
"""


@pytest.fixture
def novel(write):
    return write("novel.txt", NOVEL)


def rows(done):
    assert done.status == 0, done.err
    return list(csv.DictReader(io.StringIO(done.out)))


def test_the_cast(sieve, novel):
    ada, tom, leeds = rows(sieve("entities", novel, "-r", "literary", "-f", "csv"))
    assert (ada["name"], ada["aliases"], ada["pronouns"]) == ("Ada Quill", "Ada; Miss Quill", "she")
    assert (tom["quotations"], tom["words"], tom["documents"]) == ("1", "7", "1")
    assert (leeds["type"], leeds["mentions"]) == ("place", "1")
    found = sieve("entities", novel, "-r", "literary", "-f", "json", "--min-mentions", 2).lines()
    assert [(each["name"], each["presence"]) for each in found] == [
        ("Ada Quill", [4, 1]),
        ("Tom Reed", [5, 0]),
    ]
    assert found[0]["mentions"][0] == {"document": "novel", "start": 11, "end": 20}
    shown = sieve("entities", novel, "-r", "literary", "--top", 1).out
    assert "█▂" in shown and "in 2 chapters" in shown and "and 2 more" in shown


def test_the_network(sieve, novel, write):
    networkx = pytest.importorskip("networkx")
    other = write("a<&\x01b.txt", NOVEL)
    graph = networkx.parse_graphml(
        sieve("entities", novel, other, "-r", "literary", "-f", "graphml").out
    )
    own = {data["label"]: n for n, data in graph.nodes(data=True) if data["document"] == "novel"}
    assert len(graph) == 6
    edge = graph.edges[own["Tom Reed"], own["Ada Quill"]]
    assert (edge["quotations"], edge["words"], edge["together"]) == (1, 7, 1)


def test_the_declared_cast_can_be_corrected_and_fed_back(sieve, novel, write):
    printed = sieve("entities", novel, "-r", "literary", "--declare").out
    assert "{names: [Ada Quill, Ada, Miss Quill], type: person, pronouns: she}" in printed
    ruleset = write(
        "cast.yaml", printed.replace(", Miss Quill", "") + "  - {names: [Miss Quill]}\n"
    )
    assert "Miss Quill" in [
        row["name"] for row in rows(sieve("entities", novel, "-r", ruleset, "-f", "csv"))
    ]
    assert api.load(write("again.yaml", sieve("entities", novel, "-r", ruleset, "--declare").out))
    assert "one document" in sieve("entities", novel, novel, "--declare").refusal()


def test_quotations(sieve, novel):
    found = sieve("quotations", novel, "-r", "literary", "-f", "json").lines()
    assert [(q["speaker"], q["addressee"], q["chapter"], q["continues"]) for q in found] == [
        ("Ada Quill", "Tom Reed", 1, False),
        ("Tom Reed", "Ada Quill", 1, False),
        ("Tom Reed", "Ada Quill", 1, True),
    ]
    assert all(NOVEL[q["start"] : q["end"]] == q["text"] for q in found)
    assert {
        row["speaker"]
        for row in rows(sieve("quotations", novel, "-f", "csv", "--min-confidence", 1))
    } == {""}
    assert "named-tag" in sieve("quotations", novel).out
    assert "no pass with `speakers`" in sieve("quotations", novel, "-r", "exact-match").refusal()


def test_offsets_are_the_sources(sieve, write):
    source = '# Notes\n\n**Ada** said, "I *will* come."\n'
    (found,) = sieve("quotations", write("a.md", source), "-f", "json").lines()
    assert found["text"] == source[found["start"] : found["end"]] == '"I *will* come."'


def test_text_stays_text(sieve, write):
    path = write("=cmd.txt", "Ada: =1+1 [bold]is\x1b[31m two.\nTom: @Ada no.")
    found = rows(sieve("quotations", path, "-f", "csv"))
    assert [(row["document"], row["text"][:3]) for row in found] == [
        ("'=cmd", "'=1"),
        ("'=cmd", "'@A"),
    ]
    shown = sieve("quotations", path).out
    assert "[bold]" in shown and "\x1b" not in shown


def test_explain(sieve, write):
    path = write("a.txt", NOVEL.replace("CHAPTER II", '"Then I must go."\n\nCHAPTER II'))
    shown = sieve("explain", path, "-r", "literary", "-q", "I must go").out
    assert "Said by Ada Quill to Tom Reed (conversation" in shown and "the turns before" in shown
    assert "named-tag, plain_tag" in sieve("explain", path, "-q", f"@{NOVEL.index('seen')}").out
    assert "Said by Ada Quill" in sieve("explain", path, "-r", "literary", "-m", "my").out
    assert "no quotation holds 'gutters'" in sieve("explain", path, "-q", "gutters").refusal()


@pytest.fixture
def pdnc(tmp_path):
    folder = tmp_path / "Mill"
    folder.mkdir()
    spans = [[m.start() + 1, m.end() - 1] for m in re.finditer('"[^"]*"', NOVEL)]
    you = NOVEL.index("you")
    tables = {
        "character_info.csv": [
            ["Main Name", "Aliases"],
            ["Ada Quill", "{'Ada', 'Miss Quill'}"],
            ["Tom Reed", "{'Tom'}"],
        ],
        "quotation_info.csv": [
            ["speaker", "quoteByteSpans", "addressees", "mentionSpansList", "mentionEntitiesList"],
            ["Ada", spans[:1], ["Tom"], [[[you, you + 3]]], [[["Tom"]]]],
            ["Ada", spans[1:], ["Tom"], [[], []], [[], []]],
            ["_group", spans[:1], [], [], []],
        ],
    }
    for name, table in tables.items():
        with (folder / name).open("w", newline="") as stream:
            csv.writer(stream).writerows(table)
    (folder / "novel_text.txt").write_text(NOVEL)
    return folder


def test_pdnc_is_scored(sieve, pdnc):
    """The second quotation is labelled against its tag."""
    found = sieve("evaluate", pdnc, "-r", "literary", "--json").json()
    scores = found["quotations"]
    assert (scores["found"], scores["speakers"], scores["pronouns"]) == (1, 0.5, 0.5)
    assert scores["calibration_error"] == pytest.approx(0.46, abs=0.02)
    assert found["passes"]["named-tag"] == {
        "kind": "speakers",
        "links": 2,
        "correct": 1,
        "precision": 0.5,
    }


def test_pdnc_with_a_fault(sieve, pdnc):
    (pdnc / "novel_text.txt").write_text("Short.")
    assert "quotation_info.csv:2: " in sieve("evaluate", pdnc).refusal()


def test_training_on_litbanks_quotations(sieve, write):
    """The labels give each quotation to its hearer, and so must the model."""
    lines, labels = [], []
    for n in range(40):
        speaker, hearer = ("Ada", "Tom") if n % 3 else ("Tom", "Ada")
        lines.append(f'" Sit down , " {speaker} told {hearer} .')
        labels += [f"QUOTE\tQ{n}\t{n}\t0\t{n}\t4\t-", f"ATTRIB\tQ{n}\t{hearer}-0"]
    write("a.txt", "\n".join(lines))
    corpus = write("a.ann", "\n".join(labels))
    ruleset = write(
        "r.yaml",
        "extends: literary\ndrop: named-tag\n"
        "passes: [{name: conversation, speakers: {model: s.model, as_speaker: [], epochs: 40}}]",
    )
    trained = sieve("train", corpus, "-r", ruleset)
    assert trained.status == 0 and "hearer: of the tag" in trained.out, trained.err
    assert sieve("evaluate", corpus, "-r", ruleset, "--json").json()["quotations"]["speakers"] == 1
    assert "--force" in sieve("train", corpus, "-r", ruleset).refusal()
    assert "--output" in sieve("train", corpus, "-r", "literary").refusal()
