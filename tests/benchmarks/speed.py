"""Time Sieve beside xrenner, then every command and interface. Prints Markdown tables.

Usage: python tests/benchmarks/speed.py CORPORA [SECTION...]
"""

import gc
import json
import lzma
import os
import statistics
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

SIEVE = str(Path(sys.executable).with_name("sieve"))
SENTENCE = "Ada thanked Tom because he had fixed her bike."
NOVEL = "long-texts/766_david_copperfield.txt"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float


def run(*command):
    """The cost of a whole process, with its children."""
    began = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"failed: {command}")
    return Cost(
        time.perf_counter() - began, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def resolve(path, *options):
    return run(SIEVE, "resolve", path, "--format", "json", "--no-cache", *options)


def cpu(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def table(headers, rows):
    print(f"| {' | '.join(headers)} |\n|{'---|' * len(headers)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def prepare(corpora):
    """Write the inputs into the current folder."""

    def articles(name):
        with lzma.open(corpora / "raw-text" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
            return [json.loads(line)["text"] for line in lines]

    def jsonl(name, texts):
        Path(name).write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))

    news, novel = articles("onestop-news")[:53], (corpora / NOVEL).read_text("utf-8")
    jsonl("news.jsonl", news)
    Path("news.lines").write_text("\n".join(" ".join(text.split()) for text in news), "utf-8")
    texts = {
        "sentence": SENTENCE,
        "article": news[0],
        "novel": novel,
        "tenth": novel[: len(novel) // 10],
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
    return (
        [json.loads(line)["text"] for line in content.splitlines()]
        if "jsonl" in name
        else [content]
    )


def tokens(name):
    """Estimated from the first 300,000 characters, by Sieve's own word boundaries."""
    import sieve

    whole, sample, size = texts(name), [], 0
    for text in whole:
        if size < 300_000:
            sample.append(text[:300_000])
            size += len(sample[-1])
    annotate = sieve.load().annotate
    return round(sum(len(annotate(text).tokens) for text in sample) * sum(map(len, whole)) / size)


def peer(corpora):
    """Raw text to clusters, whole process."""
    run(SIEVE, "models", "fetch", "large")
    names = "default", "rules", "large"
    costs = {f"Sieve `{name}`": resolve("news.jsonl", "-r", name) for name in names}
    if find_spec("xrenner") and find_spec("en_core_web_sm"):
        costs["xrenner on spaCy"] = run(
            sys.executable, Path(__file__).with_name("peer.py"), "news.lines"
        )
    else:
        print("xrenner or en_core_web_sm is not installed; see docs/results.md.\n")
    count, ours = in_process(tokens, "news.jsonl"), costs["Sieve `default`"].cpu
    rows = [
        (n, f"{c.cpu:.1f}", f"{count / c.cpu:,.0f}", f"{c.cpu / ours:.1f}")
        for n, c in costs.items()
    ]
    table(
        [
            f"{count:,} tokens of news",
            "CPU seconds",
            "Tokens per CPU-second",
            "Time against `default`",
        ],
        rows,
    )


def start(corpora):
    """Median wall time of five cold starts."""
    commands = {
        "`sieve --help`": lambda: run(SIEVE, "--help"),
        "`sieve resolve`, one sentence": lambda: run(SIEVE, "resolve", "sentence.txt"),
    }
    rows = [
        (n, f"{statistics.median(c().wall for _ in range(5)):.2f}") for n, c in commands.items()
    ]
    table(["Cold start", "Seconds"], rows)


def scale(corpora):
    """Time and memory against size, and a second core."""
    rows = []
    names = {
        "article.txt": "An article",
        "tenth.txt": "A tenth of the novel",
        "novel.txt": "The novel",
        "few.jsonl": "1,000 short documents",
        "short.jsonl": "10,000 short documents",
    }
    for name, title in names.items():
        one, count = resolve(name), in_process(tokens, name)
        two = f"{one.wall / resolve(name, '--jobs', '2').wall:.2f}" if count > 200_000 else ""
        rows.append(
            (
                title,
                f"{count:,}",
                f"{one.cpu:.1f}",
                f"{count / one.cpu:,.0f}",
                f"{one.megabytes:.0f}",
                two,
            )
        )
    table(
        [
            "`sieve resolve`",
            "Tokens",
            "CPU seconds",
            "Tokens per CPU-second",
            "MB",
            "Gain from `--jobs 2`",
        ],
        rows,
    )


def _interfaces(name):
    import spacy

    import sieve

    resolver, nlp, some = sieve.load(), spacy.blank("en"), texts(name)
    nlp.add_pipe("sieve")
    nlp.max_length = 10_000_000
    calls = resolver, resolver.rewrite, nlp
    for call in calls:
        call(SENTENCE)
    some *= 200 if name == "sentence.txt" else 1
    scale = 200 if name == "sentence.txt" else 1
    return [
        cpu(lambda call=call: [None for text in some if not call(text)]) / scale for call in calls
    ]


def interfaces(corpora):
    """The warm Python API and the spaCy component."""
    names = {
        "sentence.txt": "A sentence",
        "article.txt": "An article",
        "tenth.txt": "A tenth of the novel",
        "few.jsonl": "1,000 short documents",
    }
    if "--full" in sys.argv:
        names |= {"novel.txt": "The novel", "short.jsonl": "10,000 short documents"}
    rows = (
        (title, *(f"{1000 * s:,.1f}" for s in in_process(_interfaces, n)))
        for n, title in names.items()
    )
    table(["Warm, CPU milliseconds", "API", "API `rewrite`", "spaCy"], rows)


def _engine(name):
    import sieve

    gc.set_threshold(50_000, 20, 20)  # As the command does.
    resolver = sieve.load(name)
    documents = list(map(resolver.annotate, texts("news.jsonl")))
    seconds = cpu(lambda: [None for document in documents if not resolver.run(document)])
    return sum(len(document.tokens) for document in documents) / seconds


def engine(corpora):
    """Mentions, attributes and passes, annotation aside."""
    rows = [
        (f"`{name}`", f"{in_process(_engine, name):,.0f}")
        for name in ("rules", "perceptron", "default")
    ]
    table(["Passes alone", "Tokens per CPU-second"], rows)


def commands(corpora):
    """Each command after an edit to the ruleset, with annotations in the cache."""
    dev, train = corpora / "ontogum/dev", corpora / "gum/train"
    Path("mine.yaml").write_text(
        "extends: rules\npasses: [{name: pronouns, window: {sentences: 2}}]"
    )
    mine = ["-r", "mine.yaml"]
    learn = [
        "train",
        train,
        "-r",
        "perceptron",
        "--gold-mentions",
        "--force",
        "-o",
        "m",
        "--epochs",
    ]
    run(SIEVE, "evaluate", dev, "--raw", "-r", "rules")
    run(SIEVE, *learn, "1")
    timed = {
        "`evaluate`, OntoGUM dev": ["evaluate", dev, "--raw", *mine],
        "`errors`": ["errors", dev, "--raw", *mine],
        "`compare`": ["compare", dev, "--raw", "-r", "rules", *mine],
        "`ablate`": ["ablate", dev, "--raw", *mine],
        "`sweep`, ten values": ["sweep", dev, "--raw", *mine],
        "`tune`, one round": ["tune", dev, "--raw", *mine, "--rounds", "1"],
        "`stats`": ["stats", dev],
        "`score`": ["score", dev, dev],
        "`features`": ["features", dev, "--raw", *mine],
        "`train`, ten epochs on GUM": [*learn, "10"],
        "`explain`, an article": ["explain", "article.txt", "-m", "it"],
        "`rewrite`, an article": ["rewrite", "article.txt"],
        "`check`": ["check", "mine.yaml"],
        "`test`": ["test", "default"],
        "`rules`": ["rules"],
    }
    costs = ((title, run(SIEVE, *command)) for title, command in timed.items())
    table(
        ["Command, cache warm", "Seconds", "MB"],
        ((t, f"{c.wall:.1f}", f"{c.megabytes:.0f}") for t, c in costs),
    )


def hostile(corpora):
    """Degenerate text must stay linear."""
    rows = []
    for title, unit in {
        "No space": "a",
        "No full stop": "the cat saw ",
        "One word repeated": "he ",
    }.items():
        seconds = []
        for size in 100_000, 1_000_000:
            Path("hostile.txt").write_text(unit * (size // len(unit)))
            seconds.append(f"{resolve('hostile.txt').cpu:.1f}")
        rows.append((title, *seconds))
    table(["CPU seconds", "100 kB", "1 MB"], rows)


def in_process(function, *arguments):
    """Call in a new process, so that this one stays small and no cache is warm."""
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


def main():
    corpora = Path(sys.argv[1]).absolute()
    wanted = [name for name in sys.argv[2:] if name != "--full"]
    with TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SIEVE_CACHE"] = str(Path(folder) / "cache")
        in_process(prepare, corpora)
        for section in peer, start, engine, scale, interfaces, commands, hostile:
            if not wanted or section.__name__ in wanted:
                section(corpora)


if __name__ == "__main__":
    main()
