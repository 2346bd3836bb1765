"""CPU time to resolve an annotated novel, and to do so again after a correction.

python tests/benchmarks/reruns.py CORPORA
"""

import sys
import time
from pathlib import Path

import sieve
from sieve.batch import garbage
from sieve.io.cache import Cache, cache_folder
from sieve.ruleset.places import Places

NOVEL = "long-texts/110_tess_of_the_durbervilles_a_pure_woman.txt"


def timed(resolver, document, earlier=None):
    """The run, and the seconds for it and its result, as `sieve review` asks for them."""
    began = time.process_time()
    with garbage.set_aside():
        state = resolver.run(document, earlier=earlier)
        resolver.result(state, singletons=True, reasons=False, named=False)
    return state, time.process_time() - began


def row(name, text):
    resolver = sieve.load(name)
    resolver.cache = Cache(cache_folder())
    document = resolver.annotate(text)
    state, first = timed(resolver, document)
    began = time.process_time()
    reasons = resolver.reasons(state)
    for index in state.links:
        reasons.of(state.mentions[index])
    seconds = [first, time.process_time() - began]
    middle = state.mentions[sorted(state.links)[len(state.links) // 2]]
    places = Places(document)
    for item in (
        places.item("mention", middle.span) | {"alone": True},
        places.item("remove", middle.span),
    ):
        garbage.collect()
        seconds.append(timed(resolver.changed({"corrections": [item]}), document, state)[1])
    return f"| `{name}` | {' | '.join(f'{each:.1f}' for each in seconds)} |"


if __name__ == "__main__":
    garbage.collect_seldom()
    novel = (Path(sys.argv[1]) / NOVEL).read_text("utf-8")
    print("| CPU seconds | First run | Its reasons | A link corrected | A mention removed |")
    print("|---|---|---|---|---|")
    for ruleset in "literary", "default":
        print(row(ruleset, novel), flush=True)
