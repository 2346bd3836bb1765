"""The bundled encoder, as a plugin: an annotator, a pair score and word clusters."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Document, Functions, Mention, Pairs, SieveError, cacheable, hookimpl
from sieve_encoder import pairs as pair_inputs
from sieve_encoder.clusters import cluster_of
from sieve_encoder.runtime import load


@cacheable(lambda: load("small").version)
def encoder(document: Document, scheme: str, threads: int, *, threshold: float = 0.25) -> Document:
    """The bundled network. A span is a mention if its probability is above `threshold`."""
    from sieve_encoder.annotation import Annotation

    if scheme not in pair_inputs.SCHEMES:
        raise SieveError(f"unknown scheme {scheme!r}; choose from {', '.join(pair_inputs.SCHEMES)}")
    if not 0 < threshold < 1:
        raise SieveError(f"the encoder's threshold must lie between 0 and 1, not {threshold}")
    return replace(
        document, **Annotation(load("small"), document, scheme, threshold).fields(threads)
    )


def pair_score(pairs: Pairs) -> NDArray[np.float32]:
    """The encoder's log-odds for the antecedent against a new entity."""
    labels = pairs.mentions.document.labels
    if "vectors" not in labels:
        raise SieveError("the feature pair_score needs the annotator `encoder`")
    later = np.maximum(pairs.anaphor.index, pairs.antecedent.index)
    earlier = np.minimum(pairs.anaphor.index, pairs.antecedent.index)
    used = np.zeros(len(pairs.mentions), np.bool_)
    used[later] = used[earlier] = True
    rows = used.cumsum() - 1
    inputs = {"vectors": labels["vectors"][used], "later": rows[later], "earlier": rows[earlier]}
    return load("small").run(
        "pairs", **inputs, flags=pair_inputs.compare(labels["table"], later, earlier)
    )[0]


def word_cluster(mention: Mention) -> int:
    """The number of the head word's cluster among the encoder's word vectors."""
    return cluster_of(mention.document.lower[mention.head])


@hookimpl
def sieve_annotators() -> Functions:
    return [encoder]


@hookimpl
def sieve_features() -> Functions:
    return [pair_score]


@hookimpl
def sieve_attributes() -> Functions:
    return [word_cluster]
