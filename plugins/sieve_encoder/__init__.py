"""The bundled encoder, as a plugin: an annotator, a pair score and word clusters."""

from dataclasses import replace
from typing import Annotated, Any

import numpy as np

from sieve.plugin import (
    Document,
    Functions,
    Mention,
    OnDisk,
    SieveError,
    cacheable,
    for_features,
    hookimpl,
    positional,
    with_model,
    with_networks,
)
from sieve_encoder import pairs as pair_inputs
from sieve_encoder.atoms import Atoms
from sieve_encoder.catalogue import Catalogue
from sieve_encoder.pair_scores import pair_score
from sieve_encoder.runtime import DEFAULT, load, shipped
from sieve_encoder.word_clusters import cluster_of

_BOOK = 500_000
"""Characters from which the passes need the network's memory, and loading it again costs little."""
Model = Annotated[str, OnDisk(lambda folder: load(folder).files(), shipped)]


def _places(document: Document) -> dict[str, Any]:
    """The pair scorer's table for a document that was joined from passages."""
    atoms, offsets = Atoms.read(document.text)
    characters = list(map(document.character_span, document.spans or ()))
    spans = np.searchsorted(offsets[:, 0], characters).tolist()
    return {"table": pair_inputs.describe(atoms, spans)}


@for_features("vectors", "table")
@positional(_places)
@cacheable(lambda model: load(model).version)
@with_networks(Catalogue())
@with_model(lambda model: load(model).settings.name, lambda model: load(model).prepare())
def encoder(
    document: Document,
    scheme: str,
    threads: int,
    *,
    threshold: float = 0.25,
    model: Model = DEFAULT,
) -> Document:
    """The network `model`, a name or a folder. A mention needs a probability above `threshold`."""
    from sieve_encoder.annotation import Annotation

    if scheme not in pair_inputs.SCHEMES:
        raise SieveError(f"unknown scheme {scheme!r}; choose from {', '.join(pair_inputs.SCHEMES)}")
    if not 0 < threshold < 1:
        raise SieveError(f"the encoder's threshold must lie between 0 and 1, not {threshold}")
    network = load(model)
    fields = Annotation(network, document, scheme, threshold).fields(threads)
    if len(document.text) > _BOOK:
        network.release()
    return replace(document, **fields)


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
