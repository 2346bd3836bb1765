"""The feature `pair_score`: the encoder's pair head, run on mentions' vectors."""

from functools import partial

import numpy as np

from sieve.plugin import Mentions, Pairs, SieveError
from sieve_encoder.atoms import Ints
from sieve_encoder.pair_memory import Reals, remembered
from sieve_encoder.pairs import compare
from sieve_encoder.runtime import DEFAULT, Encoder, load
from sieve_encoder.vectors import unpacked

_BATCH = 2000
"""Pairs sent to the network together; more fall out of the processor's cache."""
_FEW = 40
"""Mentions up to which scoring every pair at once costs less than picking them out."""


def pair_score(pairs: Pairs) -> Reals:
    """The encoder's log-odds for the antecedent against a new entity."""
    mentions, ends = pairs.mentions, (pairs.anaphor.index, pairs.antecedent.index)
    if "vectors" not in mentions.document.labels:
        raise SieveError("the feature pair_score needs the annotator `encoder`")
    if len(mentions) <= _FEW:
        return mentions.shared(_every_score)[ends]
    return remembered(mentions, np.maximum(*ends), np.minimum(*ends), partial(_scores, mentions))


def _every_score(mentions: Mentions) -> Reals:
    table = np.empty((len(mentions), len(mentions)), np.float32)
    later, earlier = np.tri(len(mentions), dtype=np.bool_).nonzero()
    table[later, earlier] = table[earlier, later] = _scores(mentions, later, earlier)
    return table


def _scores(mentions: Mentions, later: Ints, earlier: Ints) -> Reals:
    labels = mentions.document.labels
    network = mentions.shared(_annotated_by)

    def batch(first: int) -> Reals:
        ours, theirs = later[first : first + _BATCH], earlier[first : first + _BATCH]
        used, rows = np.unique(np.concatenate([ours, theirs]), return_inverse=True)
        return network.run(
            "pairs",
            vectors=unpacked(labels["vectors"][used]),
            later=rows[: len(ours)],
            earlier=rows[len(ours) :],
            flags=compare(labels["table"], ours, theirs),
        )[0]

    return np.concatenate(list(map(batch, range(0, len(later), _BATCH))))


def _annotated_by(mentions: Mentions) -> Encoder:
    return load(mentions.document.parameters.get("model", DEFAULT))
