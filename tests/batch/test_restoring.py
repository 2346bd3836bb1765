"""Rewritten files come back in their own formats and encodings, alone or by the folder."""

import gzip
import json
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

import pytest

from sieve.batch import writing
from sieve.batch.changes import Restore
from sieve.io import limits

OLD, NEW = "Zoë lost her key.", "Zoë lost Zoë's key."
HIDE = "--style", "placeholders"
FILES = {
    "a.txt": "{}\r\n",
    "a.md": "# A\n\n{}",
    "deep/a.html": "<p>{}</p>",
    "deep/a.csv": "id;text\r\n1;{}\r\n2;Rain fell.",
    "a.jsonl": '{{"text": "Rain fell."}}\n{{"text": "{}"}}\n',
    "a.json": '[{{"text": "{}"}}]',
    "a.srt": "1\n00:00:01,000 --> 00:00:02,000\n{}\n",
}


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "mark, codec",
    [
        (b"", "utf-8"),
        (b"", "cp1252"),
        (BOM_UTF8, "utf-8"),
        (BOM_UTF16_LE, "utf-16le"),
        (BOM_UTF16_BE, "utf-16be"),
    ],
)
def test_a_folder_of_mixed_files_keeps_formats_and_encodings(sieve, write, mark, codec):
    for name, text in FILES.items():
        write(f"in/{name}", mark + text.format(OLD).encode(codec))
    write("in/index.csv", "file,year\na.txt,1900")
    done = sieve("rewrite", "in", "-o", "out/")
    assert done.status == 0 and "skipped 1 of 8 files" in done.err
    assert contents("out") == {n: mark + t.format(NEW).encode(codec) for n, t in FILES.items()}
    assert sieve("rewrite", "in/deep/a.csv").out == FILES["deep/a.csv"].format(NEW)
    sieve("rewrite", "in/a.txt", "-f", "text", "-o", "b.txt")
    assert Path("b.txt").read_bytes() == contents("out")["a.txt"]


def test_several_files_in_one_stream_are_json_lines(sieve, write):
    write("a.md", OLD), write("b.csv", f"n,body,text\n1,{OLD},{OLD}")
    first, second = sieve("rewrite", "a.md", "b.csv").lines()
    assert (first["id"], first["text"], second["n"], second["text"]) == ("a", NEW, "1", NEW)
    _, row = sieve("rewrite", "a.md", "b.csv", "--text-field", "body").lines()
    assert row == {"n": "1", "body": NEW, "text": OLD}


def test_compression_goes_by_the_outputs_name(sieve, write):
    write("in/a.csv.gz", gzip.compress(f"id,text\n1,{OLD}".encode()))
    sieve("rewrite", "in", "-o", "out/")
    assert gzip.decompress(Path("out/a.csv.gz").read_bytes()).decode() == f"id,text\n1,{NEW}"


@pytest.fixture
def first_word_becomes(monkeypatch):
    def patch(name):
        monkeypatch.setattr(
            Restore, "output", lambda *_: json.dumps({"made": [[0, 3, name]]}) + "\n"
        )

    return patch


def test_a_name_that_the_encoding_lacks_loses_nothing(sieve, write, first_word_becomes):
    first_word_becomes("Łucja")
    old = write("out.txt", "earlier")
    write("a.txt", OLD.encode("cp1252"))
    assert "'Ł', which windows-1252 can't hold" in sieve("rewrite", "a.txt", "-o", old).refusal()
    assert old.read_text() == "earlier"
    assert sieve("rewrite", "a.txt").out == "Łucja lost her key."
    table = write("a.csv", f"id,text\n1,{OLD}\n".encode("cp1252"))
    assert "document '1'" in sieve("rewrite", table, "-o", "b.csv").refusal()
    assert Path("b.csv").read_bytes() == table.read_bytes()
    write("a.json", f'[{{"text": "{OLD}"}}]'.encode("cp1252"))
    assert sieve("rewrite", "a.json", "-o", "b.json").status == 0
    assert json.loads(Path("b.json").read_bytes()) == [{"text": "Łucja lost her key."}]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (("in", "-o", "in"), "within the input"),
        (("in", "-o", "in/out/"), "within the input"),
        (("in/a.txt", "-o", "in/"), "is an input too"),
        (("in", "-f", "source"), "give --output FOLDER/"),
        (("in", "-f", "json", "-o", "out/"), "the output is a folder"),
    ],
)
def test_no_input_is_replaced(sieve, write, arguments, cause):
    write("in/a.txt", OLD), write("in/b.txt", OLD)
    assert cause in sieve("rewrite", *arguments).refusal()
    assert contents(".") == dict.fromkeys(["in/a.txt", "in/b.txt"], OLD.encode())


