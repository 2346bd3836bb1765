"""Rewritten files come back in their own formats and encodings, alone or by the folder."""

import gzip
import json
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path

import pytest

from sieve import SieveError
from sieve.batch import writing
from sieve.batch.changes import Restore

OLD, NEW = "Zoë lost her key.", "Zoë lost Zoë's key."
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
        monkeypatch.setattr(Restore, "output", lambda *_: json.dumps([[0, 3, name]]) + "\n")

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


def test_hidden_names_dont_come_back_in_a_row_that_fails(sieve, write, monkeypatch):
    def fail_once(job, sample):
        if sample.id == "0":
            raise SieveError("too long")
        return json.dumps([[0, 3, "P"]]) + "\n"

    monkeypatch.setattr(Restore, "output", fail_once)
    done = sieve("rewrite", write("a.csv", table(OLD, 2)))
    assert done.out == f"id,text\n0,{OLD}\n1,P lost her key.\nx,too,many\n\n"
    monkeypatch.setattr(Restore, "redacts", True)
    assert sieve("rewrite", "a.csv").out == "id,text\n0,\n1,P lost her key.\n\n"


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
