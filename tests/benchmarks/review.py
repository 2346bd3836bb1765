"""Time `sieve review` on a long text in Chromium: the first screen, scrolling, and corrections.

    python tests/benchmarks/review.py TEXT [RULESET]

The text is annotated into the cache first. Beside each wall time stands the CPU time of the server
and the browser together, which is what it would be on one idle core. It needs Linux, for /proc.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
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
figures = defaultdict(list)


def cpu(root):
    """Seconds used by a process and by all below it."""
    table = {}
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        table[int(stat.parent.name)] = int(fields[1]), int(fields[11]) + int(fields[12])
    family = [root]
    for parent in family:
        family += [pid for pid, (above, _) in table.items() if above == parent]
    return sum(table[pid][1] for pid in family[1:]) / os.sysconf("SC_CLK_TCK")


@contextmanager
def stopwatch():
    """Gives a function that notes the times since the start under a name."""
    used, start = cpu(os.getpid()), time.perf_counter()

    def note(name, share=1):
        wall = time.perf_counter() - start
        figures[name].append((wall * share, (cpu(os.getpid()) - used) * share))

    yield note


def wait(page, selector):
    """Polls seldom, so that waiting costs the browser next to nothing."""
    page.wait_for_function("s => document.querySelector(s)", arg=selector, polling=30, timeout=0)


def session(page, command, folder):
    with stopwatch() as note:
        server = subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True)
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
    print("| Median seconds | Wall | CPU |\n|---|---|---|")
    for name, times in figures.items():
        wall, used = map(statistics.median, zip(*times, strict=True))
        print(f"| {name} | {wall:.3f} | {used:.3f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
