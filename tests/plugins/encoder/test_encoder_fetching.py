"""Encoders of adapters: `large` itself, and a tiny one from a stand-in for the hub."""

import json
import os
import subprocess
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
import tiny

import sieve as api
from conftest import HARBOUR, SIEVE, STORY, read, texts


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """A folder with `base/`, `encoder/` and `rules.yaml`."""
    pytest.importorskip("torch", reason="needs the train extra")
    from sieve_encoder.training import checkpoint, examples, export

    folder = tmp_path_factory.mktemp("made")
    settings = replace(tiny.base(folder / "base"), rank=2)
    own = checkpoint.Checkpoint.of(settings, {}, folder=folder / "base")
    sample = examples.Builder(read(HARBOUR)[0].document).add("ontonotes", "none", []).example
    export.write(own, {"own": [sample]}, folder / "encoder")
    (folder / "rules.yaml").write_text(
        "extends: rules\nmentions: {annotator: {encoder: {model: ./encoder}}}"
    )
    return folder


@pytest.fixture
def hub(made):
    """Serves the base's files; `damage` changes the weights on their way."""

    class Handler(BaseHTTPRequestHandler):
        def do_HEAD(self):
            self.path = made / "base" / self.path.rpartition("/")[2]
            self.send_response(200 if self.path.is_file() else 404)
            self.send_header(
                "Content-Length", self.path.stat().st_size if self.path.is_file() else 0
            )
            self.send_header("ETag", self.path.stem)
            self.send_header("X-Repo-Commit", "0" * 40)
            self.end_headers()

        def do_GET(self):
            self.do_HEAD()
            if self.path.is_file():
                server.sent.append(self.path.name)
                data = self.path.read_bytes()
                self.wfile.write(server.damage(data) if "model" in self.path.name else data)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.sent, server.damage = [], bytes
        threading.Thread(target=server.serve_forever).start()
        yield server
        server.shutdown()


@pytest.fixture
def start(tmp_path):
    """Starts the command with empty caches, offline or with the stand-in as its hub."""

    def run(*arguments, hub=None):
        own = {"SIEVE_CACHE": str(tmp_path / "cache"), "HF_HUB_CACHE": str(tmp_path / "hub")}
        own |= {"HF_HUB_OFFLINE": "0" if hub else "1", "NO_PROXY": "127.0.0.1"}
        own |= {"HF_ENDPOINT": f"http://127.0.0.1:{hub.server_port}"} if hub else {}
        command, pipe = [*SIEVE, *map(str, arguments)], subprocess.PIPE
        return subprocess.Popen(command, env=os.environ | own, stdout=pipe, stderr=pipe, text=True)

    return run


def ended(process):
    out, err = process.communicate()
    return process.returncode, out, err


def built(tmp_path):
    return [path for path in (tmp_path / "cache").glob("encoders/*") if path.is_dir()]


def test_two_first_runs_fetch_once_and_later_ones_are_offline(made, hub, start, tmp_path):
    command = "resolve", STORY, "-r", made / "rules.yaml", "-f", "json", "--no-cache"
    first, second = map(ended, [start(*command, hub=hub), start(*command, hub=hub)])
    assert first[0] == second[0] == 0 and first[1] == second[1]
    assert sorted(hub.sent) == ["model.safetensors", "tokenizer.json"] and len(built(tmp_path)) == 1
    (tmp_path / "hub").rename(tmp_path / "gone")
    assert ended(start(*command)) == (0, first[1], "")


def test_a_damaged_download_leaves_nothing_and_the_next_one_works(made, hub, start, tmp_path):
    hub.damage = lambda data: data[:-9] + bytes(9 * [1])
    status, _, err = ended(start("models", "fetch", made / "encoder", hub=hub))
    assert status == 1 and "damaged" in err and not built(tmp_path)
    hub.damage = bytes
    assert ended(start("models", "fetch", made / "encoder", hub=hub))[0] == 0 and built(tmp_path)


def test_a_folder_serves_in_place_of_the_hub_until_it_is_removed(made, start, tmp_path, write):
    write("cache/encoders/notes.txt", "No encoder.")
    wrong = write("wrong/tokenizer.json", "{}")
    status, _, err = ended(start("models", "fetch", made / "encoder", "--from", wrong.parent))
    assert status == 1 and "tokenizer.json: damaged" in err and wrong.exists()
    assert ended(start("models", "fetch", made / "encoder", "--from", made / "base"))[0] == 0
    states = {
        each["name"]: each["state"] for each in json.loads(ended(start("models", "--json"))[1])
    }
    assert states == {"small": "ready", "large": "not fetched", "tiny": "fetched"}
    assert ended(start("models", "remove", "tiny"))[0] == 0 and not built(tmp_path)
    assert "nothing was fetched" in ended(start("models", "remove", "small"))[2]


def test_with_no_network_the_error_says_what_to_fetch_and_where_to_put_it(start, tmp_path):
    status, out, err = ended(start("resolve", STORY, "-r", "large"))
    assert status == 1 and not out and not built(tmp_path)
    assert "roberta-large/resolve/" in err and "sieve models fetch large --from FOLDER" in err
    assert ended(start("check", "large"))[0] == ended(start("resolve", STORY))[0] == 0


@pytest.mark.skipif(
    not os.environ.get("SIEVE_HUB_TESTS"), reason="SIEVE_HUB_TESTS=1 downloads 1.4 GB"
)
def test_large_is_fetched_and_resolves(sieve):
    if "could not download" in (fetched := sieve("models", "fetch", "large")).err:
        pytest.skip("the hub can't be reached")
    assert fetched.status == 0
    assert (
        "2 of 2" in sieve("test", "large").out and "1 of 1" in sieve("test", "literary-large").out
    )
    large, small = api.load("large"), api.load()
    for used in large, small, large:
        assert texts(used("Ada lost her key.")) == [["Ada", "her"]]
