"""Many documents: order, failures, output files, the cache, kills and Dask."""

import gzip
import json
import lzma
import signal
import subprocess
import sys
from contextlib import ExitStack

import pytest

import sieve as api
from conftest import SIEVE, STORY, corpus, wait_for
from sieve.extension.registry import installed
from sieve.io.cache import Cache
from sieve.io.files import locked


def test_folders_globs_and_compressed_files_come_in_order(sieve, write):
    write("in/a.jsonl.gz", gzip.compress(corpus(40).encode()))
    write("in/b/c.jsonl.xz", lzma.compress(corpus(40, 40).encode()))
    write("in/picture.png", b"\x89PNG")
    alone = sieve("resolve", "in", "-f", "json")
    assert [result["id"] for result in alone.lines()] == list(map(str, range(80)))
    assert (
        subprocess.check_output(
            [*SIEVE, "resolve", "in/**/*.jsonl.*", "-f", "json", "-j", "2"], text=True
        )
        == alone.out
    )


def test_threads_give_a_long_text_the_same_result():
    text = STORY.read_text() * 20
    assert api.load(threads=2)(text) == api.load()(text)


def test_a_bad_document_is_named_and_the_rest_go_on(sieve, write):
    ran = sieve(
        "resolve", write("a.jsonl", corpus(1) + '{"id": "broken"}\n' + corpus(1, 1)), "-f", "json"
    )
    assert [result["id"] for result in ran.lines()] == ["0", "1"]
    assert ran.status == 1 and "a.jsonl:2: document 'broken'" in ran.err


def test_an_input_is_never_overwritten_nor_an_output_lost(sieve, write, tmp_path):
    source, old = write("a.txt", "Ada left."), write("old.json", "precious")
    (tmp_path / "link.txt").symlink_to(source)
    assert "is an input too" in sieve("rewrite", "a.txt", "--output", "link.txt").refusal()
    sieve("resolve", write("b.pdf", "%PDF-"), "--output", old).refusal()
    assert (source.read_text(), old.read_text()) == ("Ada left.", "precious")
    assert not list(tmp_path.glob(".*"))


def test_a_killed_run_resumes(write, tmp_path):
    command = [
        *SIEVE,
        "resolve",
        write("a.jsonl", corpus(500)),
        "-f",
        "json",
        "-o",
        tmp_path / "out.jsonl",
    ]
    with subprocess.Popen(command) as first:
        wait_for((tmp_path / ".out.jsonl.progress").exists)
        first.kill()
    assert not (tmp_path / "out.jsonl").exists()
    partial = tmp_path / ".out.jsonl.partial"
    partial.write_text(partial.read_text().replace('"id": "0"', '"id": "X"') + '{"half a li')
    subprocess.run(command, check=True)
    ids = [json.loads(line)["id"] for line in (tmp_path / "out.jsonl").read_text().splitlines()]
    assert ids == ["X", *map(str, range(1, 500))]


@pytest.mark.parametrize("jobs", "12")
@pytest.mark.parametrize("ending", ["pipe", "interrupt"])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(write, ending, jobs):
    command = [*SIEVE, "resolve", write("a.jsonl", corpus(3000)), "-f", "json", "--jobs", jobs]
    log = write("log", "")
    with log.open("w") as err, subprocess.Popen(command, stdout=subprocess.PIPE, stderr=err) as run:
        assert run.stdout.readline()
        if ending == "pipe":
            run.stdout.close()
        else:
            run.send_signal(signal.SIGINT)
            run.stdout.read()
    assert log.read_text().strip() == "" and run.returncode != 0


def test_the_cache_skips_the_encoder_mends_itself_and_stays_small(tmp_path, monkeypatch):
    from sieve_encoder import runtime

    used, text = api.load(), STORY.read_text() * 2
    expected = used(text)
    used = api.Resolver(used.ruleset, installed(), Cache(tmp_path, limit=200_000))
    assert used(text) == expected
    graphs, run = [], runtime.Encoder.run
    monkeypatch.setattr(
        runtime.Encoder, "run", lambda e, graph, **x: graphs.append(graph) or run(e, graph, **x)
    )
    assert used(text) == expected and "words" not in graphs
    (entry,) = tmp_path.iterdir()
    entry.write_bytes(entry.read_bytes()[:500])
    assert used(text) == expected and "words" in graphs
    for number in range(10):
        used(f"{text} {number}")
    assert 0 < sum(path.stat().st_size for path in tmp_path.iterdir()) <= 200_000


def test_dask_gives_the_same_output_though_a_worker_dies(write, tmp_path, monkeypatch):
    monkeypatch.setenv("SIEVE_CACHE", str(tmp_path / "cache"))
    for number in range(6):
        write(
            f"in/{number}.jsonl",
            corpus(10, 10 * number, repeats=6).replace("}\n", ', "pad": "%s"}\n' % ("x" * 9000)),
        )
    rules = write("mine.yaml", "extends: default\nentities: [names: [Adda, Ada]]")
    command = [*SIEVE, "resolve", tmp_path / "in", "-f", "json", "-r", rules]
    dask, address_file, out = (
        [sys.executable, "-m", "dask"],
        tmp_path / "scheduler.json",
        tmp_path / "out",
    )
    local = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        address_file,
    ]
    with ExitStack() as stack:

        def start(*arguments):
            process = stack.enter_context(
                subprocess.Popen(arguments, stderr=subprocess.DEVNULL, cwd=tmp_path)
            )
            stack.callback(process.kill)
            return process

        start(*dask, "scheduler", "--port", "0", *local)
        wait_for(lambda: address_file.exists() and address_file.read_text().endswith("}"))
        workers = [
            start(*dask, "worker", "--nthreads", "1", "--no-nanny", *local) for _ in range(2)
        ]
        address = json.loads(address_file.read_text())["address"]
        distributed = [*command, "--scheduler", address, "-o", out]
        running = start(*distributed)
        wait_for(lambda: len(list(out.glob(".*.partial"))) == 2)
        workers[0].kill()
        assert running.wait(120) == 0
        again = subprocess.run(distributed, capture_output=True, text=True, check=True)
        assert again.stderr.endswith("match nothing: 'Adda'\n")
        with locked(out / ".lock", out):
            refused = subprocess.run(distributed, capture_output=True, text=True)
        assert refused.returncode == 1 and "another run is writing it" in refused.stderr
    assert not (tmp_path / "cache").exists()
    parts = sorted(out.glob("part-*"))
    assert len(parts) == 6 and not list(out.glob(".*.partial"))
    assert b"".join(part.read_bytes() for part in parts) == subprocess.check_output(command)
