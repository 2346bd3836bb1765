"""The speed benchmark's inputs, and the ways in which it times things."""

import json
import lzma
import os
import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

SIEVE = str(Path(sys.executable).with_name("sieve"))
SENTENCE = "Ada thanked Tom because he had fixed her bike."
NOVEL = "766_david_copperfield.txt"
EDITED = "extends: default\npasses: [{name: sure-words, window: {sentences: 4}}]\n"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run(*command):
    """The cost of a whole process, with its children."""
    began = time.perf_counter()
    with open("errors.log", "w+b") as errors:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}\n{Path('errors.log').read_text('utf-8')}")
    return Cost(
        time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def resolve(path, *options, cache=False):
    return run(SIEVE, "resolve", path, "--format", "json", *options, *["--no-cache"] * (not cache))


def cpu(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def in_process(function, *arguments):
    """Call in a new process, so that this one stays small and nothing is warm in memory."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def prepare(corpora):
    """Write the inputs into the current folder."""

    def articles(name):
        with lzma.open(corpora / "raw-text" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
            return [json.loads(line)["text"] for line in lines]

    def jsonl(name, texts):
        Path(name).write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))

    books = {path.name: path for path in sorted((corpora / "long-texts").glob("*.txt"))}
    novel, other = (books.pop(NOVEL).read_text("utf-8"), books.popitem()[1].read_text("utf-8"))
    news = articles("onestop-news")[:53]
    jsonl("news.jsonl", news)
    Path("news.lines").write_text("\n".join(" ".join(text.split()) for text in news), "utf-8")
    Path("edited.yaml").write_text(EDITED)
    texts = {
        "sentence": SENTENCE,
        "article": news[0],
        "novel": novel,
        "chapter": other[:20_000],
        "chapters": other[:200_000],
        "part": novel[:100_000],
    }
    for name, text in texts.items():
        Path(f"{name}.txt").write_text(text, "utf-8")
    sources = "wikinews", "onestop-news", "speeches", "wikipedia"
    paragraphs = [p for name in sources for text in articles(name) for p in text.splitlines()]
    short = [p for p in paragraphs if 10 <= len(p.split()) <= 120][:10_000]
    jsonl("short.jsonl", short)
    jsonl("few.jsonl", short[:1000])


def texts(name):
    content = Path(name).read_text("utf-8")
    if name.endswith(".jsonl"):
        return [json.loads(line)["text"] for line in content.splitlines()]
    return [content]


def annotated(name, ruleset="default"):
    """A resolver, and the documents of an input, by way of the cache."""
    from sieve.cli import shared

    resolver = shared.resolver(ruleset)
    return resolver, map(resolver.annotate, texts(name))


def _tokens(name):
    return sum(len(document.tokens) for document in annotated(name)[1])


def tokens(name):
    """By Sieve's own word boundaries. It leaves the input's annotations in the cache."""
    return in_process(_tokens, name)
