"""Run `sieve suggest` on OntoGUM train, and score what it writes on dev. Prints a Markdown table.

Usage: python tests/benchmarks/suggest.py CORPORA [RULESET...] [-- OPTION...]
"""

import resource
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from accuracy import evaluate, points
from speed import SIEVE, table


def cpu_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def row(corpus, ruleset, options, output):
    start = cpu_seconds()
    command = [SIEVE, "suggest", corpus / "train", "--raw", "-r", ruleset, "-o", output, *options]
    subprocess.run(command, check=True)
    seconds = cpu_seconds() - start
    written = yaml.safe_load(output.read_text("utf-8")) if output.exists() else {}
    count = sum(len(items) for items in written.values() if isinstance(items, list))
    rulesets = ruleset, output if written else ruleset
    scores = (evaluate(corpus / "dev", name, "--raw")["conll"] for name in rulesets)
    return f"`{ruleset}`", count, *map(points, scores), f"{seconds:.0f}"


def main(corpora, *arguments):
    cut = arguments.index("--") if "--" in arguments else len(arguments)
    corpus, options = Path(corpora) / "ontogum", arguments[cut + 1 :]
    with TemporaryDirectory() as folder:
        rows = [
            row(corpus, ruleset, options, Path(folder, f"{number}.yaml"))
            for number, ruleset in enumerate(arguments[:cut] or ["exact-match"])
        ]
    table(["From", "Suggestions", "Dev before", "Dev after", "CPU seconds"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
