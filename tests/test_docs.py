"""The manual's examples work, and its links lead somewhere."""

import re
import runpy

import pytest

from conftest import ROOT
from sieve.extension.registry import installed
from sieve.ruleset import loading

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!http)([^)#]+)(?:#([^)]+))?\)", page.read_text("utf-8")
    ):
        assert (page.parent / target).exists(), target
        if anchor:
            headings = re.findall(
                r"^#+ (.*)", (page.parent / target).read_text("utf-8"), re.MULTILINE
            )
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