def test_a_broken_file_spoils_no_other(sieve, write):
    write("in/a.json", "[{"), write("in/b.txt", OLD)
    done = sieve("rewrite", "in", "-o", "out/")
    assert done.status == 1 and contents("out") == {"b.txt": NEW.encode()}


def table(text, rows=12):
    return "id,text\n" + "".join(f"{n},{text}\n" for n in range(rows)) + "x,too,many\n\n"


def test_processes_give_the_same_files(sieve, write):
    write("in/a.csv", table(OLD, 200)), write("in/b.md", OLD)
    assert sieve("rewrite", "in", "-o", "out/", "--jobs", 2).status == 1
    assert contents("out") == {"a.csv": table(NEW, 200).encode(), "b.md": NEW.encode()}


@pytest.mark.parametrize("output, written", [("out/", "out/a.csv"), ("b.csv", "b.csv")])
def test_a_stopped_run_goes_on(sieve, write, monkeypatch, output, written):
    write("a.csv", table(OLD))
    seen, rewrite = [], Restore.output

    def output_or_stop(job, sample):
        seen.append(sample.id)
        if len(seen) == 6:
            raise KeyboardInterrupt
        return rewrite(job, sample)

    monkeypatch.setattr(writing, "SAVE_EVERY", -1)
    monkeypatch.setattr(Restore, "output", output_or_stop)
    assert sieve("rewrite", "a.csv", "-o", output).status and not Path(written).exists()
    write(Path(written).with_name(f".{Path(written).name}.0123abcd.partial"), "left by a kill")
    assert "1 of 13 documents failed" in sieve("rewrite", "a.csv", "-o", output).err
    assert seen == [*"012345", *map(str, range(5, 12))]
    assert contents(".") == {"a.csv": table(OLD).encode(), written: table(NEW).encode()}


def test_a_stopped_run_gives_a_whole_key(sieve, write, monkeypatch):
    write("a.csv", table(OLD, 4))
    command, save = ["rewrite", "a.csv", *HIDE, "--key", "key", "-o", "b"], writing.Progress.write

    def save_and_stop(*arguments, **named):
        save(*arguments, **named)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(writing, "SAVE_EVERY", -1)
        patch.setattr(writing.Progress, "write", save_and_stop)
        sieve(*command), sieve(*command)
    assert {path.stat().st_mode & 0o777 for path in Path().glob(".b.*")} == {0o600}
    assert not Path("key").exists()
    sieve(*command)
    assert [json.loads(line)["id"] for line in contents(".")["key"].splitlines()] == [*"0123"]


def test_hidden_names_dont_come_back_in_a_row_that_fails(sieve, write, monkeypatch):
    monkeypatch.setattr(limits, "DOCUMENT_CHARACTERS", 20)
    write("a.csv", f"id,text\n0,{OLD} {OLD}\n1,{OLD}\nx,Zoë,ran\n")
    assert sieve("rewrite", "a.csv").out == f"id,text\n0,{OLD} {OLD}\n1,{NEW}\nx,Zoë,ran\n"
    done = sieve("rewrite", "a.csv", *HIDE)
    assert done.status == 1 and done.out.startswith("id,text\n0,\n1,PERSON_1 lost ")
    assert "Zo" not in done.out


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl"])
@pytest.mark.parametrize("options", [(), ("-o", "out"), ("-o", "out", "--jobs", 2)])
def test_the_key_is_private_and_the_output_has_no_names(sieve, write, name, options):
    texts = {"a": "Ada Quill lost her key.", "b": "Tom Marsh lost his hat."}
    write("a.csv", "id,text\n" + "".join(f"{id},{text}\n" for id, text in texts.items()))
    write("a.jsonl", "\n".join(json.dumps({"id": id, "text": text}) for id, text in texts.items()))
    done = sieve("rewrite", name, *HIDE, "--key", "key.jsonl", *options)
    written = Path("out").read_text() if options else done.out
    assert written == sieve("rewrite", name, *HIDE).out
    assert "PERSON_1 lost" in written and "Quill" not in written
    assert list(map(json.loads, Path("key.jsonl").read_text().splitlines())) == [
        {"id": "a", "key": {"PERSON_1": ["Ada Quill"]}},
        {"id": "b", "key": {"PERSON_1": ["Tom Marsh"]}},
    ]
    assert Path("key.jsonl").stat().st_mode & 0o777 == 0o600
    assert not list(Path().glob(".*"))


