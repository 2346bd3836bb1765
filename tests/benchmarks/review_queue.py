"""What working through the queue of `sieve review` gains, with gold labels for a reviewer.

    python tests/benchmarks/review_queue.py CORPORA

Each verdict is on the first link whose mention is a gold one. It is accepted if the entity's
representative is of the same gold entity. Otherwise the mention is moved to the largest entity
whose representative is, or to a new one.
"""

import json
import random
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from sieve.data.document import Document
from sieve.extension.registry import installed
from sieve.io.cache import Cache, cache_folder
from sieve.io.formats import Sample
from sieve.plugin import read_samples
from sieve.review.app import Api
from sieve.review.desk import Desk
from sieve.review.fields import Fields
from sieve.review.store import Store
from sieve.scoring import metrics

VERDICTS = 10


def reviewed(sample, order, path):
    """The metrics' counts before the verdicts and after them."""
    store = Store(path, "literary", installed(), Cache(cache_folder()))
    api = Api(Desk([Sample(Document("text", sample.document.text))], store))
    gold, counts = metrics.owners(sample.gold), []
    for turn in range(VERDICTS + 1):
        marks = json.loads(api.marks(Fields(document="0", fresh="1")).body)
        clusters = defaultdict(list)
        for start, end, entity, _ in marks["mentions"]:
            clusters[entity].append((start, end))
        if turn in (0, VERDICTS):
            counts.append(metrics.count(metrics.distinct(sample.gold, True), [*clusters.values()]))
        if turn == VERDICTS:
            break
        queue = order([tuple(item[:2]) for item in marks["queue"]["mention"]["items"]])
        span = next(each for each in queue if each in gold)
        best = {n: tuple(marks["entities"][n]["at"]) for n in clusters}
        fitting = [n for n in clusters if gold.get(best[n]) == gold[span]]
        to = max(fitting, key=lambda n: (span in clusters[n], len(clusters[n])), default=None)
        action = "accept" if span in clusters.get(to, ()) else "move"
        api.correct(Fields(document="0", action=action, mention=span, to=best.get(to)))
    return counts


def main(corpora):
    samples, chance = read_samples([Path(corpora) / "litbank/dev/conll"]), random.Random(0)
    orders = {"the queue's": list, "random": lambda queue: chance.sample(queue, len(queue))}
    print(f"| Order | CoNLL F1 before | After {VERDICTS} verdicts a text |\n|---|---|---|")
    for name, order in orders.items():
        with tempfile.TemporaryDirectory() as folder:
            found = [reviewed(s, order, Path(folder, f"{n}.yaml")) for n, s in enumerate(samples)]
        scores = (metrics.scores(sum(column)) for column in zip(*found, strict=True))
        print(f"| {name} |", *(f"{100 * metrics.headline(s, 'conll'):.1f} |" for s in scores))


if __name__ == "__main__":
    main(*sys.argv[1:])
