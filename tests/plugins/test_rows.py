"""Tables and JSON: a document a row, and everything else comes back as it was."""

import csv
import datetime
import decimal
import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sieve.data.prose import Change
from sieve.io import source
from sieve.io.formats import Sample
from sieve_formats import jsonl, tables

OLD, NEW = "Ada lost her key.", "Ada lost Ada's key."
BODY = "--text-field", "body"


@pytest.mark.parametrize(
    "name, table",
    [
        ("a.csv", "n,body,note\n007,{},her\n"),
        ("a.csv", 'n;body\r\n"1,5";"{}"\r\n;\r\n\r\n2;'),
        ("a.csv", "sep=|\nn|body\n1|{}"),
        ("a.csv", "Survey, 2020\n\nN, Body \n1, {}\nTotal\n"),
        ("a.csv", 'n,body\r1,"{}\r\r""Oh,"" said Tom."\r'),
        ("a.csv", 'n,body\n1,"{} Tom said \\"oh, no\\"."\n'),
        ("a.csv", "body\nSadly, {}\n"),
        ("a.csv", "n,body\n1,{},,\n"),
        ("a.tsv", 'n\tbody\n1\t"Oh," said Tom. {}\n2\t"Open\n3\tRain fell.\n'),
        ("a.txt", "n\tbody\n1\t{}\n"),
        ("a.jsonl", '{{"n":1.10, "body" : "{}","x":{{"body":"her"}},"big":1e999}}\r\n\n'),
        ("a.jsonl", '{{"body": "\\u00e9 \\ud800. {}"}}\n{{"body": null}}'),
        ("a.json", '[\n  {{"body": "{} Olé!", "n": [1, {{}}]}} ,\n  {{"body": ""}}\n]\n'),
        ("a.json", '{{\n  "body": "{}"\n}}'),
        ("a.json", '["{}"]'),
    ],
)
def test_only_the_text_changes(sieve, write, name, table):
    done = sieve("rewrite", write(name, table.format(OLD)), *BODY)
    assert done == (0, table.format(NEW), "")


@pytest.mark.parametrize("table", ["'n','body'\n'1','Sadly, {}'", "n,body\n1,'Sadly, {}'"])
def test_single_quotation_marks(sieve, write, table):
    done = sieve("rewrite", write("a.csv", table.format(OLD)), *BODY)
    assert done.out == table.format("Ada lost Ada''s key.")


@pytest.mark.parametrize("name, text", [("a.csv", "id,text\n"), ("a.csv", ""), ("a.json", "[ ]")])
def test_a_file_without_rows_comes_back(sieve, write, name, text):
    assert sieve("rewrite", write(name, text)) == (0, text, "")


