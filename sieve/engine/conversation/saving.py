"""A conversation as versioned JSON. Notes, entities and passages refer to each other by number."""

import json
import os
import re
from base64 import b64decode, b64encode
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from sieve.data.document import Annotated, Document
from sieve.data.errors import SieveError, at
from sieve.engine.conversation.memory import Memory
from sieve.engine.conversation.passages import Note, Passage, Referent
from sieve.engine.rewriting import Options
from sieve.io import limits
from sieve.io.files import reported

if TYPE_CHECKING:
    from sieve.resolver import Resolver

FORMAT, VERSION = "sieve-conversation", 1
Saved = str | bytes | dict[str, Any] | os.PathLike[str]
_COLUMNS = "sentence_starts", "tags", "heads", "deps", "trees"
_NO_FRACTION = re.compile(r"\.0(?=[,\]}])")
_FAULTS = ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError


class Settings(NamedTuple):
    """What was asked of `Resolver.conversation`."""

    id: str
    markup: str | None
    rewriting: dict[str, Any]


def _maker(resolver: "Resolver") -> dict[str, str]:
    """What must be the same for a conversation to go on."""
    return {
        "ruleset": Path(resolver.ruleset.name).stem,
        "annotator": str(resolver.annotator.origin),
    }


def _checksum(body: Any) -> str:
    """Of the values, so that a store may indent the JSON, order its keys or write 1.0 as 1."""
    text = _NO_FRACTION.sub("", json.dumps(body, sort_keys=True))
    return sha256(text.encode()).hexdigest()


def written(resolver: "Resolver", settings: Settings, memory: Memory) -> str:
    """One line of JSON."""
    places = {passage: place for place, passage in enumerate(memory.passages())}
    notes = {note.number: note for passage in places for note in passage.notes}
    body = _maker(resolver) | {
        "weights": resolver.annotator.version(),
        "settings": settings._asdict(),
        "counts": [memory.turns, memory.mentions, memory.entities],
        "present": memory.present,
        "merged": list(memory.merged.items()),
        "entities": [
            [
                r.id,
                r.name,
                r.type,
                r.mentions,
                [[role, places[p]] for role, p in r.witnesses.items()],
            ]
            for r in memory.referents()
        ],
        "mentions": [
            [n.number, n.referent.now.id, n.confidence, n.participant, n.quoted, n.shows]
            for n in notes.values()
        ],
        "passages": list(map(_passage_data, places)),
        "recent": [places[passage] for passage in memory.recent],
        "index": [[key, [places[p] for p in bucket]] for key, bucket in memory.index.items()],
    }
    try:
        head = {"format": FORMAT, "version": VERSION, "checksum": _checksum(body)}
    except TypeError as error:
        raise SieveError(f"the annotator's labels must be arrays or JSON values: {error}") from None
    return json.dumps(head | {"conversation": body}, separators=(",", ":"))


def _passage_data(passage: Passage) -> dict[str, Any]:
    document = passage.document
    return {name: getattr(document, name) for name in ("text", "tokens", "spans", *_COLUMNS)} | {
        "labels": {name: _column_data(column) for name, column in document.labels.items()},
        "speaker": passage.speaker,
        "addressee": passage.addressee,
        "mentions": [note.number for note in passage.notes],
        "subject": passage.subject.number if passage.subject else None,
        "code": passage.code,
    }


def _column_data(column: Any) -> Any:
    if not isinstance(column, np.ndarray):
        return column
    if column.dtype.hasobject:
        return column.tolist()
    data = b64encode(column.tobytes()).decode()
    return {"type": column.dtype.str, "shape": column.shape, "base64": data}


def _column(data: Any) -> Any:
    if isinstance(data, list):
        return data
    return np.frombuffer(b64decode(data["base64"]), np.dtype(data["type"])).reshape(data["shape"])


