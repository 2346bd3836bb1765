"""A finished run's quotations, as a result lists them."""

from collections.abc import Mapping

from sieve.data.clusters import Cluster
from sieve.data.speech import Quotation, Utterance
from sieve.engine.state import Said, State


def voices(state: State) -> set[Cluster]:
    """The clusters that speak or are spoken to."""
    return {m.cluster for said in state.said.values() for m in (said.speaker, said.addressee) if m}


def quotations(state: State, numbers: Mapping[Cluster, int]) -> list[Quotation]:
    """Each piece of each utterance, in text order; `numbers` are the clusters' places."""
    document = state.mentions.document
    utterances = state.outline.utterances if state.outline else []
    pieces = [(piece, utterance) for utterance in utterances for piece in utterance.pieces]
    found: list[Quotation] = []
    latest: dict[Utterance | None, int] = {}
    for piece, utterance in sorted(pieces, key=lambda item: (item[0][0], -item[0][1])):
        said = state.said.get(utterance) or Said()
        speaker, addressee = (
            numbers[m.cluster] if m else None for m in (said.speaker, said.addressee)
        )
        start, end = document.character_span(piece)
        found.append(
            Quotation(
                start,
                end,
                document.text[start:end],
                speaker,
                None if addressee == speaker else addressee,
                said.rule,
                said.confidence,
                utterance in latest,
                latest.get(utterance.within),
            )
        )
        latest[utterance] = len(found) - 1
    return found
