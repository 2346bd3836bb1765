import json
import os
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest
from hypothesis import settings

from sieve import cli
from sieve.batch import inputs
from sieve.extension.registry import installed

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
HARBOUR = ROOT / "docs" / "tutorial" / "harbour.jsonlines"
STORY = ROOT / "docs" / "story.txt"
SIEVE = [sys.executable, "-P", "-m", "sieve"]
HOSTILE = "Ada [bold]saw[/] <script>alert(1)</script> \x1b[31mred. She left :smile: early."

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


class Finished(NamedTuple):
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refusal(self):
        """The one line of an error."""
        assert self.status == 1 and self.err.count("\n") == 1, self
        assert "SIEVE_DEBUG" not in self.err
        return self.err


@pytest.fixture(scope="session", autouse=True)
def private_cache(tmp_path_factory):
    os.environ["SIEVE_CACHE"] = str(tmp_path_factory.mktemp("cache"))


@pytest.fixture
def sieve(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["sieve", *map(str, arguments)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return Finished(ended.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    def make(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return make


@pytest.fixture(scope="session")
def corpora():
    if not os.environ.get("SIEVE_CORPORA"):
        pytest.skip("needs the public corpora; set SIEVE_CORPORA to their folder")
    return Path(os.environ["SIEVE_CORPORA"]).absolute()


def texts(result):
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def corpus(count, first=0, repeats=1):
    text = STORY.read_text() * repeats
    return "".join(
        json.dumps({"id": str(n), "text": text}) + "\n" for n in range(first, first + count)
    )


def wait_for(condition):
    for _ in range(6000):
        if condition():
            return
        time.sleep(0.01)
    pytest.fail("it never happened")


def read(path):
    return inputs.samples(inputs.find([path], installed()), installed())
