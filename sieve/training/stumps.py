"""Pair classification with boosted stumps. Their sum is a linear model, and is kept as one."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from sieve.data.errors import SieveError
from sieve.engine.ranker.atoms import Reals
from sieve.engine.ranker.space import Space
from sieve.training.instances import Instance

ROUNDS = 50


def _columns(space: Space) -> Any:
    """Maps features to columns: one for a template of whole numbers, else one for each feature."""
    from scipy.sparse import csc_array

    cells, shared = [], dict[object, int]()
    for feature in range(1, space.size):
        template, values = space.parts(feature)
        counted = len(values) == 1 and values[0].isdecimal()
        column = shared.setdefault(template if counted else feature, len(shared))
        cells.append((float(values[0]) if counted else 1.0, feature, column))
    data, rows, columns = zip(*cells, strict=True)
    return csc_array((data, (rows, columns)), shape=(space.size, len(shared)))


def boost(instances: Sequence[Instance], space: Space, seed: int) -> tuple[Reals, int]:
    """The weights, under which a pair beats "new entity" if the stumps vote for it; and errors."""
    try:
        from sklearn.ensemble import AdaBoostClassifier
    except ImportError:
        raise SieveError(
            "learner stumps needs scikit-learn: install Sieve with its `stumps` extra"
        ) from None
    from scipy.sparse import csr_array, vstack

    if ("new_entity",) not in space.keys or any(i.values is not None for i in instances):
        raise SieveError("learner stumps needs the feature new_entity, and takes no real values")
    mapping = _columns(space)
    rows = [
        csr_array(
            (np.ones(len(i.features)), i.features, i.starts), shape=(len(i.right), space.size)
        )
        for i in instances
    ]
    pairs = np.concatenate([np.arange(len(i.right)) != i.new for i in instances])
    table = (vstack(rows, format="csr") @ mapping)[pairs].toarray()
    labels = np.concatenate([instance.right for instance in instances])[pairs]
    if labels.all() or not labels.any():
        raise SieveError("learner stumps needs both right and wrong pairs to learn from")
    # Right pairs are few; unweighted, the stumps would vote against every link.
    balance = np.where(labels, 1 / labels.sum(), 1 / (~labels).sum())
    model = AdaBoostClassifier(n_estimators=ROUNDS, random_state=seed).fit(table, labels, balance)
    weights, bias = np.zeros(space.size), 0.0
    for stump, say in zip(model.estimators_, model.estimator_weights_, strict=False):
        tree = stump.tree_
        votes = say * (2 * tree.value[:, 0].argmax(1) - 1)
        # No column is negative, so an absent feature always falls to the left.
        bias += votes[min(1, len(votes) - 1)]
        if len(votes) == 3:
            above = mapping[:, [tree.feature[0]]].toarray()[:, 0] > tree.threshold[0]
            weights += above * (votes[2] - votes[1])
    weights[space.starts[space.templates.index(("new_entity",))]] = -bias
    return weights.astype(np.float32), int((model.predict(table) != labels).sum())
