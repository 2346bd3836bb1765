"""The cache tells nothing to someone who lacks the text."""

import json
import stat
import zlib

import pytest

import sieve as api
from conftest import STORY
from sieve.io.cache import Cache

TEXT = STORY.read_text() * 2


@pytest.fixture
def folder(tmp_path, monkeypatch):
    made = tmp_path / "cache"
    made.mkdir(mode=0o755)
    monkeypatch.setenv("SIEVE_CACHE", str(made))
    return made


def test_an_entry_is_private_and_opens_only_with_its_texts_key(sieve, write, folder):
    assert sieve("resolve", write("a.txt", TEXT)).status == 0
    (path,) = folder.iterdir()
    data = path.read_bytes()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert len(zlib.compress(data)) > len(data) and b"tokens" not in data
    cache, version = Cache(folder), api.load().annotator.version()
    document = api.Document("", TEXT)
    right, wrong = (cache.entry(d, version) for d in (document, api.Document("", TEXT + " ")))
    assert right.path == path and cache.get(right, document).spans
    assert right.key[:4].hex() not in path.name and right.key not in data
    assert cache.get(wrong._replace(path=path), document) is None


def test_unencrypted_entries_are_deleted_and_nothing_else(sieve, write, folder):
    for name in f"{'a1' * 20}.annotations", f".{'b2' * 20}.annotations.0123abcd.partial":
        write(f"cache/{name}", "old")
    mine = write("cache/mine.annotations", "mine")
    sieve("resolve", write("a.txt", "Ada left."))
    assert list(folder.iterdir()) == [mine]


@pytest.mark.parametrize("command", ["resolve", "rewrite"])
@pytest.mark.parametrize("given", ["in", "in -j 2", "two.jsonl", "two.jsonl -o out"])
def test_many_documents_are_stored_only_on_request(sieve, write, folder, command, given):
    lines = [json.dumps({"text": f"{TEXT} {n}"}) for n in range(2)]
    write("two.jsonl", "\n".join(lines))
    for n, line in enumerate(lines):
        write(f"in/{n}.jsonl", line)
    assert sieve(command, *given.split()).status == 0 and not list(folder.iterdir())
    assert sieve(command, *given.split(), "--cache").status == 0
    assert len(list(folder.iterdir())) == 2
