"""A JSON object as a document: one field's text, or the messages of a chat."""

import json
import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sieve.plugin import Change, Document, Fields, Sample, SieveError, Span, Turn, applied, matching

Path = tuple[str | int, ...]
T = TypeVar("T")
DECODER = json.JSONDecoder()
_GAP = re.compile(r"[\s,:]*")
_TOOLS = "tool", "function", "ipython"
"""Roles whose messages are a program's output."""
_ROLES = *_TOOLS, "user", "assistant", "system", "developer", "human", "ai", "model", "bot"
_NAMING = frozenset(
    """name role speaker addressee author sender recipient user content text arguments input
    reasoning reasoning_content thinking refusal""".split()
)
"""The fields of a message or a turn that may hold a name."""
_LINE_BREAK = re.compile(r"[\r\n]\s*")


class _Places:
    """Finds where in a valid JSON text a value is written."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._members: dict[int, dict[str | int, Span]] = {}

    def find(self, path: Path) -> Span:
        span = len(self.text) - len(self.text.lstrip()), len(self.text.rstrip())
        for step in path:
            if span[0] not in self._members:
                self._members[span[0]] = dict(self.members(span[0]))
            span = self._members[span[0]][step]
        return span

    def _values(self, at: int) -> Iterator[tuple[Any, Span]]:
        while self.text[at := _GAP.match(self.text, at).end()] not in "]}":  # type: ignore[union-attr]
            value, end = DECODER.raw_decode(self.text, at)
            yield value, (at, end)
            at = end

    def members(self, start: int) -> Iterator[tuple[str | int, Span]]:
        values = self._values(start + 1)
        for number, (value, span) in enumerate(values):
            yield (number, span) if self.text[start] == "[" else (value, next(values)[1])


class JsonRow(NamedTuple):
    """A JSON value as it is written, with the strings in it that make up the document."""

    raw: str
    strings: list[tuple[int, Path]]
    """Where each starts in the document's text, and the way to it."""
    before: str = ""
    """What the file has between the last value and this one."""
    asides: Sequence[tuple[Path, str]] = ()

    def written(self, changes: Sequence[Change]) -> str:
        return self.before + self._changed(changes)

    def fields(self, changes: Sequence[Change]) -> dict[str, str]:
        raw = _LINE_BREAK.sub("", self._changed(changes).strip())
        if raw[0] != "{":
            return {"messages" if raw[0] == "[" else "text": raw}
        return {str(name): raw[start:end] for name, (start, end) in _Places(raw).members(0)}

    def hiding(self, asides: Mapping[str, str]) -> "JsonRow":
        new = {path: asides[old] for path, old in self.asides if asides.get(old, old) != old}
        return self._replace(raw=_with_strings(self.raw, new, lambda _, text: text))

    def _changed(self, changes: Sequence[Change]) -> str:
        if changes and not self.strings:
            raise SieveError("it has words and no text to give back; use --format json")
        own: dict[int, list[Change]] = defaultdict(list)
        for change in changes:
            index = bisect_right(self.strings, change.start, key=lambda string: string[0]) - 1
            own[index].append(change)
            while change.end > change.start and index + 1 < len(self.strings):
                index += 1  # A document that is blanked loses all its strings.
                if self.strings[index][0] >= change.end:
                    break
                own[index].append(Change(self.strings[index][0], change.end, ""))
        found = {self.strings[n][1]: (made, self.strings[n][0]) for n, made in own.items()}
        return _with_strings(self.raw, found, lambda old, how: applied(old, *how))


def _with_strings(raw: str, wanted: Mapping[Path, T], new: Callable[[str, T], str]) -> str:
    """A JSON text in which the string at each path is made anew from the old one."""
    places, made = _Places(raw), []
    for path, how in wanted.items():
        start, end = places.find(path)
        old = raw[start:end]
        made.append(Change(start, end, _literal(new(json.loads(old), how), old)))
    return applied(raw, sorted(made))


def _literal(text: str, like: str) -> str:
    """A character is escaped unless the old string had it as it is, so any encoding holds it."""
    had = set() if like.isascii() else set(like)
    return re.sub(
        r"[^\0-\x7f]",
        lambda found: found[0] if found[0] in had else json.dumps(found[0])[1:-1],
        json.dumps(text, ensure_ascii=False),
    )


