"""Coreference metrics, as counts that add up over documents."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.data.errors import SieveError, unknown

Clusters = Sequence[Sequence[Any]]
Counts = NDArray[np.float64]
"""For each of `ROWS`: the numerator and denominator of precision, then of recall."""
ROWS = (
    "muc", "bcub", "ceafm", "ceafe", "lea", "pairwise", "apart", "antecedent", "mentions",
)  # fmt: skip
METRICS = ("muc", "bcub", "ceafm", "ceafe", "blanc", "lea", "pairwise", "antecedent", "mentions")
CONLL = ("muc", "bcub", "ceafe")


def distinct(clusters: Clusters, singletons: bool) -> list[list[Any]]:
    """Each mention once, in the first cluster that has it."""
    owner: dict[Hashable, int] = {}
    for number, cluster in enumerate(clusters):
        for mention in cluster:
            owner.setdefault(mention, number)
    kept = [sorted({m for m in cluster if owner[m] == n}) for n, cluster in enumerate(clusters)]
    return [cluster for cluster in kept if len(cluster) > (not singletons)]


def owners(clusters: Clusters) -> dict[Any, int]:
    """Each mention's cluster."""
    return {mention: number for number, cluster in enumerate(clusters) for mention in cluster}


def _pairs(size: int) -> int:
    return size * (size - 1) // 2


def _one_way(
    ours: list[int], theirs: list[int], shared: dict[tuple[int, int], int]
) -> list[list[float]]:
    """Recall's counts for MUC, B³ and LEA; swapped, the same gives precision's."""
    resolved = [
        ours[a] * _pairs(n) / _pairs(ours[a]) if ours[a] > 1 else theirs[b] == 1
        for (a, b), n in shared.items()
    ]
    return [
        [sum(shared.values()) - len(shared), sum(ours) - len(ours)],
        [sum(n * n / ours[a] for (a, _), n in shared.items()), sum(ours)],
        [sum(resolved), sum(ours)],
    ]


def _aligned(similarity: dict[tuple[int, int], float]) -> float:
    """The best total of a one-to-one alignment of clusters."""
    from scipy.sparse import coo_array, eye_array, hstack
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if not similarity:
        return 0.0
    # A spare column for each row lets it stay unmatched; adding 1 keeps every edge an edge.
    real = coo_array(
        (np.array(list(similarity.values())) + 1.0, tuple(zip(*similarity, strict=True)))
    )
    graph = hstack([real, eye_array(real.shape[0])], format="csr")
    rows, columns = min_weight_full_bipartite_matching(graph, maximize=True)
    return float(graph[rows, columns].sum() - len(rows))


def count(
    key: Clusters, response: Clusters, links: Iterable[tuple[Any, Any]] | None = None
) -> Counts:
    """Compare two sets of `distinct` clusters. Without `links`, each mention links to the last."""
    in_key, in_response = owners(key), owners(response)
    shared = Counter((in_key[m], in_response[m]) for m in in_key if m in in_response)
    keys, responses = list(map(len, key)), list(map(len, response))
    recall = _one_way(keys, responses, shared)
    precision = _one_way(responses, keys, {(b, a): n for (a, b), n in shared.items()})
    muc, bcub, lea = (p + r for p, r in zip(precision, recall, strict=True))
    common, together = sum(shared.values()), sum(map(_pairs, shared.values()))
    key_pairs, response_pairs = sum(map(_pairs, keys)), sum(map(_pairs, responses))
    apart = _pairs(common) + together
    for side in in_key, in_response:
        sizes = Counter(side[m] for m in in_key if m in in_response)
        apart -= sum(map(_pairs, sizes.values()))
    by_mention = _aligned(dict(shared))
    by_entity = _aligned({(a, b): 2 * n / (keys[a] + responses[b]) for (a, b), n in shared.items()})
    if links is None:
        links = [link for cluster in response for link in zip(cluster[1:], cluster, strict=False)]
    right = [in_key.get(a, -1) == in_key.get(b, -2) for a, b in links]
    rows = [
        muc,
        bcub,
        [by_mention, sum(responses), by_mention, sum(keys)],
        [by_entity, len(response), by_entity, len(key)],
        lea,
        [together, response_pairs, together, key_pairs],
        [apart, _pairs(sum(responses)) - response_pairs, apart, _pairs(sum(keys)) - key_pairs],
        [sum(right), len(right), sum(right), sum(keys) - len(key)],
        [common, sum(responses), common, sum(keys)],
    ]
    return np.array(rows, np.float64)


def _fractions(row: Counts, no_answer: float = 0.0) -> dict[str, float]:
    precision = float(row[0] / row[1]) if row[1] else no_answer
    recall = float(row[2] / row[3]) if row[3] else 0.0
    f1 = 2 * precision * recall / (precision + recall) if precision + recall else 0.0
    return {"precision": precision, "recall": recall, "f1": f1}


def scores(counts: Counts) -> dict[str, Any]:
    """Precision, recall and F1 of each metric, and `conll`."""
    rows = dict(zip(ROWS, counts, strict=True))
    found = {name: _fractions(row) for name, row in rows.items()}
    # BLANC averages the kinds of pair that the key has.
    halves = [found[name] for name in ("pairwise", "apart") if rows[name][3]] or [found["apart"]]
    found["blanc"] = {part: sum(h[part] for h in halves) / len(halves) for part in halves[0]}
    found["pairwise"] = _fractions(rows["pairwise"], no_answer=1.0)
    conll = sum(found[name]["f1"] for name in CONLL) / len(CONLL)
    return {name: found[name] for name in METRICS} | {"conll": conll}


def headline(found: dict[str, Any], metric: str) -> float:
    """One figure for a metric among some scores: its F1, or else its accuracy."""
    if metric not in found:
        raise SieveError(unknown("metric", metric, found))
    own = found[metric]
    return own if isinstance(own, float) else own.get("f1", own.get("accuracy"))
