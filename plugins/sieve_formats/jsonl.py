"""JSON and JSON Lines: texts, chats, the `sentences`/`clusters` of neural resolvers, results."""

import json
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from typing import Any

from sieve.plugin import (
    Document,
    Fields,
    Format,
    Item,
    Result,
    Sample,
    SieveError,
    Source,
    Verbatim,
    at,
)
from sieve_formats import arrays, records, tokenized
from sieve_formats.records import JsonRow, Said
from sieve_formats.tokenized import is_list


def read_lines(source: Source) -> Iterator[Item]:
    """A document a line. A bad line is reported, and the rest go on."""
    first, stem = True, source.name.stem
    for number, line, encoding in source.written_lines(separate=True):
        if not line.strip():
            yield Verbatim(line, encoding)
            continue
        if first and line.strip() in ("{", "[", "[{"):
            raise at(source, number, "indented JSON, not an object a line; add --input-format json")
        first = False
        try:
            record = json.loads(line.rstrip("\r\n"))
            if not isinstance(record, dict) and not _is_chat(record):
                raise ValueError('expected an object a line, such as {"id": "a", "text": "..."}')
            sample = _identified(record, line, f"{stem}:{number}", source.fields)
        except json.JSONDecodeError as error:
            cause = f"not valid JSON: {error.msg} at column {error.colno}"
        except RecursionError:
            cause = "JSON that is nested too deeply"
        except (ValueError, SieveError) as error:
            cause = str(error)
        else:
            sample.encoding = encoding
            yield sample
            continue
        yield at(source, number, cause)
        yield Verbatim(line, encoding, blank="")


def _is_chat(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(map(records.is_message, value))


def _is_lines(source: Source) -> bool:
    """Whether the first line is a whole object. Of a long line, only the start is seen."""
    line = source.first_line() if source.can_peek else ""
    return not line or (line.startswith("{") and (line.endswith("}") or len(line) > 1000))


def _read_values(source: Source) -> Iterator[Item]:
    """A document for each value; but an array of messages is one chat."""
    buffer, stem = source.buffer(cut=b"}"), source.name.stem
    values = arrays.values(buffer)
    for number, found in enumerate(values, 1):
        if isinstance(found, str):
            yield Verbatim(found, buffer.encoding)
            return
        before, raw, record, line = found
        id = f"{stem}:{number}"
        if number == 1 and "[" in before and _starts_chat(record, source.fields):
            rest = (each if isinstance(each, str) else each.before + each.raw for each in values)
            before, raw, id = "", before + raw + "".join(rest), stem
            record = json.loads(raw)
        try:
            sample = _identified(record, raw, id, source.fields)
        except (ValueError, SieveError) as error:
            yield at(source, line, f"item {number}: {error}")
            yield Verbatim(before + raw, buffer.encoding, blank=before + "null")
            continue
        assert isinstance(sample.row, JsonRow)
        yield replace(sample, row=sample.row._replace(before=before), encoding=buffer.encoding)


def _starts_chat(record: Any, fields: Fields) -> bool:
    return not fields.text and records.is_message(record) and "content" in record


def read_json(source: Source) -> Iterator[Item]:
    with source.blamed():
        yield from read_lines(source) if _is_lines(source) else _read_values(source)


def _identified(record: Any, raw: str, place: str, fields: Fields) -> Sample:
    id = records.id_of(record, fields)
    name = place if id is None else id if isinstance(id, str) else json.dumps(id)
    try:
        sample = _sample(record, raw, name, fields)
    except (ValueError, SieveError) as error:
        raise SieveError(str(error) if id is None else f"document {id!r}: {error}") from None
    sample.given_id = None if isinstance(id, str) else id
    sample.row = sample.row or JsonRow(raw, [])
    return sample


def _sample(record: Any, raw: str, id: str, fields: Fields) -> Sample:
    if fields.text or not isinstance(record, dict):
        return records.text(id, record, raw, fields)
    has_text = isinstance(record.get("text"), str)
    if has_text and not record.keys() & tokenized.LABELS:
        return records.text(id, record, raw, fields)
    if "sentences" in record:
        return tokenized.read(id, record)
    if "turns" in record:
        return records.dialogue(id, raw, _turns(record["turns"]), (("turns",), record["turns"]))
    if "version" in record and "clusters" in record and not has_text:
        result = Result.from_json(raw)
        return Sample(Document(id, ""), result.spans(), kept=result, has_text=False)
    sample = records.text(id, record, raw, fields)
    return _with_offsets(sample, record) if has_text else sample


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


def _turns(turns: Any) -> list[Said]:
    if not is_list(turns, dict) or not all(
        is_list([t.get("speaker"), t.get("text")], str) for t in turns
    ):
        raise ValueError('"turns" must be a list of {"speaker": "...", "text": "..."}')
    return [
        Said(
            ("turns", number, "text"),
            turn["text"],
            turn["speaker"].strip(),
            turn.get("addressee") and str(turn["addressee"]).strip(),
        )
        for number, turn in enumerate(turns)
    ]


FORMATS = [
    Format(
        "jsonl",
        "A line for each document: an object with `text`, `turns` or `messages`.",
        ("*.jsonl", "*.ndjson"),
        read_lines,
        rewritable=True,
        is_lines=lambda source: True,
    ),
    Format(
        "jsonlines",
        "`doc_key`, `sentences` and `clusters`, as neural resolvers use them.",
        ("*.jsonlines",),
        read_lines,
        tokenized.write,
        annotated=True,
        reasons=False,
    ),
    Format(
        "json",
        "An array of such objects, one of them, or Sieve's results.",
        ("*.json",),
        read=read_json,
        write=lambda sample, result: replace(result, id=sample.id).to_json() + "\n",
        recognize=lambda line: line.startswith(('{"', "{ ", "[{")) or line in ("[", "{"),
        rewritable=True,
        is_lines=_is_lines,
    ),
]
