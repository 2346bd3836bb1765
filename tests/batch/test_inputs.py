"""From paths and bytes to documents: nothing is misread, and nothing is dropped in silence."""

import bz2
import gzip
import json
import lzma
import shutil
import zlib

import pytest

from conftest import FIXTURES
from sieve import SieveError
from sieve.batch import inputs
from sieve.extension.registry import installed
from sieve.io import source as sources
from sieve.io.decoding import decode
from sieve.io.source import Source

STORY = "Ada lost her key."
RULES = "--ruleset", "one-entity"


def records(*ids):
    return "".join(json.dumps({"id": id, "text": STORY}) + "\n" for id in ids)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["Ada paid €5.", "It’s 5°C.", "é", "", '<?xml encoding="koi8-r"?><meta charset="koi8-r">é'],
)
def test_text_is_read_as_it_was_saved(text, encoding):
    assert decode(text.encode(encoding), "a") == text


def test_rewriting_keeps_the_characters(sieve, write):
    assert sieve("rewrite", write("a.txt", "Ada paid €5.")).out == "Ada paid €5."
    assert sieve("rewrite", write("a.txt", "It’s 5°C.".encode("cp1252"))).out.endswith(" 5°C.")


@pytest.mark.parametrize("guess", [None, "latin-1", "utf-16le", "utf-8"])
@pytest.mark.parametrize(
    "data",
    [b"Ada\x81\x8d ", b'<?xml encoding="latin-1"?>\x81', b"\xef\xbb\xbfcaf\xe9", b"A\0d\0a\0"],
)
def test_no_detector_or_declaration_rescues_other_bytes(monkeypatch, guess, data):
    monkeypatch.setattr("bs4.dammit._chardet_dammit", lambda _: guess)
    with pytest.raises(SieveError, match="not UTF-8, UTF-16 or Windows-1252"):
        decode(data, "a")


def test_one_line_in_another_encoding_spoils_no_other(sieve, write):
    line = '{"text": "Café"}\n'
    path = write("a.jsonl", line.encode() + line.encode("cp1252") + line.encode("utf-8-sig"))
    assert [record["text"] for record in sieve("rewrite", path).lines()] == ["Café"] * 3


def test_a_file_cut_within_a_character_keeps_its_other_lines(write):
    source = Source(write("a.conll", "café\ncafé".encode()[:-1]))
    assert next(source.lines()) == (1, "café")


@pytest.mark.parametrize(
    "ending, pack, unpacker",
    [
        ("gz", gzip.compress, lambda: zlib.decompressobj(31)),
        ("xz", lzma.compress, lzma.LZMADecompressor),
        ("bz2", lambda data: bz2.compress(data[:2000]) + bz2.compress(data[2000:]), None),
    ],
)
def test_a_truncated_archive_gives_its_whole_lines(sieve, write, ending, pack, unpacker):
    data = records(*range(100)).encode()
    cut = pack(data)[:-50]
    whole = (unpacker().decompress(cut) if unpacker else data[:2000]).count(b"\n")
    done = sieve("rewrite", write(f"a.jsonl.{ending}", cut), *RULES)
    assert 0 < whole < 100 and [record["id"] for record in done.lines()] == list(range(whole))
    assert done.status == 1 and "cut short" in done.err


def test_lines_are_whole_across_blocks(write, monkeypatch):
    monkeypatch.setattr(sources, "_BLOCK", 1000)
    lines = [f"café {n}" for n in range(30_000)]
    assert list(Source(write("a", "\r\n".join(lines))).lines()) == list(enumerate(lines, 1))


def test_the_limit_on_utf16_is_named(sieve, write):
    path = write("a.jsonl", (records("a") * 230_000).encode("utf-16"))
    done = sieve("resolve", path)
    assert "limit of 16 MB for lines in UTF-16" in done.refusal() and not done.out


@pytest.mark.parametrize(
    "name, content, called",
    [
        ("A.ODT", b"PK\3\4", "office"),
        ("a.ass.gz", gzip.compress(b"[Script Info]", mtime=0), "subtitle"),
        ("a.rtf", r"{\rtf1\ansi Ada lost \b her\b0  key.\par She ran.}", "RTF"),
        ("a.txt", r"{\rtf1\ansi Ada ran.}", "RTF"),
        ("page", "\n<?xml?>\n<p>Hi".encode("utf-16"), "XML"),
    ],
    ids=range(5),
)
def test_a_format_without_a_reader_is_refused_by_name(sieve, write, name, content, called):
    write(name, content)
    write("b.txt", "Rain fell.")
    assert called in sieve("rewrite", name).refusal()
    both = sieve("rewrite", name, "b.txt")
    assert both.status == 1 and [record["id"] for record in both.lines()] == ["b"]


