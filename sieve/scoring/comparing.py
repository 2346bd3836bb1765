"""Score a response file against a key file."""

from collections.abc import Callable, Sequence
from typing import Any

from sieve.document import Document, Span
from sieve.errors import SieveError, at
from sieve.formats import Sample
from sieve.result import Result
from sieve.scoring import metrics
from sieve.scoring.cases import Setting

Align = Callable[[Document, list[Span], list[Span]], dict[Span, Span]]
Links = list[tuple[Span, Span]] | None


def _by_id(samples: Sequence[Sample], place: object) -> dict[str, Sample]:
    found: dict[str, Sample] = {}
    for sample in samples:
        if found.setdefault(sample.document.id, sample) is not sample:
            raise at(place, None, f"document {sample.document.id!r} stands twice")
    if not found:
        raise at(place, None, "holds no document")
    return found


def score(
    keys: Sequence[Sample],
    responses: Sequence[Sample],
    places: tuple[object, object],
    setting: Setting,
    align: Align | None = None,
) -> dict[str, Any]:
    """The metrics over all documents, which must be the same on both sides."""
    by_key, by_response = _by_id(keys, places[0]), _by_id(responses, places[1])
    for id in sorted(by_key.keys() ^ by_response.keys()):
        has, lacks = places if id in by_key else places[::-1]
        raise at(lacks, None, f"lacks document {id!r}, which {has} has")
    counts = []
    for id, sample in by_key.items():
        key, last = setting.key(sample), setting.last(sample)
        try:
            response, links = _response(sample, sorted(metrics.owners(key)), by_response[id])
        except SieveError as error:
            raise at(places[1], None, f"document {id!r}: {error}") from None
        response = [[span for span in spans if not last or span <= last] for spans in response]
        key, response = (metrics.distinct(c, setting.singletons) for c in (key, response))
        spans = list(metrics.owners(response))
        moved = align(sample.document, list(metrics.owners(key)), spans) if align else {}
        response = [sorted(moved.get(span, span) for span in cluster) for cluster in response]
        links = links and [
            (moved.get(a, a), moved.get(b, b)) for a, b in links if not last or a <= last
        ]
        counts.append(metrics.count(key, response, links))
    return metrics.scores(sum(counts[1:], counts[0]))


def _response(
    key: Sample, mentions: list[Span], response: Sample
) -> tuple[list[list[Span]], Links]:
    """The response's clusters and links, in the key's character offsets."""
    ours, theirs = key.document, response.document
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
        return [
            clusters[n] for n, antecedent in enumerate(response.antecedents) if n == antecedent
        ], links
    if response.gold is None:
        raise SieveError("it has no coreference labels")
    if isinstance(response.kept, Result):
        for mention in (m for cluster in response.kept.clusters for m in cluster.mentions):
            if ours.text and ours.text[mention.start : mention.end] != mention.text:
                raise SieveError(f"the key's text doesn't have {mention.text!r} at {mention.start}")
        return response.gold, [
            ((a.start, a.end), (b.start, b.end)) for a, b in response.kept.links()
        ]
    if len(ours.tokens or ()) != len(theirs.tokens or ()):
        raise SieveError(
            f"{len(theirs.tokens or ())} tokens, but the key has {len(ours.tokens or ())}"
        )
    return [
        [ours.character_span(theirs.token_span(s)) for s in spans] for spans in response.gold
    ], None
