"""Each pass of `default` on OntoGUM, from raw text. Prints Markdown.

Usage: python tests/benchmarks/passes.py CORPORA
"""

import json
import subprocess
import sys
from pathlib import Path

from speed import SIEVE, table

from sieve_encoder.training.corpora import files


def evaluate(paths):
    return json.loads(subprocess.check_output([SIEVE, "evaluate", *paths, "--raw", "--json"]))


def cells(counts):
    if not counts["links"]:
        return "", ""
    return f"{counts['correct']:,} of {counts['links']:,}", f"{100 * counts['precision']:.1f}"


def main(corpora):
    seen = set(files(corpora, "ontogum", "train"))
    unseen = sorted(set((corpora / "ontogum/train").glob("*.conllu")) - seen)
    dev, train = evaluate(files(corpora, "ontogum", "dev")), evaluate(unseen)
    reasons = dev["reasons"]
    print(
        f"Dev: CoNLL F1 {100 * dev['conll']:.1f}, {reasons['links']:,} links, "
        f"{reasons['decided_by']['rule']:.1%} by a rule, "
        f"{reasons['score_only']:.1%} by the score alone.\n"
    )
    passes = [(name, own, train["passes"][name]) for name, own in dev["passes"].items()]
    passes.sort(key=lambda each: (each[1]["kind"] == "rank", -each[1]["links"], -each[2]["links"]))
    table(
        ["Pass", "Right on dev", "%", f"Right on {len(unseen)} unseen training documents", "%"],
        [(f"`{name}`", *cells(a), *cells(b)) for name, a, b in passes if a["links"] + b["links"]],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