def test_the_input_format_overrules_a_refusal(sieve, write):
    assert sieve("rewrite", write("a.tex", "Rain fell."), "--input-format", "text").status == 0


def test_skipped_files_are_reported(sieve, write):
    for name in "a.txt", "b.rst", "c", "d.csv", ".hidden":
        write(f"in/{name}", "Rain fell.")
    done = sieve("rewrite", "in")
    assert (done.status, done.out) == (0, "Rain fell.")
    assert done.err.count("\n") == 1 and "skipped 3 of 4 files" in done.err
    assert done.err.endswith("b.rst, c, d.csv\n")


def test_the_input_format_chooses_among_a_folders_files(sieve, write):
    write("brat/a.ann", "T1\tPerson 0 4\tRain")
    write("brat/a.txt", "Rain fell.")
    assert sieve("rewrite", "brat", "--input-format", "text").out == "Rain fell."
    assert "brat's standoff format" in sieve("rewrite", "brat").refusal()


def test_companions_are_listed_and_not_reported(sieve, tmp_path):
    shutil.copytree(FIXTURES / "mmax", tmp_path / "in")
    for name in "tiny.ann", "tiny.txt":
        shutil.copy(FIXTURES / name, tmp_path / "in")
    paths = inputs.paths_read(inputs.find(["in"], installed()), installed())
    everything = {path for path in (tmp_path / "in").rglob("*") if path.is_file()}
    assert {path.absolute() for path in paths if path.exists()} == everything
    assert sieve("resolve", "in", *RULES).err == ""


@pytest.mark.parametrize("command", ["resolve", "rewrite", "evaluate", "stats"])
@pytest.mark.parametrize("format", ["json", "antecedents"])
def test_results_are_no_text(sieve, command, format):
    sieve("resolve", FIXTURES / "tiny.conll", "--gold-mentions", "-f", format, "-o", f"r.{format}")
    assert "holds results and no text" in sieve(command, f"r.{format}").refusal()


@pytest.mark.parametrize("command", ["resolve", "rewrite"])
def test_ids_are_kept_as_given(sieve, write, command):
    ids = [7, 0, "8", 1.5, ["a", 1]]
    done = sieve(command, write("a.jsonl", records(*ids)), "-f", "json", *RULES)
    assert [record["id"] for record in done.lines()] == ids and done.err == ""


@pytest.mark.parametrize("format", ["conll", "conllu"])
def test_a_repeated_id_is_reported_and_made_distinct(sieve, write, format):
    path = write("a.jsonl", records("a", "a#2", "a", "a"))
    done = sieve("resolve", path, "-f", format, "-o", f"out.{format}", *RULES)
    assert done.status == 0 and done.err.count("the id 'a' is used more than once") == 1
    back = inputs.samples(inputs.find([f"out.{format}"], installed()), installed())
    assert [sample.id for sample in back] == ["a", "a#2", "a#3", "a#4"]


def test_gold_mentions_need_a_file_that_marks_some(sieve, write):
    def line(*clusters):
        return (
            json.dumps({"doc_key": str(clusters), "sentences": [["Hi"]], "clusters": clusters})
            + "\n"
        )

    for path in write("a.txt", "Hi."), write("b.jsonlines", line()):
        assert "no coreference labels" in sieve("resolve", path, "--gold-mentions").refusal()
    some = sieve(
        "resolve", write("c.jsonlines", line() + line([[0, 0]])), "--gold-mentions", "-f", "json"
    )
    assert not some.status and len(some.lines()) == 2


def test_scanning_a_folder_logs_nothing_of_the_decoder(write, tmp_path, caplog):
    write("in/a.txt", "Hi.")
    write("in/b.mmax", b"\x81\x8d\xff\x90")
    list(inputs.read(inputs.find([tmp_path / "in"], installed()), installed()))
    assert not [record for record in caplog.records if record.name.startswith("bs4")]


def test_markdown_in_a_folder_can_be_read_as_plain_text(sieve, write):
    write("in/a.txt", "Rain fell."), write("in/b.md", f"    {STORY}"), write("in/c.html", STORY)
    found = sieve("rewrite", "in", "--input-format", "text").lines()
    assert [(record["id"], len(record["edits"])) for record in found] == [("a", 0), ("b", 1)]
