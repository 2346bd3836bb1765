"""Time `sieve review` on a long text in Chromium: the first screen, scrolling, and corrections.

    python tests/benchmarks/review.py TEXT [RULESET]

The text is annotated into the cache first. Beside each wall time stand the CPU times of the server
and of the browser. Those come from /proc, so it needs Linux.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

ROUNDS = 3
SCROLL = """async () => {
    const scroller = document.getElementById("scroller");
    for (let frame = 0; frame < 200; frame++) {
        scroller.scrollTop += 60;
        await new Promise(requestAnimationFrame);
    }
}"""
WAIT = """(selector) => new Promise((resolve) => {
    const look = () => document.querySelector(selector) && resolve(watcher.disconnect());
    const watcher = new MutationObserver(look);
    watcher.observe(document.body, { subtree: true, childList: true, attributes: true });
    look();
})"""
figures = defaultdict(list)


def cpu():
    """Seconds used so far by the server, and by the browser with its driver."""
    table = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            name, _, rest = stat.read_text().rpartition(")")
            fields = rest.split()
            seconds = (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")
            table[int(stat.parent.name)] = int(fields[1]), "python" in name, seconds
    family = [os.getpid()]
    for parent in family:
        family += [pid for pid, (above, *_) in table.items() if above == parent]
    below = [table[pid] for pid in family[1:]]
    return [sum(s for _, python, s in below if python == server) for server in (True, False)]


@contextmanager
def stopwatch():
    """Gives a function that notes the times since the start under a name."""
    before, start = cpu(), time.perf_counter()

    def note(name, share=1):
        times = time.perf_counter() - start, *(a - b for a, b in zip(cpu(), before, strict=True))
        figures[name].append([each * share for each in times])

    yield note


def wait(page, selector):
    page.evaluate(WAIT, selector)


def session(page, command, folder):
    with (
        stopwatch() as note,
        subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            page.goto(server.stdout.readline().strip())
            wait(page, "#text p")
            note("from the command to the text")
            wait(page, "#text .mention")
            note("from the command to the marks")
            use(page)
        finally:
            server.kill()


def use(page):
    with stopwatch() as note:
        page.reload()
        wait(page, "#text .mention")
        note("a reload, with the marks")
    time.sleep(3)
    with stopwatch() as note:
        page.evaluate(SCROLL)
        note("a frame of scrolling", 1 / 200)
    page.keyboard.press("q")
    for key in "ar":
        time.sleep(3)
        with stopwatch() as note:
            page.keyboard.press(key)
            wait(page, "body[data-state=working]")
            note("a correction, shown")
            wait(page, "body[data-state=settled]")
            note("a correction, with its full effect")


def main(text, ruleset="literary"):
    sieve, text = [sys.executable, "-m", "sieve"], str(Path(text).absolute())
    subprocess.run([*sieve, "entities", text, "-r", ruleset], check=True, capture_output=True)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(ROUNDS):
            page = browser.new_page(viewport={"width": 1366, "height": 800})
            with tempfile.TemporaryDirectory() as folder:
                session(page, [*sieve, "review", text, "-r", ruleset, "--port", "0"], folder)
            page.close()
    print("| Median seconds | Wall | Server's CPU | Browser's CPU |\n|---|---|---|---|")
    for name, times in figures.items():
        medians = map(statistics.median, zip(*times, strict=True))
        print(f"| {name} |", *(f"{each:.3f} |" for each in medians))


if __name__ == "__main__":
    main(*sys.argv[1:])
