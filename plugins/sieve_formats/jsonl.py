"""JSON Lines: texts and turns, the `sentences`/`clusters` of neural resolvers, and results."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from sieve.plugin import Document, Format, Result, Sample, SieveError, Source, Turn, at
from sieve_formats import tokenized
from sieve_formats.tokenized import is_list


def read(source: Source) -> Iterator[Sample | SieveError]:
    """A document a line. A bad line is reported, and the rest go on."""
    filled = ((number, line) for number, line in source.lines(separate=True) if line.strip())
    for index, (number, line) in enumerate(filled):
        if not index and line.strip() in ("{", "[", "[{"):
            raise at(source, number, "indented JSON; JSON Lines has one whole object a line")
        record: Any = None
        try:
            record = json.loads(line)
            yield _identified(record, line, f"{source.name.stem}:{number}")
        except json.JSONDecodeError as error:
            yield at(source, number, f"not valid JSON: {error.msg} at column {error.colno}")
        except RecursionError:
            yield at(source, number, "JSON that is nested too deeply")
        except (ValueError, SieveError) as error:
            id = record.get("id") if isinstance(record, dict) else None
            yield at(source, number, f"document {id!r}: {error}" if id is not None else str(error))


def _identified(record: Any, line: str, place: str) -> Sample:
    if not isinstance(record, dict):
        raise ValueError('expected an object a line, such as {"id": "a", "text": "..."}')
    id = record.get("id", record.get("doc_key"))
    if id is None or isinstance(id, str):
        return _sample(record, line, place if id is None else id)
    return replace(_sample(record, line, json.dumps(id)), given_id=id)


def _sample(record: dict[str, Any], line: str, id: str) -> Sample:
    has_text = isinstance(record.get("text"), str)
    if has_text and not record.keys() & tokenized.LABELS:
        return Sample(Document(id, record["text"]))
    if "sentences" in record:
        return tokenized.read(id, record)
    if "turns" in record:
        return Sample(_dialogue(id, record["turns"]))
    if "version" in record and "clusters" in record and not has_text:
        result = Result.from_json(line)
        return Sample(Document(id, ""), result.spans(), kept=result, has_text=False)
    if has_text:
        return _with_offsets(Sample(Document(id, record["text"])), record)
    fields = ", ".join(record) or "none"
    raise ValueError(
        '"text" is not a string' if "text" in record else f'no "text" field (it has {fields})'
    )


def _with_offsets(sample: Sample, record: dict[str, Any]) -> Sample:
    """Add clusters of character offsets, as fastcoref has them. Others leave the text readable."""
    found = {}
    for name in "clusters", "predicted_clusters":
        if (clusters := record.get(name)) is None:
            continue
        if not (is_list(clusters, list, list, int) and _fit(sample.document.text, clusters)):
            cause = f'"{name}" beside "text" must hold [start, end] in characters, end excluded'
            return replace(sample, unread_labels=cause)
        found[name] = [[(start, end) for start, end in cluster] for cluster in clusters]
    return replace(sample, gold=found.get("clusters"), predicted=found.get("predicted_clusters"))


def _fit(text: str, clusters: list[list[list[int]]]) -> bool:
    """Whether they lie in the text, and mostly on the edges of words, as word numbers wouldn't."""
    spans = list(chain(*clusters))
    if not all(len(span) == 2 and 0 <= span[0] < span[1] <= len(text) for span in spans):
        return False
    cut = sum(
        any(0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum() for edge in (start, end))
        or text[start].isspace()
        or text[end - 1].isspace()
        for start, end in spans
    )
    return cut * 4 <= len(spans)


def _dialogue(id: str, turns: Any) -> Document:
    """The turns' texts, with a blank line between them."""
    if not is_list(turns, dict) or not all(
        is_list([t.get("speaker"), t.get("text")], str) for t in turns
    ):
        raise ValueError('"turns" must be a list of {"speaker": "...", "text": "..."}')
    found, start = [], 0
    for turn in turns:
        addressee = turn.get("addressee") and str(turn["addressee"]).strip()
        found.append(Turn(start, start + len(turn["text"]), turn["speaker"].strip(), addressee))
        start = found[-1].end + 2
    return Document(id, "\n\n".join(turn["text"] for turn in turns), turns=found)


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
        tokenized.write,
        annotated=True,
    ),
    Format(
        "json",
        "Sieve's results.",
        ("*.json",),
        read=read,
        write=lambda sample, result: replace(result, id=sample.id).to_json() + "\n",
        recognize=lambda line: line.startswith(('{"', "{ ")),
    ),
]
