"""JSON Lines: texts and turns, the `sentences`/`clusters` of neural resolvers, and results."""

import json
from collections.abc import Iterator
from itertools import chain
from typing import Any

from sieve.plugin import Document, Format, Result, Sample, SieveError, Source, Turn, at
from sieve_formats.joining import join_words, speaker_turns


def read(source: Source) -> Iterator[Sample | SieveError]:
    """A document a line. A bad line is reported, and the rest go on."""
    for number, line in source.lines():
        if not line.strip():
            continue
        if number == 1 and line.strip() in ("{", "["):
            raise at(source, number, "indented JSON; JSON Lines has one whole object a line")
        record: Any = None
        try:
            record = json.loads(line)
            yield _sample(record, line, f"{source.name.stem}:{number}")
        except json.JSONDecodeError as error:
            yield at(source, number, f"not valid JSON: {error.msg} at column {error.colno}")
        except RecursionError:
            yield at(source, number, "JSON that is nested too deeply")
        except (ValueError, SieveError) as error:
            id = record.get("id") if isinstance(record, dict) else None
            yield at(source, number, f"document {id!r}: {error}" if id is not None else str(error))


def _sample(record: Any, line: str, place: str) -> Sample:
    if not isinstance(record, dict):
        raise ValueError('expected an object such as {"id": "a", "text": "..."}')
    id = record.get("id", record.get("doc_key"))
    id = place if id is None else id if isinstance(id, str) else json.dumps(id)
    if isinstance(record.get("text"), str) and "clusters" not in record:
        return Sample(Document(id, record["text"]))
    if "sentences" in record:
        return _tokenized(id, record)
    if "turns" in record:
        return Sample(_dialogue(id, record["turns"]))
    if "version" in record and "clusters" in record:
        result = Result.from_json(line)
        return Sample(Document(id, ""), result.spans(), kept=result)
    if isinstance(record.get("text"), str):
        return Sample(Document(id, record["text"]))
    fields = ", ".join(record) or "none"
    raise ValueError(
        '"text" is not a string' if "text" in record else f'no "text" field (it has {fields})'
    )


def _is_list(value: Any, *kinds: type) -> bool:
    """Whether it is a list of the first kind, each of which holds the next kind, and so on."""
    return isinstance(value, list) and all(
        _is_list(item, *kinds[1:]) if kinds[0] is list else isinstance(item, kinds[0])
        for item in value
    )


def _dialogue(id: str, turns: Any) -> Document:
    """The turns' texts, with a blank line between them."""
    if not _is_list(turns, dict) or not all(
        _is_list([t.get("speaker"), t.get("text")], str) for t in turns
    ):
        raise ValueError('"turns" must be a list of {"speaker": "...", "text": "..."}')
    found, start = [], 0
    for turn in turns:
        addressee = turn.get("addressee") and str(turn["addressee"])
        found.append(Turn(start, start + len(turn["text"]), turn["speaker"], addressee))
        start = found[-1].end + 2
    return Document(id, "\n\n".join(turn["text"] for turn in turns), turns=found)


def _tokenized(id: str, record: dict[str, Any]) -> Sample:
    if not _is_list(record["sentences"], list, str):
        raise ValueError('"sentences" must be a list of lists of words')
    document = join_words(id, record["sentences"])
    size, clusters = len(document.tokens or ()), record.get("clusters", [])
    speakers = record.get("speakers")
    if _is_list(speakers, list, str) and sum(map(len, speakers or ())) == size:
        document.turns = speaker_turns(document, [(name, None) for name in chain(*speakers or ())])
    if not _is_list(clusters, list, list, int) or not all(
        len(span) == 2 and 0 <= span[0] <= span[1] < size for span in chain(*clusters)
    ):
        raise ValueError(f'"clusters" must be lists of [first, last] within the {size} words')
    gold = [[document.character_span((a, b + 1)) for a, b in cluster] for cluster in clusters]
    return Sample(document, gold if "clusters" in record else None, kept=record)


def _write_tokenized(sample: Sample, result: Result) -> str:
    document = sample.document
    words = [document.text[start:end] for start, end in document.tokens or ()]
    made = {"doc_key": document.id, "sentences": [words[a:b] for a, b in document.sentences]}
    record = sample.kept if isinstance(sample.kept, dict) else made
    clusters = [[[a, b - 1] for a, b in document.token_spans(spans)] for spans in result.spans()]
    return json.dumps(record | {"clusters": clusters}) + "\n"


FORMATS = [
    Format(
        "jsonl",
        'A line for each document: `{"id", "text"}` or `{"id", "turns"}`.',
        ("*.jsonl", "*.ndjson"),
        read,
    ),
    Format(
        "jsonlines",
        "`doc_key`, `sentences` and `clusters`, as neural resolvers use them.",
        ("*.jsonlines",),
        read,
        _write_tokenized,
        annotated=True,
    ),
    Format(
        "json",
        "Sieve's results.",
        ("*.json",),
        read=read,
        write=lambda _, result: result.to_json() + "\n",
        recognize=lambda line: line.startswith(('{"', "{ ")),
    ),
]
