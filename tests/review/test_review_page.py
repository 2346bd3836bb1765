"""The page's jobs, in a real browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from reviewing import COMMENTED, TALE, at, server

from conftest import HOSTILE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="needs chromium on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture
def page(write, tmp_path):
    """The page of two documents. It may raise no error, and ask for nothing from elsewhere."""
    write("in/a-tale.txt", TALE), write("in/b-hostile.txt", HOSTILE), write("mine.yaml", COMMENTED)
    with server(tmp_path, "in", "-r", "mine.yaml") as address, sync_playwright() as playwright:
        context = playwright.chromium.launch(executable_path=CHROMIUM).new_context()
        context.set_default_timeout(60_000)
        faults = []
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda told: "Content Security" in told.text and faults.append(told))
        context.on("request", lambda r: r.url.startswith(address) or faults.append(r.url))
        opened = context.new_page()
        opened.goto(address)
        expect(mark(opened, "Ada Quill")).to_have_text("Ada Quill")
        yield opened
        assert not faults


def mark(page, words):
    start, end = at(words)
    return page.locator(f'#text .mention[data-start="{start}"][data-end="{end}"]')


def told(page, words):
    """Waits until a change has had its full effect."""
    expect(page.locator("#notice")).to_contain_text(re.compile(f"{words}.* (changed|moved)\\."))


def test_by_mouse(page, tmp_path):
    def press(name):
        page.get_by_role("button", name=name).last.click()

    she = mark(page, "[She] thanked")
    she.click()
    expect(page.locator("#details .refers").first).to_contain_text("Mary Stone")
    expect(page.locator("#details")).to_contain_text("Antecedent")
    press("Pick Ada Quill")
    told(page, "Moved “She” to Ada Quill")
    expect(she).to_have_attribute("data-tag", "AQ✓")
    press("Rename…")
    page.get_by_role("textbox", name="Name in lists").fill("<i>Ada</i>")
    press("Rename")
    told(page, "Renamed")
    page.get_by_role("searchbox").fill("ada")
    expect(page.locator(".entity .name")).to_have_text(["<i>Ada</i>"])
    page.locator(".entity").click()
    expect(page.locator("#text .mention.lit").first).to_have_text("Ada Quill")

    # The word lies after characters that JavaScript counts twice.
    x, y = mark(page, "Ada Quill").evaluate("""(mention) => {
        const range = new Range();
        range.setStart(mention.nextSibling, 3);
        const { x, y, height } = range.getBoundingClientRect();
        return [x, y + height / 2];
    }""")
    page.mouse.dblclick(x, y)
    press("Add “repaired” as a mention")
    page.get_by_role("option", name="Tom Reed").click()
    told(page, "Added “repaired” as Tom Reed")
    expect(mark(page, "repaired")).to_have_text("repaired")
    press("Remove")
    told(page, "Removed")
    press("Undo")
    told(page, "Undone")
    expect(mark(page, "repaired")).to_be_visible()

    page.locator(".speaker").last.click()
    press("Set speaker…")
    page.get_by_role("option", name="Mary Stone").click()
    told(page, "Set the speaker")
    press("Show")
    expect(page.locator("#changes .entry").filter(has_text="I will try").first).to_contain_text(
        "Mary"
    )
    press("Export")
    with page.expect_download() as download:
        press("Rewritten text")
    assert download.value.suggested_filename == "a-tale-rewritten.txt"
    assert "<i>Ada</i> thanked" in download.value.path().read_text("utf-8")
    press("Close")

    page.set_viewport_size({"width": 380, "height": 700})
    page.get_by_role("tab", name="Entities").click()
    expect(page.get_by_role("searchbox")).to_be_in_viewport()
    assert page.evaluate("document.body.scrollWidth") == 380
    page.locator("#document").click()
    page.get_by_role("option", name="b-hostile").click()
    expect(page.locator("#text .mention").first).to_have_text("Ada")
    expect(page.locator("#text")).to_contain_text("<script>alert(1)</script>")
    assert (tmp_path / "mine.yaml").read_text("utf-8").startswith(COMMENTED)


def test_by_keyboard_alone(page):
    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    def choose(key, words):
        keys(key)
        page.keyboard.type(words)
        keys("Enter")

    focused = page.locator(":focus")
    keys("j")
    expect(focused).to_have_accessible_name("Ada Quill: Ada Quill")
    keys("n")
    expect(focused).to_have_accessible_name(re.compile("She: Ada Quill"))
    expect(focused).to_have_css("outline-style", "solid")
    choose("m", "mary")
    told(page, "Moved “She” to Mary Stone")
    keys("Control+z")
    told(page, "Undone")
    keys("Shift+U")
    told(page, "Redone")

    keys("q")
    first = page.locator("#worklist .entry").first
    for key, verb in ("a", "Accepted"), ("r", "Rejected"):
        start = focused.get_attribute("data-start")
        expect(page.locator("#worklist [aria-current]")).to_have_attribute("data-name", start)
        keys(key)
        told(page, verb)
        expect(focused).not_to_have_attribute("data-start", start)
    expect(first).to_be_visible()
    keys("u", "u")
    told(page, "Undone: Accepted")

    keys("d")
    choose("/", "mary")
    choose("g", "ada")
    told(page, "Merged Mary Stone with Ada Quill")
    keys("s", "Enter")
    told(page, "Split")
    choose("e", "Mrs. Stone")
    told(page, "Renamed .* to Mrs. Stone")
    choose("o", "they")
    told(page, "pronouns of Mrs. Stone")
    choose("i", "slowly")
    page.keyboard.type("tom")
    keys("Enter")
    told(page, "Added “slowly” as Tom Reed")
    keys("[")
    choose("v", "tom")
    told(page, "Set the speaker of “I will try,” to Tom Reed")
    keys("?")
    expect(page.get_by_role("dialog", name="Keys")).to_contain_text("Pick a rival")
    keys("Escape", "t")
    with page.expect_download() as download:
        keys("Enter")
    assert '"text": "slowly"' in download.value.path().read_text("utf-8")
    for role in "button", "tab", "searchbox", "checkbox":
        assert not page.get_by_role(role, name=re.compile(r"^\s*$")).count()


def test_rules_survive_errors_a_reload_another_tab_and_an_editor(page, tmp_path):
    path, editor = tmp_path / "mine.yaml", page.get_by_role("textbox", name="Ruleset")
    page.keyboard.press("y")
    expect(editor).to_have_value(COMMENTED)
    editor.fill(COMMENTED + "drop: [rankd]\n")
    expect(page.locator("#fault")).to_contain_text("Line 3: unknown pass")
    expect(page.locator(".faulty")).to_have_text("drop: [rankd]")
    page.keyboard.press("Control+s")
    expect(page.locator("#notice")).to_contain_text("Not saved")
    assert path.read_text() == COMMENTED

    other = page.context.new_page()
    other.goto(page.url)
    mark(other, "[She] thanked").click()
    other.get_by_role("button", name="Pick Ada Quill").click()
    expect(mark(page, "[She] thanked")).to_have_attribute("data-tag", "AQ✓")
    other.close()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    page.get_by_role("tab", name="Rules unsaved").click()
    expect(editor).to_have_value(COMMENTED + "drop: [rankd]\n")
    editor.fill(COMMENTED + "forbid: [{name: no-it, link: {anaphor: {paradigm: it}}}]\n")
    page.get_by_role("button", name="Save and run").click()
    expect(page.get_by_role("list", name="Links lost")).to_contain_text("a telescope")
    saved = path.read_text()
    assert "no-it" in saved and "[She] thanked" in saved

    path.write_text(saved + "passes: 7\n")
    expect(page.get_by_role("alert")).to_contain_text("mine.yaml, line")
    mark(page, "Tom Reed").click()
    page.keyboard.press("x")
    expect(page.locator("#notice")).to_contain_text("mend the ruleset first")
    expect(mark(page, "Tom Reed")).to_be_visible()
    path.write_text(saved + "# mended\n")
    expect(editor).to_have_value(saved + "# mended\n")
    expect(page.get_by_role("alert")).to_be_hidden()
