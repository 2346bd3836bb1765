"""The bundled encoder, as a plugin: an annotator, a pair score and word clusters."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import (
    Document,
    Functions,
    Mention,
    Mentions,
    OnDisk,
    Pairs,
    SieveError,
    cacheable,
    hookimpl,
    paragraph_offsets,
    positional,
    with_model,
    with_networks,
)
from sieve_encoder import pairs as pair_inputs
from sieve_encoder.atoms import Atoms, Ints, find_atoms
from sieve_encoder.catalogue import Catalogue
from sieve_encoder.pair_memory import remembered
from sieve_encoder.runtime import Encoder, load, shipped
from sieve_encoder.word_clusters import cluster_of

DEFAULT = "small"
_BATCH = 2000
"""Pairs sent to the network together; more fall out of the processor's cache."""
_BOOK = 500_000
"""Characters from which the passes need the network's memory, and loading it again costs little."""
Model = Annotated[str, OnDisk(lambda folder: load(folder).files(), shipped)]


def _places(document: Document) -> dict[str, Any]:
    """The pair scorer's table for a document that was joined from passages."""
    offsets = find_atoms(document.text)
    atoms = Atoms.of(document.text, offsets, paragraph_offsets(document.text))
    characters = list(map(document.character_span, document.spans or ()))
    spans = np.searchsorted([start for start, _ in offsets], characters).tolist()
    return {"table": pair_inputs.describe(atoms, spans)}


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
        network.release("words")
    return replace(document, **fields)


def pair_score(pairs: Pairs) -> NDArray[np.float32]:
    """The encoder's log-odds for the antecedent against a new entity."""
    if "vectors" not in pairs.mentions.document.labels:
        raise SieveError("the feature pair_score needs the annotator `encoder`")
    later = np.maximum(pairs.anaphor.index, pairs.antecedent.index)
    earlier = np.minimum(pairs.anaphor.index, pairs.antecedent.index)
    return remembered(pairs.mentions, later, earlier, partial(_scores, pairs.mentions))


def _scores(mentions: Mentions, later: Ints, earlier: Ints) -> NDArray[np.float32]:
    labels, network = mentions.document.labels, mentions.shared(_annotated_by)
    flags = pair_inputs.compare(labels["table"], later, earlier)

    def batch(first: int) -> NDArray[np.float32]:
        part = slice(first, first + _BATCH)
        used, rows = np.unique([later[part], earlier[part]], return_inverse=True)
        ends = dict(zip(("later", "earlier"), rows.reshape(2, -1), strict=True))
        return network.run("pairs", vectors=labels["vectors"][used], flags=flags[part], **ends)[0]

    firsts = range(0, len(later), _BATCH)
    if mentions.threads == 1 or len(firsts) == 1:
        return np.concatenate(list(map(batch, firsts)))
    with ThreadPoolExecutor(mentions.threads) as pool:
        return np.concatenate(list(pool.map(batch, firsts)))


def _annotated_by(mentions: Mentions) -> Encoder:
    return load(mentions.document.parameters.get("model", DEFAULT))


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
