import os
import re
import shutil
import subprocess

import pytest
import yaml

from conftest import HARBOUR, HOSTILE, ROOT, SIEVE, STORY


def test_the_report_marks_nested_mentions_and_fits_the_screen(sieve, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    report = sieve("resolve", STORY).out
    assert "[[her]1" in report and "first_person" in report and "\x1b" not in report
    assert max(map(len, report.splitlines())) <= 80


def test_colour_obeys_no_color(sieve, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    assert "\x1b[38;" in sieve("resolve", STORY).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[38;" not in sieve("resolve", STORY).out


def test_a_long_text_gets_a_summary(sieve, write):
    report = sieve("resolve", write("novel.txt", STORY.read_text() * 60)).out
    assert "The largest clusters" in report and len(report.splitlines()) < 100


def test_users_text_stays_text(sieve, write):
    write("a.txt", HOSTILE)
    write("a.yaml", 'extends: rules\npasses: [{name: "[red]<b>\\e[1m", anaphor: {form: she}}]')
    for command in ["resolve"], ["explain", "--mention", "She"]:
        shown = sieve(*command, "a.txt", "-r", "a.yaml").out
        assert "\x1b" not in shown and "[red]<b>\\x1b[1m" in shown and ":smile:" in shown
    page = sieve("resolve", "a.txt", "-r", "a.yaml", "--format", "html").out
    assert page.count("<script>") == 1 and "&lt;script&gt;" in re.sub("</?span[^>]*>", "", page)
    assert "<b>" not in page


def test_explain_names_what_accepted_and_stopped_each_candidate(sieve, write):
    write("a.txt", "Bill waved. Mary left. Tom thanked him.")
    shown = sieve("explain", "a.txt", "-m", "him", "-r", "rules").out
    assert re.search(r"Bill @0 +chosen: pronoun_agreement", shown)
    assert re.search(r"Tom @23 +vetoed by binding", shown)
    assert re.search(r"Mary @12 +failed pronoun_agreement", shown)
    ranked = sieve("explain", "a.txt", "-m", "@35").out
    assert re.search(r"\+\d\.\d\d pair_score", ranked) and "(new entity)" in ranked
    assert "may not merge: " in sieve("explain", "a.txt", "-m", "him", "-m", "Tom").out
    assert "Together" in sieve("explain", "a.txt", "-m", "Bill", "-m", "thanked [him]").out
    assert "did you mean 'Mary'" in sieve("explain", "a.txt", "-m", "Marry").refusal()


OPTIONS = HARBOUR, "--gold-mentions", "--json"


def test_evaluate_counts_each_pass_and_document(sieve):
    found = sieve("evaluate", *OPTIONS, "-r", "exact-match").json()
    assert found["passes"] == {"match": {"kind": "link", "links": 2, "correct": 2, "precision": 1}}
    assert [document["id"] for document in found["documents"]] == [f"log-{n}" for n in range(1, 7)]
    assert "log-6" in sieve("evaluate", HARBOUR, "--by-document").out


def test_stats(sieve):
    found = sieve("stats", HARBOUR, "--entity", "ivo", "--distances", "she", "--json").json()
    assert found["commonest"][0] == ["She", 4] and found["distances"] == [1, 2, 1, 2]
    assert found["entity"] == [[["Ivo", 1], ["his", 1], ["He", 1]]]


def test_errors_are_sorted_into_classes(sieve):
    classes = sieve("errors", *OPTIONS, "-r", "exact-match").json()["classes"]
    assert classes["pronoun"]["false new"] == 10 and classes["no head match"]["false new"] == 1
    assert (classes["head match"]["right"], classes["head match"]["false new"]) == (2, 1)
    shown = sieve("errors", HARBOUR, "--gold-mentions", "-r", "one-entity").out
    assert "3 entities wrongly merged in log-6" in shown and "should be" in shown


def test_compare_and_ablate(sieve):
    found = sieve("compare", *OPTIONS, "-r", "exact-match", "-r", "last-token").json()
    assert (found["won"], found["lost"]) == (1, 0)
    assert found["interval"][0] <= found["difference"] <= found["interval"][1]
    worth = {
        part["name"]: part["worth"]
        for part in sieve("ablate", *OPTIONS, "-r", "rules").json()["parts"]
    }
    assert worth["pronouns"] > 0.1 and worth["participants"] == 0 and "binding" in worth


@pytest.mark.parametrize("name, start", [("plot.png", b"\x89PNG"), ("plot.svg", b"<?xml")])
def test_sweep(sieve, tmp_path, name, start):
    rulesets = "-r", "filter-number", "-r", "filter-strong"
    points = sieve("sweep", *OPTIONS, *rulesets, "--values", "0,5", "--plot", name).json()
    assert [point["recall"] > 0 for point in points] == [False, True] * 2
    assert (tmp_path / name).read_bytes().startswith(start)


def test_tune_writes_a_ruleset_that_extends_the_users(sieve, write, tmp_path):
    write(
        "rules/narrow.yaml",
        "extends: filter-number\npasses: [{name: filter, window: {mentions: 1}}]",
    )
    ran = sieve(
        "tune", HARBOUR, "--gold-mentions", "-r", "rules/narrow.yaml", "--output", "tuned.yaml"
    )
    tuned = yaml.safe_load((tmp_path / "tuned.yaml").read_text())
    assert "held out" in ran.out and tuned["extends"] == "rules/narrow.yaml"
    assert tuned["passes"][0]["window"]["mentions"] > 1
    assert (
        sieve("compare", *OPTIONS, "-r", "rules/narrow.yaml", "-r", "tuned.yaml").json()[
            "difference"
        ]
        > 0
    )


def test_watch_runs_again_on_save(write):
    ruleset = write("a.yaml", "extends: exact-match")
    command = [
        *SIEVE,
        "resolve",
        write("a.txt", "Ada lost her key."),
        "-r",
        ruleset,
        "-f",
        "json",
        "--watch",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as watching:
        try:
            assert "her" not in watching.stdout.readline()
            ruleset.write_text("extends: rules")
            assert "her" in watching.stdout.readline()
        finally:
            watching.kill()


def test_the_tutorial_runs_as_written(tmp_path):
    folder = shutil.copytree(ROOT / "docs" / "tutorial", tmp_path / "tutorial")
    page = (ROOT / "docs" / "tutorial.md").read_text("utf-8")
    environment = os.environ | {"COLUMNS": "80"}
    shown, commands = "", 0
    for kind, block in re.findall(r"```(\w+)\n(.*?)```", page, re.DOTALL):
        if kind == "yaml":
            (folder / "harbour.yaml").write_text(block)
        elif kind == "sh":
            command = block.replace("sieve", " ".join(SIEVE), 1)
            shown = subprocess.check_output(
                command, shell=True, cwd=folder, env=environment, text=True
            )
            commands += 1
        else:
            assert " ".join(block.split()) in " ".join(shown.split())
    assert commands >= 5
