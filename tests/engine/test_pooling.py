"""`explain` shows the scores that a ranked pass compared."""

import gzip
import json
from math import log

WORDS = ["Sue", "saw", "Sue", "and", "Sue", "saw", "Ann"]


def test_an_entitys_best_candidate_shows_the_pooled_score(sieve, write):
    weights = {"exact_match": 5, "new_entity": 0.25}
    features = [{"atoms": [n], "values": [[0]], "weights": [w]} for n, w in weights.items()]
    model = {"format": "sieve-model", "version": 1, "atoms": {n: [""] for n in weights}}
    write("r.model", gzip.compress(json.dumps(model | {"features": features}).encode()))
    rank = {"model": "r.model", "features": list(weights), "pooling": 0.5}
    write("r.yaml", json.dumps({"passes": [{"name": "ranked", "rank": rank}]}))
    gold = [[[0, 0], [2, 2], [4, 4], [6, 6]]]
    write("a.jsonlines", json.dumps({"doc_key": "a", "sentences": [WORDS], "clusters": gold}))
    report = sieve("explain", "a.jsonlines", "-r", "r.yaml", "--gold-mentions", "-m", "Ann")
    lines = [" ".join(line.replace("│", " ").split()) for line in report.out.splitlines()]
    pooled = f"{0.5 * log(3):+.2f}"
    at = lines.index(f"Sue @16 {pooled} chosen")
    assert lines[at + 1] == f"{pooled} pooling"
    assert lines[at + 2].startswith("(new entity) +0.25 lost")