@given(
    st.lists(st.text(st.sampled_from("a\"',;\t\r\n é\\"), max_size=8), min_size=1, max_size=5),
    st.sampled_from(",;\t|"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_we_read_and_write_as_the_csv_module_does(tmp_path_factory, texts, delimiter, quoting):
    path, written = tmp_path_factory.getbasetemp() / "table.csv", io.StringIO()
    rows = [["text", "other"], *([f"a{text}", f"b{text}"] for text in texts)]
    csv.writer(written, delimiter=delimiter, quoting=quoting).writerows(rows)
    path.write_bytes(written.getvalue().encode())
    header, *samples = tables.read(source.Source(path), ",")
    assert [sample.document.text for sample in samples] == [row[0] for row in rows[1:]]
    name = f'"A"{delimiter}\n'
    made = header.content + "".join(s.row.written([Change(0, 1, name)]) for s in samples)
    back = list(csv.reader(io.StringIO(made, newline=""), delimiter=delimiter))
    assert back[1:] == [[name + text, f"b{text}"] for text in texts]


def test_a_name_makes_no_formula(write):
    _, sample = tables.read(source.Source(write("a.csv", "id,text\n1,It won.")), ",")
    assert sample.row.written([Change(0, 2, "@ada")]) == "1,'@ada won."


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_rows_are_streamed_and_whole_across_blocks(write, monkeypatch, name):
    monkeypatch.setattr(source, "_BLOCK", 1000)
    texts = [f'é {n}\n}}, "a"\n' * 9 for n in range(3000)]
    if name == "a.csv":
        written = io.StringIO()
        csv.writer(written).writerows([("id", "text"), *enumerate(texts)])
        items = tables.read(source.Source(path := write(name, written.getvalue())), ",")
    else:
        path = write(name, json.dumps([{"a": {}, "text": text} for text in texts]))
        items = jsonl.read_json(source.Source(path))
    samples = (item.document.text for item in items if isinstance(item, Sample))
    first = next(samples)
    path.write_bytes(
        path.read_bytes().replace(b"2999\\n", b"last\\n").replace(b"2999\n", b"last\n")
    )
    assert [first, *samples] == [*texts[:-1], texts[-1].replace("2999", "last")]


@pytest.mark.parametrize(
    "name, text, id",
    [
        ("a.csv", f"key,body\nk,{OLD}", "k"),
        ("a.jsonl", json.dumps({"id": "no", "key": 7, "body": OLD}), 7),
        ("a.json", json.dumps([{"key": "k", "body": OLD}]), "k"),
    ],
)
def test_resolve_and_rewrite_take_the_fields(sieve, write, name, text, id):
    options = write(name, text), *BODY, "--id-field", "key"
    rewritten = sieve("rewrite", *options, "-f", "json").json()
    assert (rewritten["id"], rewritten["text"]) == (id, NEW) and "body" not in rewritten
    assert rewritten["edits"] == [[[9, 12], [9, 14]]]
    assert sieve("resolve", *options, "-f", "json").json()["id"] == id


def test_json_lines_keep_their_edits_and_their_other_fields(sieve, write):
    record = sieve("rewrite", write("a.jsonl", json.dumps({"text": OLD, "n": [1]}))).json()
    expected = {"id": "a:1", "text": NEW, "edits": [[[9, 12], [9, 14]]], "n": [1]}
    assert expected.items() <= record.items()


def test_a_nested_field_in_markup(sieve, write):
    line = json.dumps({"post": {"body": '<p title="her">Ada lost her key.'}})
    done = sieve("rewrite", write("a.jsonl", line), "--text-field", "post.body", "--markup", "html")
    assert done.out == line.replace("her key", "Ada's key")


@pytest.mark.parametrize(
    "name, text, options, cause",
    [
        ("a.csv", "Title\nn,story\n1,a", BODY, 'no "body" field (it has n, story); name one with'),
        (
            "a.csv",
            "n,kind,body\n1,text,a",
            (),
            "kind, body); name one with --text-field",
        ),
        ("a.csv", "n,text\n1,a", ("--id-field", "key"), 'no "key" field (it has n, text)'),
        ("a.csv", "body,body\n1,a", BODY, '2 columns are called "body"'),
        ("a.csv", 'n,body\n1,"Ada ran.', BODY, "a.csv:2: the row doesn't fit"),
        ("a.jsonl", '{"story": "a"}', BODY, 'a.jsonl:1: no "body" field (it has story)'),
        ("a.jsonl", '{"body": 1}', BODY, '"body" is not a string'),
        ("a.jsonl", '{"messages": [{"role": "user"}]}', (), 'message 1 needs a "content"'),
        ("a.json", '[\n{"body": "a"', BODY, "on line 2: the file is cut short"),
        ("a.json", "[\n{body: 1}]", BODY, "a.json: not valid JSON on line 2"),
        ("a.txt", "Ada ran.", BODY, "has no fields; give --input-format"),
        ("a.parquet", "PAR1", ("-o", "b.parquet"), "a.parquet: not a whole Parquet file"),
        ("a.docx", "PK\3\4", ("-o", "b.docx"), "a.docx: not a whole DOCX file"),
    ],
)
def test_errors_name_the_file_and_the_fix(sieve, write, tmp_path, name, text, options, cause):
    done = sieve("rewrite", write(name, text), *options)
    assert cause in done.refusal() and name in done.err and not done.out
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    "name, table",
    [
        ("a.csv", "n,body\n1,Sadly, Ada lost her hat.\n2,{}\n"),
        ("a.jsonl", '{{"n": 1}}\n{{oops\n{{"body": "{}"}}\n'),
        ("a.json", '[{{"n": 1}}, {{"body": "{}"}}]'),
    ],
)
def test_a_bad_row_is_reported_and_kept(sieve, write, name, table):
    done = sieve("rewrite", write(name, table.format(OLD)), *BODY)
    assert (done.status, done.out) == (1, table.format(NEW)) and f"{name}:" in done.err


@pytest.mark.parametrize("name, module", [("a.parquet", "pyarrow"), ("a.docx", "docx")])
def test_a_missing_extra_is_named(sieve, write, monkeypatch, name, module):
    monkeypatch.setitem(sys.modules, module, None)
    assert f"coref-sieve[{name[2:]}]" in sieve("resolve", write(name, "a")).refusal()


def chat(pronoun):
    return [
        {"role": "user", "content": "Ada Quill wrote a novel.\n```\nunclosed her"},
        {"role": "assistant", "content": None, "tool_calls": [{"id": "her"}]},
        {"role": "tool", "content": "Bea lost her key."},
        {"role": "assistant", "content": [{"type": "text", "text": f"{pronoun} won a prize."}]},
    ]


@pytest.mark.parametrize(
    "name, dump",
    [
        ("a.jsonl", lambda messages: json.dumps({"messages": messages, "n": 1}) + "\n"),
        ("a.json", lambda messages: json.dumps({"messages": messages}, indent=2)),
        ("a.json", lambda messages: json.dumps([{"messages": messages}] * 2)),
        ("a.json", lambda messages: json.dumps(messages, indent=1)),
    ],
)
def test_a_chat_is_one_document(sieve, write, name, dump):
    done = sieve("rewrite", write(name, dump(chat("She"))), "--min-confidence", 0)
    assert done == (0, dump(chat("Ada Quill")), "")


@pytest.mark.parametrize("kind", ["string", "large_string", "dictionary"])
def test_parquet_keeps_its_types(sieve, kind):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

    def table(text):
        texts = pa.array([text, None, "Rain fell."], "string" if kind == "dictionary" else kind)
        columns = {
            "id": pa.array([7, 8, None], pa.int16()),
            "body": texts.dictionary_encode() if kind == "dictionary" else texts,
            "when": pa.array([1, 2, None], pa.timestamp("ns", "UTC")),
            "price": [decimal.Decimal("1.10"), None, None],
            "more": [{"day": [datetime.date(2020, 1, 2)], "data": b"\xff"}, None, None],
        }
        return pa.table(columns, metadata={"made": "here"})

    pq.write_table(table(OLD), "a.parquet", row_group_size=2, compression="zstd")
    assert sieve("rewrite", "a.parquet", *BODY, "-o", "b.parquet") == (0, "", "")
    old, new = pq.read_table("a.parquet"), pq.read_table("b.parquet")
    assert new.schema.equals(old.schema, check_metadata=True)
    assert new["body"].to_pylist() == [NEW, None, "Rain fell."]
    assert new.drop_columns("body").equals(old.drop_columns("body"))
    assert pq.read_metadata("b.parquet").row_group(0).column(0).compression == "ZSTD"
    lines = sieve("rewrite", "a.parquet", *BODY, "-f", "json").lines()
    assert [line["id"] for line in lines] == [7, 8, "a:3"]
    assert "--output new.parquet" in sieve("rewrite", "a.parquet", *BODY).refusal()
    assert "holds int16" in sieve("resolve", "a.parquet", "--text-field", "id").refusal()
