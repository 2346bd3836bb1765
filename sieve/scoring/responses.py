"""Score a response file against a key file."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from sieve.data.document import Span
from sieve.data.errors import SieveError, at
from sieve.data.result import Result
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.scoring import alignment, metrics
from sieve.scoring.setting import Setting, require_labels, unlabelled


class _Response(NamedTuple):
    """A response in the key's character offsets."""

    clusters: list[list[Span]]
    links: list[tuple[Span, Span]] | None
    heads: dict[Span, Span]


def _by_id(samples: Sequence[Sample], place: object) -> dict[str, Sample]:
    found: dict[str, Sample] = {}
    for sample in samples:
        if found.setdefault(sample.document.id, sample) is not sample:
            raise at(place, None, f"document {sample.document.id!r} stands twice")
    if not found:
        raise at(place, None, "holds no document")
    return found


def _plain_id(id: str) -> str:
    """Neural resolvers call part 0 of `x` `x_0`, and CoNLL files hold no runs of spaces."""
    return re.sub(r"_0{1,3}$", "", " ".join(id.split()))


def _paired(
    keys: Sequence[Sample], responses: Sequence[Sample], places: tuple[object, object]
) -> list[tuple[Sample, Sample]]:
    """Each document of the key with its response."""
    by_key, by_response = _by_id(keys, places[0]), _by_id(responses, places[1])
    free = {_plain_id(id): id for id in by_key if id not in by_response}
    for id in [id for id in by_response if id not in by_key]:
        if _plain_id(id) in free:
            by_response[free.pop(_plain_id(id))] = by_response.pop(id)
    for id in sorted(by_key.keys() ^ by_response.keys()):
        has, lacks = places if id in by_key else places[::-1]
        raise at(lacks, None, f"lacks document {id!r}, which {has} has")
    return [(sample, by_response[id]) for id, sample in by_key.items()]


def score(
    keys: Sequence[Sample],
    responses: Sequence[Sample],
    places: tuple[object, object],
    setting: Setting,
    parser: Resolver | None = None,
) -> dict[str, Any]:
    """The metrics over all documents, which must be the same on both sides.

    With a `parser`, mentions match by their heads.
    """
    require_labels(keys, places[0])
    counts = []
    for sample, given in _paired(keys, responses, places):
        key, last, document = setting.key(sample), setting.last(sample), sample.document
        if sample.question:
            raise at(places[0], None, "labels only some links; use `sieve evaluate` on it")
        if parser and not sample.has_text:
            raise at(places[0], None, "has no text in which to find heads")
        try:
            response, links, heads = _response(sample, sorted(metrics.owners(key)), given)
        except SieveError as error:
            raise at(places[1], None, f"document {document.id!r}: {error}") from None
        response = [[span for span in spans if not last or span <= last] for spans in response]
        key, response = (metrics.distinct(c, setting.singletons) for c in (key, response))
        moved = {}
        if parser:
            parsed = (
                sample.annotated if document.heads and document.tags else parser.annotate(document)
            )
            ours, theirs = metrics.owners(key), metrics.owners(response)
            moved = alignment.by_head(parsed, parser.head, ours, theirs, sample.heads, heads)
        response = [sorted(moved.get(span, span) for span in cluster) for cluster in response]
        links = links and [
            (moved.get(a, a), moved.get(b, b)) for a, b in links if not last or a <= last
        ]
        counts.append(metrics.count(key, response, links))
    return metrics.scores(sum(counts[1:], counts[0]))


def _response(key: Sample, mentions: list[Span], response: Sample) -> _Response:
    if response.antecedents is not None:
        if len(response.antecedents) != len(mentions):
            raise SieveError(
                f"{len(response.antecedents)} antecedents for {len(mentions)} mentions"
            )
        clusters: list[list[Span]] = []
        for index, antecedent in enumerate(response.antecedents):
            clusters.append([] if antecedent == index else clusters[antecedent])
            clusters[-1].append(mentions[index])
        links = [(mentions[a], mentions[b]) for a, b in enumerate(response.antecedents) if a != b]
        firsts = [n for n, antecedent in enumerate(response.antecedents) if n == antecedent]
        return _Response([clusters[n] for n in firsts], links, {})
    found = response.gold if response.predicted is None else response.predicted
    if found is None:
        raise SieveError(unlabelled(response, "it"))
    if isinstance(result := response.kept, Result):
        for mention in (m for cluster in result.clusters for m in cluster.mentions):
            if key.has_text and key.document.text[mention.start : mention.end] != mention.text:
                raise SieveError(f"the key's text doesn't have {mention.text!r} at {mention.start}")
        return _Response(found, [(a[:2], b[:2]) for a, b in result.links()], {})
    move = alignment.offsets(key.document, response.document)
    heads = {move(span): move(head) for span, head in response.heads.items()}
    return _Response([list(map(move, spans)) for spans in found], None, heads)