@pytest.mark.parametrize(
    "options, cause",
    [
        (("--key", "key"), "needs --style placeholders"),
        ((*HIDE, "--key", "a.txt"), "is an input too"),
        ((*HIDE, "--key", "key", "-o", "key"), "is the output too"),
        ((*HIDE, "--key", "key", "--input-format", "jsonl"), "not valid JSON"),
        (("--style", "anotate"), "did you mean 'annotate'"),
    ],
)
def test_a_refused_run_leaves_the_key(sieve, write, options, cause):
    write("a.txt", OLD), write("key", "earlier")
    assert cause in sieve("rewrite", "a.txt", *options).refusal()
    assert contents(".") == {"a.txt": OLD.encode(), "key": b"earlier"}


def test_styles_and_replacements_in_markup(sieve, write):
    write("a.md", "**Ada** Quill won. She smiled.")
    annotated = sieve("rewrite", "a.md", "--style", "annotate").out
    assert annotated == "**Ada** Quill won. She [Ada Quill] smiled."
    assert sieve("rewrite", "a.md", *HIDE).out.startswith("**PERSON_1** won. ")
    (made,) = sieve("rewrite", "a.md", "-f", "json").json()["replacements"]
    assert (made["old"], made["new"], made["entity"]) == ("She", "Ada Quill", "Ada Quill")
    assert made["rule"] and 0 < made["confidence"] < 1
    assert sieve("rewrite", "a.md", "-f", "json", "--min-confidence", 1).json()["edits"] == []


def test_an_outputs_name_says_what_it_holds(sieve, write):
    write("a.csv", f"n,text\n1,{OLD}\n"), write("a.txt", OLD)
    assert "would hold csv, not parquet" in sieve("rewrite", "a.csv", "-o", "b.parquet").refusal()
    assert "would hold text, not docx" in sieve("rewrite", "a.txt", "-o", "b.docx").refusal()
    for command in "resolve", "entities":
        assert "is a folder; name a file" in sieve(command, "a.txt", "-o", "new/").err
    assert set(contents(".")) == {"a.csv", "a.txt"}
    sieve("rewrite", "a.csv", "-o", "b.jsonl")
    assert json.loads(Path("b.jsonl").read_text()).items() >= {"n": "1", "text": NEW}.items()
    assert sieve("rewrite", "a.txt", *HIDE, "-o", "new/", "--key", "new/key").status == 0


def test_dask_gives_the_key_and_the_ids_of_one_process(sieve, write):
    from distributed import LocalCluster

    for name in "a", "b":
        write(f"in/{name}.jsonl", json.dumps({"id": "x", "text": OLD, "pad": "." * 100_000}))
    hide, resolve = ("rewrite", "in", *HIDE, "--key"), ("resolve", "in", "-f", "conllu")
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        on = "--scheduler", cluster.scheduler_address, "-o"
        assert sieve(*hide, "keys", *on, "hidden").status == 0
        assert "the id 'x' is used more than once" in sieve(*resolve, *on, "resolved").err

    def joined(folder):
        first, second = sorted(Path(folder).glob("part-*"))
        return first.read_text() + second.read_text()

    assert joined("hidden") == sieve(*hide, "key").out
    assert joined("keys") == Path("key").read_text()
    assert joined("resolved") == sieve(*resolve).out
    assert Path("keys/part-00001.jsonl").stat().st_mode & 0o777 == 0o600


def test_dask_writes_each_file_once(sieve, write):
    from distributed import LocalCluster

    write("in/a.csv", table(OLD).replace("text", "body")), write("in/deep/b.md", OLD)
    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        command = "rewrite", "in", "--text-field", "body", "-o", "out"
        command += "--scheduler", cluster.scheduler_address
        assert "in/a.csv:14: the row doesn't fit" in sieve(*command).err
        written = Path("out/a.csv").stat().st_mtime_ns
        assert sieve(*command).status == 1
    assert Path("out/a.csv").stat().st_mtime_ns == written
    assert Path("out/a.csv").read_bytes() == table(NEW).replace("text", "body").encode()
    assert Path("out/deep/b.md").read_bytes() == NEW.encode()
