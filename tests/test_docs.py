"""The manual's examples work, and its links lead somewhere."""

import os
import re
import runpy
import shlex
import shutil
import subprocess

import pytest
import typer

from conftest import ROOT, SIEVE
from sieve.cli import app
from sieve.extension.registry import installed
from sieve.ruleset import loading

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
NEEDS_A_BOOK = "novels.md"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, write):
    assert runpy.run_path(str(write("example.py", "\n".join(blocks(page, "python")))))


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "yaml")], ids=lambda p: p.name)
def test_rulesets_are_valid(page, write):
    write("more-vessels.txt", "ketch")
    for block in blocks(page, "yaml"):
        assert loading.read(write("example.yaml", block), installed()).passes


def plain(output):
    """Without its layout, and without the digits of confidences, which move with the weights."""
    return re.sub(r"\b[01]\.\d\d\b", "P", " ".join(output.replace("─", "").split()))


@pytest.mark.parametrize(
    "page",
    [p for p in PAGES if blocks(p, "console") and p.name != NEEDS_A_BOOK],
    ids=lambda p: p.name,
)
def test_commands_print_what_is_shown(page, tmp_path):
    shutil.copytree(ROOT / "docs", tmp_path / "docs")
    for step in re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]:
        command, shown = step.split("\n", 1)
        printed = subprocess.check_output(
            command.replace("sieve", shlex.join(SIEVE), 1),
            shell=True,
            cwd=tmp_path,
            env=os.environ | {"COLUMNS": "100"},
            encoding="utf-8",
        )
        assert plain(shown) in plain(printed)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_have_the_options_that_are_shown(page):
    commands = typer.main.get_command(app).commands
    calls = re.findall(r"(?:^|[`$&|] ?)sieve ([a-z]+)([^`\n#]*)", page.read_text("utf-8"), re.M)
    for name, rest in calls:
        family = [commands[name], *getattr(commands[name], "commands", {}).values()]
        options = {option for each in family for p in each.params for option in p.opts}
        assert set(re.findall(r" (--?[a-z][a-z-]*)", rest)) <= options | {"--help"}, name + rest


def test_every_command_and_page_is_listed():
    listed = (ROOT / "docs" / "commands.md").read_text("utf-8")
    assert [name for name in typer.main.get_command(app).commands if f"`{name}" not in listed] == []
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"{page.name})" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_files_that_are_named_exist(page):
    named = r"(?<![\w/])(?:sieve|plugins|rulesets|tests|docs)/[\w./-]*[\w/]"
    found = re.findall(named, page.read_text("utf-8"))
    assert [path for path in found if not (ROOT / path).exists()] == []


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\((?!http)([^)]+)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
