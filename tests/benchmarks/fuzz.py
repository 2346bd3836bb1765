"""Fuzz the readers and the ruleset loader: any exception but SieveError is a fault.

Usage: pip install atheris; python tests/benchmarks/fuzz.py -max_total_time=60
"""

import sys
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["sieve", "sieve_formats"]):
    from sieve import Resolver, SieveError
    from sieve.extension.registry import installed
    from sieve.io.formats import Source
    from sieve.ruleset import loading

    REGISTRY = installed()

ROOT, WORK = Path(__file__).parents[2], Path(mkdtemp())
SEEDS = {
    "conll": ROOT / "tests/fixtures/tiny.conll",
    "conllu": ROOT / "tests/fixtures/tiny.conllu",
    "litbank": ROOT / "tests/fixtures/tiny.ann",
    "pairs": ROOT / "tests/fixtures/tiny.pairs",
    "jsonl": ROOT / "docs/tutorial/harbour.jsonlines",
    "mmax": ROOT / "tests/fixtures/mmax/mill.mmax",
    "ruleset": ROOT / "rulesets/classic/surface.yaml",
    "antecedents": None,
    "gap": None,
    "winobias": None,
}
TARGETS = list(SEEDS)


def read(data):
    """The first byte picks the reader."""
    target = TARGETS[data[0] % len(TARGETS)] if data else TARGETS[0]
    path = WORK / "pro_stereotyped_type1.input"
    path.write_bytes(data[1:])
    try:
        if target == "ruleset":
            Resolver(loading.read(path, REGISTRY), REGISTRY)
        else:
            list(REGISTRY.formats[target].read(Source(path)))
    except SieveError:
        pass


if __name__ == "__main__":
    (WORK / "seeds").mkdir()
    (WORK / "pro_stereotyped_type1.txt").write_bytes(
        (ROOT / "tests/fixtures/tiny.txt").read_bytes()
    )
    for number, (name, seed) in enumerate(SEEDS.items()):
        (WORK / "seeds" / name).write_bytes(
            bytes([number]) + (seed.read_bytes() if seed else b"a\t0 [he]")
        )
    atheris.Setup([*sys.argv, str(WORK / "seeds")], read)
    atheris.Fuzz()
