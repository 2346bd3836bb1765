"""No command destroys a file, shows one to more readers, or mixes two runs in one."""

import json
import os
import shutil
import stat
import subprocess

import pytest

from conftest import FIXTURES, HARBOUR, SIEVE, STORY, corpus, wait_for
from sieve.batch import writing
from sieve.extension.registry import installed
from sieve.io.files import locked

WRITERS = [
    "resolve {} -o",
    "rewrite {} -o",
    "features {} -o",
    "tune {} -o",
    "train {} --force -o",
]
PLUGIN = """
from helper import KEY
from sieve.plugin import hookimpl
from sieve.plugin import same_key

@same_key
def same_thing(mention):
    "For a test."
    return KEY

@hookimpl
def sieve_matchers():
    return [same_thing]
"""


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_a_second_writer_is_refused_and_a_private_output_stays_private(sieve, write, tmp_path):
    out = write("o.jsonl", "old")
    out.chmod(0o600)
    arguments = ["resolve", write("a.jsonl", corpus(300)), "-f", "json", "-o", out]
    with subprocess.Popen([*SIEVE, *arguments]) as first:
        wait_for((tmp_path / ".o.jsonl.progress").exists)
        assert {mode(tmp_path / f".o.jsonl.{end}") for end in ("partial", "progress")} == {0o600}
        assert "another run is writing it" in sieve(*arguments).refusal()
    assert first.returncode == 0 and mode(out) == 0o600 and not list(tmp_path.glob(".*"))
    assert [json.loads(line)["id"] for line in out.open()] == list(map(str, range(300)))


@pytest.mark.parametrize("command", [*WRITERS, "sweep {} --plot"])
def test_every_command_takes_the_lock(sieve, tmp_path, command):
    (tmp_path / "link.svg").symlink_to("out.svg")
    with locked(tmp_path / ".out.svg.lock", tmp_path):
        for name in "out.svg", "link.svg":
            assert "another run" in sieve(*command.format(HARBOUR).split(), name).refusal()


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    "given, output",
    [
        ("tiny.ann", "tiny.txt"),
        ("mmax/mill.mmax", "mmax/Basedata/mill_words.xml"),
        (".", "tiny.txt"),
    ],
)
def test_a_companion_of_an_input_is_never_overwritten(sieve, tmp_path, command, given, output):
    shutil.copytree(FIXTURES, tmp_path, dirs_exist_ok=True)
    ran = sieve(*command.format(given).split(), output)
    assert ran.status == 1 and "is an input too" in ran.err
    assert (tmp_path / output).read_bytes() == (FIXTURES / output).read_bytes()


def test_the_file_behind_standard_input_is_an_input(write):
    path = write("a.txt", "Ada lost her key.")
    with path.open() as stream:
        ran = subprocess.run(
            [*SIEVE, "rewrite", "-", "-o", path], stdin=stream, capture_output=True
        )
    assert b"is an input too" in ran.stderr and path.read_text() == "Ada lost her key."


@pytest.mark.parametrize("command", WRITERS)
def test_a_shipped_file_is_never_overwritten(sieve, write, monkeypatch, command):
    path = write("shipped/mine.yaml", "extends: rules")
    model = write("shipped/mine.model", "weights")
    monkeypatch.setitem(installed().rulesets, "mine", path)
    for output in path, model:
        assert "is shipped" in sieve(*command.format(HARBOUR).split(), output).refusal()


def test_what_ships_takes_in_code_rulesets_and_weights():
    names = {path.name for path in installed().files()}
    assert {"resolver.py", "agreement.py", "default.model", "basic.yaml", "tokenizer.json"} <= names


def test_a_shipped_ruleset_is_known_under_any_name(sieve, tmp_path, monkeypatch):
    shipped = installed().rulesets["default"]
    for name in "default.yaml", "default.model":
        shutil.copy(shipped.with_name(name), tmp_path)
    monkeypatch.setitem(installed().rulesets, "default", tmp_path / "default.yaml")
    assert "--output" in sieve("train", HARBOUR, "-r", "./default.yaml", "--force").refusal()


@pytest.mark.parametrize("options", [["-o", "old.model"], ["-r", "mine.yaml"]])
def test_a_users_model_is_replaced_only_with_force(sieve, write, options):
    write("mine.yaml", "extends: default\npasses: [{name: ranked, rank: {model: old.model}}]")
    old, command = write("old.model", "precious"), ["train", HARBOUR, "--epochs", 1, *options]
    assert "--force" in sieve(*command).refusal()
    assert "is a model" in sieve("resolve", STORY, "-o", old).refusal()
    assert old.read_text() == "precious"
    assert sieve(*command, "--force").status == 0
    assert sieve("check", "mine.yaml").status == 0


def test_boostexters_files_are_all_checked_before_one_is_written(sieve, write):
    data, names = write("x.data", "old"), write("x.names", HARBOUR.read_text())
    options = "--input-format", "jsonlines", "-f", "boostexter", "-o", "x"
    assert "is an input too" in sieve("features", names, *options).refusal()
    assert data.read_text() == "old"


@pytest.mark.parametrize("output, cause", [(".", "is a folder"), ("no/x", "folder doesn't exist")])
def test_an_impossible_output_is_refused_first(sieve, tmp_path, output, cause):
    assert cause in sieve("train", HARBOUR, "-o", output).refusal()
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "name, old, new", [("things.py", "return KEY", "return None"), ("helper.py", "1", "None")]
)
def test_a_run_starts_afresh_after_a_plugins_edit(write, tmp_path, name, old, new):
    write("site/things.py", PLUGIN)
    write("site/helper.py", "KEY = 1")
    write("site/things-1.dist-info/METADATA", "Name: things\nVersion: 1")
    write("site/things-1.dist-info/entry_points.txt", "[sieve]\nthings = things")
    write("mine.yaml", "passes: [{name: things, match: [same_thing]}]")
    write("a.jsonl", corpus(400))
    command = [*SIEVE, "resolve", "a.jsonl", "-r", "mine.yaml", "-f", "json", "-o", "out"]
    place = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(tmp_path / "site")}}
    with subprocess.Popen(command, **place) as first:
        wait_for((tmp_path / ".out.progress").exists)
        first.kill()
    assert '"rule": "things"' in (tmp_path / ".out.partial").read_text()
    edited = tmp_path / "site" / name
    edited.write_text(edited.read_text().replace(old, new))
    subprocess.run(command, check=True, **place)
    assert [json.loads(line)["clusters"] for line in (tmp_path / "out").open()] == [[]] * 400


def test_a_resumed_run_remembers_which_names_matched(sieve, write, monkeypatch):
    write("mine.yaml", "extends: rules\nentities: [names: [Ada, Adda, Tom]]")
    write("a.jsonl", '{"text": "Ada left."}\n{"text": "Tom left."}\n')
    command, save = ["resolve", "a.jsonl", "-r", "mine.yaml", "-o", "out"], writing.Progress.write

    def save_and_stop(*arguments, **options):
        save(*arguments, **options)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(writing, "SAVE_EVERY", -1)
        patch.setattr(writing.Progress, "write", save_and_stop)
        assert "match nothing" not in sieve(*command).err
    assert os.path.exists(".out.progress")
    assert sieve(*command).err == "sieve: declared names that match nothing: 'Adda'\n"


def test_reports_are_utf8_whatever_the_locale(write):
    command = [*SIEVE, "explain", write("a.txt", "Łucja lost her key."), "--mention", "her"]
    out = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "Łucja" in out.decode()
