"""Time Sieve beside xrenner, then every command and interface. Prints the tables of docs/speed.md.

Usage: python tests/benchmarks/speed.py CORPORA [SECTION...] [--quick] [--page docs/speed.md]
"""

import argparse
import os
import re
import statistics
import subprocess
import sys
from contextlib import redirect_stdout
from functools import partial
from importlib.util import find_spec
from io import StringIO
from pathlib import Path
from tempfile import TemporaryDirectory

from timing import SENTENCE, SIEVE, annotated, cpu, in_process, prepare, resolve, run, texts, tokens

from sieve.batch.garbage import collect_seldom

HERE = Path(__file__).absolute().parent


def table(headers, rows):
    print(f"| {' | '.join(headers)} |\n|{'---|' * len(headers)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()


def peer(corpora):
    """Raw text to clusters, whole process."""
    costs = {f"Sieve `{name}`": resolve("news.jsonl", "-r", name) for name in ("default", "rules")}
    if find_spec("xrenner") and find_spec("en_core_web_sm"):
        run(sys.executable, HERE / "peer.py", "sentence.txt")  # Python compiles its modules.
        costs["xrenner on spaCy"] = run(sys.executable, HERE / "peer.py", "news.lines")
    else:
        print("xrenner or en_core_web_sm is not installed; see docs/speed.md.", file=sys.stderr)
    count, ours = tokens("news.jsonl"), costs["Sieve `default`"].cpu
    rows = [
        (n, f"{c.cpu:.1f}", f"{count / c.cpu:,.0f}", f"{c.cpu / ours:.1f}")
        for n, c in costs.items()
    ]
    units = "CPU seconds", "Tokens per CPU-second", "Time against `default`"
    table([f"{count:,} tokens of news", *units], rows)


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


def _engine(name):
    collect_seldom()
    resolver, documents = annotated("news.jsonl", name)
    documents = list(documents)
    seconds = cpu(lambda: [None for document in documents if not resolver.run(document)])
    return sum(len(document.tokens) for document in documents) / seconds


def engine(corpora):
    """Mentions, attributes and passes, annotation aside."""
    rows = [(f"`{name}`", f"{in_process(_engine, name):,.0f}") for name in ("rules", "default")]
    table(["Passes alone", "Tokens per CPU-second"], rows)


def _costs(title, costs, gains):
    """A table of whole processes. `gains` says which row each run on two cores is set against."""
    rows = []
    for name, cost in costs.items():
        gain = f"{costs[gains[name]].wall / cost.wall:.2f}" if name in gains else ""
        rows.append((name, f"{cost.wall:.1f}", f"{cost.cpu:.1f}", f"{cost.megabytes:,.0f}", gain))
    table([title, "Seconds", "CPU seconds", "MB", "Gain from two cores"], rows)


def novel(corpora):
    """A first run stores its annotations, as it would for a user."""
    two, edited = "`default`, `--jobs 2`", ("novel.txt", "-r", "edited.yaml")
    costs = {
        "`default`": resolve("novel.txt", cache=True),
        two: resolve("novel.txt", "--jobs", "2"),
        "`literary`": resolve("novel.txt", "-r", "literary"),
        "Again after a YAML edit": resolve(*edited, cache=True),
        "The same, as the terminal's report": run(SIEVE, "resolve", *edited),
    }
    _costs(f"*David Copperfield*, {tokens('novel.txt'):,} tokens", costs, {two: "`default`"})


def large(corpora):
    """The large encoder, against the small one."""
    run(SIEVE, "models", "fetch", "large")
    two = "`large`, `--jobs 2`"
    costs = {f"`{name}`": resolve("part.txt", "-r", name) for name in ("default", "large")}
    costs[two] = resolve("part.txt", "-r", "large", "--jobs", "2")
    _costs(f"The novel's first {tokens('part.txt'):,} tokens", costs, {two: "`large`"})


def large_novel(corpora):
    """The same on the whole novel."""
    run(SIEVE, "models", "fetch", "large")
    costs = {f"`{name}`": resolve("novel.txt", "-r", name) for name in ("default", "large")}
    _costs("The whole novel", costs, {})


def features(corpora):
    """What each way of reporting costs once the annotations are cached."""
    timed = (
        "resolve", "resolve --format json", "resolve --format html", "resolve --format conllu",
        "rewrite", "rewrite --style annotate", "rewrite --style placeholders",
        "entities", "entities --format graphml", "quotations",
    )  # fmt: skip
    names = "chapter.txt", "chapters.txt"
    sizes = [f"{tokens(name):,} tokens" for name in names]
    for name in names:
        resolve(name, cache=True)
    rows = []
    for command in timed:
        costs = (run(SIEVE, *command.split(), name) for name in names)
        rows.append((f"`{command}`", *(f"{c.cpu:.1f} s, {c.megabytes:.0f} MB" for c in costs)))
    table(["CPU time, cache warm", *sizes], rows)


def _interfaces(name, repeats):
    import spacy

    import sieve

    resolver, nlp, some = sieve.load(), spacy.blank("en"), texts(name) * repeats
    nlp.add_pipe("sieve")
    nlp.max_length = 10_000_000
    calls = resolver, resolver.rewrite, partial(resolver.rewrite, style="placeholders"), nlp
    for call in calls:
        call(SENTENCE)
    return [
        cpu(lambda call=call: [None for text in some if not call(text)]) / repeats for call in calls
    ]


def _interface_table(inputs):
    rows = (
        (title, *(f"{1000 * seconds:,.1f}" for seconds in in_process(_interfaces, *given)))
        for title, given in inputs.items()
    )
    table(["Warm, CPU milliseconds", "API", "`rewrite`", "Placeholders", "spaCy"], rows)


def interfaces(corpora):
    """The warm Python API and the spaCy component."""
    inputs = {"A sentence": ("sentence.txt", 100), "An article": ("article.txt", 3)}
    _interface_table(inputs | {"A chapter": ("chapter.txt", 1)})


def long_interfaces(corpora):
    """The same, at ten times the size."""
    _interface_table({"Ten chapters": ("chapters.txt", 1), "1,000 paragraphs": ("few.jsonl", 1)})


def many(corpora):
    """Many short documents."""
    two = "10,000, `--jobs 2`"
    costs = {"1,000": resolve("few.jsonl"), "10,000": resolve("short.jsonl")}
    costs[two] = resolve("short.jsonl", "--jobs", "2")
    _costs("Paragraphs, each a document", costs, {two: "10,000"})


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
        ["Command, cache warm", "CPU seconds", "MB"],
        ((t, f"{c.cpu:.1f}", f"{c.megabytes:.0f}") for t, c in costs),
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


def _script(name, *arguments):
    """The tables of a benchmark whose figures stand on its feature's page."""
    print(subprocess.check_output([sys.executable, HERE / name, *arguments], text=True))


def formats(corpora):
    _script("documents.py", "10", "3000", "30000")


def conversations(corpora):
    _script("conversations.py", corpora, "speed")


def collections(corpora):
    _script("across.py", "--scale", "10000", "100000")


def suggest(corpora):
    _script("suggest.py", corpora)


def reruns(corpora):
    _script("reruns.py", corpora)


def review(corpora):
    if find_spec("playwright"):
        _script("review.py", "novel.txt")
    else:
        print("playwright is not installed, so the review page is not timed.", file=sys.stderr)


QUICK = peer, start, engine, novel, large, features, interfaces
SLOW = large_novel, long_interfaces, many, commands, hostile
SECTIONS = {
    section.__name__: section
    for section in (*QUICK, *SLOW, formats, conversations, collections, suggest, reruns, review)
}


def _put(page, name, tables):
    """In place of the table that follows the section's comment, if the page has one."""
    old = rf"(<!-- {name} -->\n)(?:\n(?:\|.*\n)+)?"
    new = re.sub(old, lambda found: f"{found[1]}\n{tables.strip()}\n", page.read_text("utf-8"))
    page.write_text(new, "utf-8")


def _set_up(folder, corpora):
    """An empty cache but for the built encoders, and modules compiled as pip leaves them."""
    from sieve.io.cache import cache_folder

    encoders = cache_folder().absolute() / "encoders"
    encoders.mkdir(parents=True, exist_ok=True)
    (folder / "cache").mkdir()
    (folder / "cache/encoders").symlink_to(encoders)
    os.chdir(folder)
    os.environ["SIEVE_CACHE"] = str(folder / "cache")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    in_process(prepare, corpora)
    run(SIEVE, "resolve", "article.txt")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=lambda path: Path(path).absolute())
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(SECTIONS)}; all by default")
    parser.add_argument("--quick", action="store_true", help="only the first seven sections")
    parser.add_argument("--page", type=lambda path: Path(path).absolute(), help="update this too")
    options = parser.parse_intermixed_args()
    if foreign := set(options.sections) - SECTIONS.keys():
        parser.error(f"no section {min(foreign)!r}; choose from {', '.join(SECTIONS)}")
    usual = QUICK if options.quick else SECTIONS.values()
    with TemporaryDirectory() as folder:
        _set_up(Path(folder), options.corpora)
        for section in [SECTIONS[name] for name in options.sections] or usual:
            with redirect_stdout(StringIO()) as tables:
                section(options.corpora)
            print(tables.getvalue(), end="", flush=True)
            if options.page:
                _put(options.page, section.__name__, tables.getvalue())


if __name__ == "__main__":
    main()