def read(resolver: "Resolver", saved: Saved) -> tuple[Settings, Memory]:
    """From the JSON, parsed or not, or from its file."""
    if isinstance(saved, str) and ('"' in saved or "\0" in saved or saved.lstrip()[:1] in "{["):
        saved = saved.encode(errors="surrogatepass")
    elif isinstance(saved, str | os.PathLike):
        saved = Path(saved)
    elif not isinstance(saved, bytes | dict):
        raise SieveError(f"expected JSON or a path, but found {type(saved).__name__}")
    place = saved if isinstance(saved, Path) else "the saved conversation"
    if isinstance(saved, Path):
        with reported(saved):
            if saved.stat().st_size > limits.FILE_BYTES:
                raise at(place, None, f"larger than the limit of {limits.FILE_BYTES:,} bytes")
            saved = saved.read_bytes()
    try:
        body = _body(saved if isinstance(saved, dict) else json.loads(saved))
        for what, ours in _maker(resolver).items():
            if body[what] != ours:
                raise SieveError(
                    f"made with the {what} {body[what]!r}, not {ours!r}; load that one"
                )
        settings, memory = Settings(**body["settings"]), _memory(body)
        Options(**settings.rewriting)
    except SieveError as error:
        raise at(place, None, str(error)) from None
    except KeyError as error:
        raise at(place, None, f"damaged: it lacks {error}") from None
    except _FAULTS as error:
        raise at(place, None, f"damaged, or not a conversation ({error})") from None
    if body.get("weights") != resolver.annotator.version():
        for passage in memory.passages():
            _relabel(resolver, passage)
    return settings, memory


def _body(data: Any) -> Any:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SieveError(f"not a conversation: its `format` is not {FORMAT!r}")
    if type(data["version"]) is not int or data["version"] < 1:
        raise SieveError(f"damaged: its `version` is {data['version']!r}")
    if data["version"] != VERSION:
        raise SieveError(f"a conversation of version {data['version']!r}; upgrade Sieve")
    if data["checksum"] != _checksum(data["conversation"]):
        raise SieveError("damaged: its content doesn't fit its checksum")
    return data["conversation"]


def _memory(body: Any) -> Memory:
    referents = {row[0]: Referent(*row[:4]) for row in body["entities"]}
    notes = {row[0]: Note(row[0], referents[row[1]], *row[2:]) for row in body["mentions"]}
    passages = [_passage(data, notes) for data in body["passages"]]
    for id, *_, witnesses in body["entities"]:
        referents[id].witnesses = {role: passages[place] for role, place in witnesses}
    turns, mentions, entities = map(int, body["counts"])
    recent = [passages[place] for place in body["recent"]]
    index = {key: [passages[place] for place in bucket] for key, bucket in body["index"]}
    return Memory(turns, mentions, entities, body["present"], recent, index, dict(body["merged"]))


def _passage(data: Any, notes: dict[int, Note]) -> Passage:
    document = Annotated(
        "",
        data["text"],
        [(start, end) for start, end in data["tokens"]],
        spans=[(start, end) for start, end in data["spans"]],
        labels={name: _column(column) for name, column in data["labels"].items()},
        **{name: data[name] for name in _COLUMNS},
    )
    own = [notes[number] for number in data["mentions"]]
    if any(len(column) != len(own) for column in (document.spans, *document.labels.values())):
        raise ValueError("a passage lacks a mention's labels")
    code = {word: (code, spelling) for word, (code, spelling) in data["code"].items()}
    subject = None if data["subject"] is None else notes[data["subject"]]
    return Passage(data["speaker"], data["addressee"], document, own, code, subject)


def _relabel(resolver: "Resolver", passage: Passage) -> None:
    """Labels of other weights mean nothing to these, so the same mentions get new ones."""
    old = passage.document
    bare = Document("", old.text, old.tokens, old.sentence_starts, spans=old.spans)
    passage.document = replace(old, labels=resolver.annotator(bare, 1).labels)