def _follow(record: Any, dotted: str | None) -> tuple[Path, Any] | None:
    """The way to a field such as `post.body`, and its value."""
    if not dotted or not isinstance(record, dict):
        return None
    if (name := matching(dotted, record)) is not None:
        return (name,), record[name]
    first, _, rest = dotted.partition(".")
    name = matching(first, record)
    found = _follow(record[name], rest) if name is not None else None
    return ((name, *found[0]), found[1]) if name is not None and found else None


def id_of(record: Any, fields: Fields) -> Any:
    """The record's id, or None."""
    if not isinstance(record, dict):
        return None
    if found := _follow(record, fields.id or "id"):
        return found[1]
    fields.id_among(list(record))
    return record.get("doc_key")


def is_message(value: Any) -> bool:
    return isinstance(value, dict) and isinstance(value.get("role"), str)


def text(id: str, record: Any, raw: str, fields: Fields) -> Sample:
    """The document in the text's field, or in `messages`."""
    found = _follow(record, fields.text or "text") if isinstance(record, dict) else ((), record)
    if not fields.text and not (found and isinstance(found[1], str)):
        found = _follow(record, "messages") or found
    if not found:
        fields.text_among(list(record))
    assert found is not None
    path, value = found
    if isinstance(value, list) and all(map(is_message, value)):
        return dialogue(id, raw, list(_messages(path, value)), (path, value), chat=True)
    if value is not None and not isinstance(value, str):
        name = ".".join(map(str, path)) or "text"
        wanted = 'a list of {"role", "content"}' if name == "messages" else "a string"
        raise ValueError(f'"{name}" is not {wanted}')
    return Sample(Document(id, value or ""), row=JsonRow(raw, [(0, path)]))


class Said(NamedTuple):
    path: Path
    text: str
    speaker: str
    addressee: str | None = None


def _messages(path: Path, messages: list[dict[str, Any]]) -> Iterator[Said]:
    for number, message in enumerate(messages):
        content, speaker = message.get("content"), str(message.get("name") or message["role"])
        if message["role"].lower() in _TOOLS:
            continue
        if isinstance(content, str):
            yield Said((*path, number, "content"), content, speaker)
        elif isinstance(content, list):
            for index, part in enumerate(content):
                if isinstance(part, str):
                    yield Said((*path, number, "content", index), part, speaker)
                elif isinstance(part, dict) and isinstance(part.get("text"), str):
                    yield Said((*path, number, "content", index, "text"), part["text"], speaker)
        elif content is not None or not message.keys() & {"content", "tool_calls", "function_call"}:
            raise ValueError(f'message {number + 1} needs a "content": a string or a list of parts')


def _naming(path: Path, value: Any, named: bool = False) -> Iterator[tuple[Path, str]]:
    """The strings within messages that may hold a name. A tool's own name is none."""
    if isinstance(value, str) and named and value.strip() and value.lower() not in _ROLES:
        yield path, value
    elif isinstance(value, list):
        for number, item in enumerate(value):
            yield from _naming((*path, number), item, named)
    elif isinstance(value, dict):
        tool = value.get("role") in _TOOLS or value.keys() & {"arguments", "input"}
        free = "arguments" in path or "input" in path
        for key, item in value.items():
            wanted = key.lower() in _NAMING and not (tool and key == "name")
            yield from _naming((*path, key), item, free or wanted)


def dialogue(
    id: str, raw: str, said: list[Said], within: tuple[Path, Any], chat: bool = False
) -> Sample:
    """The turns' texts, with a blank line between them. They lie `within` a list at a path."""
    turns, start = [], 0
    for each in said:
        turns.append(Turn(start, start + len(each.text), each.speaker, each.addressee))
        start = turns[-1].end + 2
    markup = "markdown" if chat else None
    document = Document(id, "\n\n".join(each.text for each in said), turns=turns, markup=markup)
    strings = [(turn.start, each.path) for turn, each in zip(turns, said, strict=True)]
    read = {each.path for each in said}
    asides = [(path, text) for path, text in _naming(*within) if path not in read]
    row = JsonRow(raw, strings, asides=asides)
    return Sample(document, row=row, whole=chat, asides=[text for _, text in asides])
