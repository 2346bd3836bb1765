"""JSON objects with `sentences` of words or word pieces, as in neural resolvers and PreCo."""

import json
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, chain, groupby
from typing import Any

from sieve.plugin import Document, Result, Sample, Span
from sieve_formats.joining import join_words, speaker_turns

LABELS = "clusters", "predicted_clusters", "mention_clusters"
_SPECIAL = "[CLS]", "[SEP]", "[PAD]"


@dataclass
class _Record:
    """An object as it was read, and where each word lies among the items of its `sentences`."""

    data: dict[str, Any]
    firsts: list[int]
    lasts: list[int]


def is_list(value: Any, *kinds: type) -> bool:
    """Whether it is a list of the first kind, each of which holds the next kind, and so on."""
    return isinstance(value, list) and all(
        is_list(item, *kinds[1:]) if kinds[0] is list else isinstance(item, kinds[0])
        for item in value
    )


def read(id: str, data: dict[str, Any]) -> Sample:
    """Raises a ValueError for a malformed object."""
    if not is_list(data["sentences"], list, str):
        raise ValueError('"sentences" must be a list of lists of words')
    items = list(chain(*data["sentences"]))
    sentence_of = [n for n, sentence in enumerate(data["sentences"]) for _ in sentence]
    if "subtoken_map" in data:
        words = _from_pieces(items, data["subtoken_map"])
        mapped = data.get("sentence_map")
        sentence_of = mapped if is_list(mapped, int) and len(mapped or ()) == len(items) else []  # type: ignore[assignment]
    elif items[:1] == ["[CLS]"]:
        raise ValueError('"sentences" holds word pieces, but no "subtoken_map" gives their words')
    else:  # PreCo has a blank word between paragraphs.
        words = [(word.strip(), n, n) for n, word in enumerate(items) if not word.isspace()]
    runs = groupby(words, lambda word: sentence_of[word[1]] if sentence_of else 0)
    document = join_words(id, [[word for word, _, _ in run] for _, run in runs])
    if not sentence_of:
        document.sentence_starts = None
    record = _Record(data, [word[1] for word in words], [word[2] for word in words])
    speakers = list(chain(*data["speakers"])) if is_list(data.get("speakers"), list, str) else []
    if len(speakers) == len(items):
        document.turns = speaker_turns(
            document, [(speakers[n].strip(), None) for n in record.firsts]
        )
    gold, predicted, preco = (_clusters(document, record, name, len(items)) for name in LABELS)
    return Sample(document, preco if gold is None else gold, predicted=predicted, kept=record)


def _from_pieces(pieces: list[str], word_of: Any) -> list[tuple[str, int, int]]:
    """Each word of BERT's pieces, with its first piece and its last."""
    if not is_list(word_of, int) or len(word_of) != len(pieces):
        raise ValueError(f'"subtoken_map" must have a number for each of the {len(pieces)} pieces')
    if pieces[:1] == ["<s>"] or any(piece.startswith(("Ġ", "▁", "[unused")) for piece in pieces):
        raise ValueError("only BERT's plain word pieces are read; give whole words instead")
    inner = (n for n, piece in enumerate(pieces) if piece not in _SPECIAL)
    runs = (list(run) for _, run in groupby(inner, word_of.__getitem__))
    return [("".join(pieces[n].removeprefix("##") for n in run), run[0], run[-1]) for run in runs]


def _clusters(document: Document, record: _Record, name: str, size: int) -> list[list[Span]] | None:
    if (clusters := record.data.get(name)) is None:
        return None
    shape = "[sentence, start, end]" if name == "mention_clusters" else "[first, last]"
    fault = ValueError(f'"{name}" must be lists of {shape} within the {size} words')
    starts = list(accumulate(map(len, record.data["sentences"]), initial=0))

    def characters(numbers: list[float]) -> Span:
        if not all(isinstance(n, int | float) and n % 1 == 0 for n in numbers):
            raise ValueError(f'"{name}" must hold whole numbers, not {json.dumps(numbers):.40}')
        mention = list(map(int, numbers))
        if len(mention) != shape.count(",") + 1 or min(mention) < 0:
            raise fault
        first, last = mention[-2:]
        if len(mention) == 3:
            if mention[0] + 1 >= len(starts) or starts[mention[0]] + last > starts[mention[0] + 1]:
                raise fault
            first, last = starts[mention[0]] + first, starts[mention[0]] + last - 1
        start, end = bisect_left(record.lasts, first), bisect_right(record.firsts, last)
        if not (first <= last < size and start < end):
            raise fault
        return document.character_span((start, end))

    if not is_list(clusters, list, list, object):
        raise fault
    return [list(map(characters, cluster)) for cluster in clusters]


def write(sample: Sample, result: Result) -> str:
    """An object that was read keeps its items. Another resolver's predictions are replaced too."""
    document, record = sample.annotated, sample.kept
    if not isinstance(record, _Record):
        words = [document.text[start:end] for start, end in document.tokens]
        made = {"doc_key": sample.id, "sentences": [words[a:b] for a, b in document.sentences]}
        record = _Record(made, list(range(len(words))), list(range(len(words))))
    clusters = [
        [[record.firsts[a], record.lasts[b - 1]] for a, b in document.token_spans(spans)]
        for spans in result.spans()
    ]
    names = ["clusters", *{"predicted_clusters"}.intersection(record.data)]
    return json.dumps(record.data | dict.fromkeys(names, clusters)) + "\n"
