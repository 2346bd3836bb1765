"""The HTML page, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from conftest import FIXTURES, HOSTILE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
def test_hover_and_focus_light_a_cluster_and_show_the_reason(sieve, write, tmp_path):
    sieve(
        "resolve",
        FIXTURES / "tiny.conllu",
        write("a.txt", HOSTILE),
        "-f",
        "html",
        "-o",
        "page.html",
    )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=CHROMIUM).new_page()
        events = []
        page.on("request", lambda request: events.append(request.url))
        page.on("dialog", lambda dialog: events.append(dialog.message))
        page.goto((tmp_path / "page.html").as_uri())
        assert page.locator("h2").all_inner_texts() == ["Gold", "Predicted"]
        predicted = page.locator("article").nth(1)
        predicted.get_by_text("He", exact=True).hover()
        assert page.locator(".lit").all_inner_texts() == ["Ivo", "his", "He"]
        assert "“He” → " in page.inner_text("#reason")
        predicted.get_by_text("it", exact=True).focus()
        assert page.locator(".lit").all_inner_texts() == ["his mill", "it"]
        assert "<script>alert(1)</script>" in page.locator("article").last.inner_text()
        assert events == [page.url]
