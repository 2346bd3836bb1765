"""Change a YAML text so that it holds other data, and leave all else in it as it is.

A round trip through ruamel.yaml would re-indent and re-wrap the file. So its parser only says where
each value stands, and what differs is cut out or put in at those places.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from functools import cached_property
from typing import Any, NamedTuple

from ruamel.yaml import YAML, events

from sieve.data.prose import Change, applied
from sieve.ruleset.source import scalar
from sieve.ruleset.writing import WIDTH, Writer

_NEWLINE = re.compile(r"\r\n?|\n")
_COMMENT = re.compile(r"(?<![^\s\[\]{},\0])#[^\r\n]*")
_COMMA = re.compile(r"\s*(,) *")
_SPACES = str.maketrans("\t\u00a0", "  ")
_MERGE = "<<"


@dataclass(eq=False)
class _Node:
    start: int
    end: int
    holds: type | None = None
    """`list` or `dict`; None for a scalar or an alias."""
    flow: bool = True
    children: list["_Node"] = field(default_factory=list)
    """A mapping's keys and values alternate."""
    text: str = ""
    plain: bool = False
    alias: "_Node | None" = None

    @cached_property
    def pairs(self) -> dict[str, tuple["_Node", "_Node"]]:
        both = zip(self.children[::2], self.children[1::2], strict=True)
        return {key.text: (key, value) for key, value in both}

    @cached_property
    def merged(self) -> dict[str, Any]:
        """What a mapping has through its merge key."""
        given = self.pairs[_MERGE][1].value if _MERGE in self.pairs else []
        mappings = given if isinstance(given, list) else [given]
        return {key: value for each in reversed(mappings) for key, value in each.items()}

    @cached_property
    def value(self) -> Any:
        if self.alias:
            return self.alias.value
        if self.holds is list:
            return [child.value for child in self.children]
        if self.holds is dict:
            return self.merged | {k: v.value for k, (_, v) in self.pairs.items() if k != _MERGE}
        return scalar(self.text) if self.plain else self.text

    def walk(self) -> Iterator["_Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


def _parse(text: str) -> _Node | None:
    stack = [_Node(0, 0)]
    anchors: dict[str, _Node] = {}
    for event in YAML(typ="safe", pure=True).parse(text.translate(_SPACES)):
        node = _Node(event.start_mark.index, event.end_mark.index)
        if isinstance(event, events.CollectionEndEvent):
            done = stack.pop()
            done.end = node.end if done.flow else done.children[-1].end
        elif isinstance(event, events.NodeEvent):
            stack[-1].children.append(node)
            if isinstance(event, events.AliasEvent):
                node.alias = anchors[event.anchor]
                continue
            anchors[event.anchor] = node
            if isinstance(event, events.ScalarEvent):
                node.text, node.plain = event.value, not event.style
                node.end = node.start + len(text[node.start : node.end].rstrip())
                if node.start == node.end and stack[-1].holds is dict and not stack[-1].flow:
                    node.start = node.end = text.index(":", stack[-1].children[-2].end) + 1
            elif isinstance(event, events.CollectionStartEvent):
                node.holds = list if isinstance(event, events.SequenceStartEvent) else dict
                node.flow = bool(event.flow_style)
                stack.append(node)
    return next(iter(stack[0].children), None)


def _key(value: Any) -> str:
    """Unlike `==`, it tells 1 from true."""
    return json.dumps(value, sort_keys=True)


def _leaves(value: Any) -> set[Any]:
    """Those of a list, or of a mapping's first key, which says what the mapping is about."""
    if isinstance(value, dict):
        return _leaves(next(iter(value.values()), []))
    return set().union(*map(_leaves, value)) if isinstance(value, list) else {value}


def _aligned(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each old item that stays, changed or not, its index among the new ones."""
    kept: dict[int, int] = {}
    matcher = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)), autojunk=False)
    for how, start, end, first, last in matcher.get_opcodes():
        for index in range(start, end):
            alike = (
                n
                for n in range(first, last)
                if how == "equal" or _leaves(old[index]) & _leaves(new[n])
            )
            if (found := next(alike, None)) is not None:
                kept[index], first = found, found + 1
    return kept


class _Entry(NamedTuple):
    """A key with its value, or an item with its dash."""

    start: int
    node: _Node


class _Splicer:
    def __init__(self, text: str, root: _Node, writer: Writer, newline: str) -> None:
        self.text, self.root, self.writer, self.newline = text, root, writer, newline
        leaves = (node for node in root.walk() if not node.holds)
        masked = applied(text, (Change(n.start, n.end, "\0" * (n.end - n.start)) for n in leaves))
        self.comments = list(_COMMENT.finditer(masked))
        self.marks = _COMMENT.sub(lambda comment: " " * len(comment[0]), masked)
        """The text with its comments blank and its scalars masked, which leaves its syntax."""
        self.changes: list[Change] = []
        self.altered: set[_Node] = set()
        """An alias of one of these must be spelt out, so that it keeps its value."""

    def change(self, node: _Node, new: Any) -> None:
        same = _key(node.value) == _key(new)
        if not same:
            self.altered.add(node)
        if same and node.alias not in self.altered:
            for child in node.children:
                self.change(child, child.value)
        elif node.holds is list and isinstance(new, list) and node.children:
            self._change_list(node, new)
        elif node.holds is dict and isinstance(new, dict) and node.merged.keys() <= new.keys():
            self._change_mapping(node, new)
        else:
            self._replace(node, new)

    def _change_list(self, node: _Node, new: list[Any]) -> None:
        kept = _aligned(node.value, new)
        entries = [
            _Entry(child.start if node.flow else self.marks.rindex("-", 0, child.start), child)
            for child in node.children
        ]
        old_of = {place: index for index, place in kept.items()}
        added: dict[int, list[Any]] = {}
        last = -1
        for place, item in enumerate(new):
            last = old_of.get(place, last)
            if place not in old_of:
                added.setdefault(last, []).append(item)
        self._change_entries(node, entries, {i: new[place] for i, place in kept.items()}, added)

    def _change_mapping(self, node: _Node, new: dict[str, Any]) -> None:
        if not node.children or (node.flow and self.marks[node.end - 1] != "}"):
            self._replace(node, new)
            return
        entries = [_Entry(key.start, value) for key, value in node.pairs.values()]
        kept = {
            index: value.value if key == _MERGE else new[key]
            for index, (key, (_, value)) in enumerate(node.pairs.items())
            if key in new or key == _MERGE
        }
        further = {
            key: value
            for key, value in new.items()
            if key not in node.pairs and (key not in node.merged or node.merged[key] != value)
        }
        added = {max(kept, default=-1): further} if further else {}
        self._change_entries(node, entries, kept, added)

    def _change_entries(
        self, node: _Node, entries: list[_Entry], kept: dict[int, Any], added: dict[int, Any]
    ) -> None:
        """`added` holds what follows each entry that is kept; under -1, what comes first."""
        for index, entry in enumerate(entries):
            if index in kept:
                self.change(entry.node, kept[index])
            else:
                self.altered.update(entry.node.walk())
        if node.flow:
            self._in_flow(entries, kept, added)
        else:
            self._in_block(node, entries, kept, added)

    def _in_block(
        self, node: _Node, entries: list[_Entry], kept: dict[int, Any], added: dict[int, Any]
    ) -> None:
        column = self._column(entries[0].start)
        for index, (start, child) in enumerate(entries):
            if index not in kept:
                self._cut(start, child.end)
        if not kept and not added:
            indent = " " * (column + 2) * (node is not self.root)
            empty = indent + ("[]" if node.holds is list else "{}")
            self._insert_lines(self._next_line(node.end), [empty])
        for index, values in added.items():
            keys = () if node is self.root else ("",)
            lines = list(self.writer.block(values, column, keys))
            if index < 0 and 0 in kept:
                text = self.newline.join([*lines, " " * column])[column:]
                self._insert(entries[0].start, text)
            else:
                self._insert_lines(self._past(entries[max(index, 0)].node.end, column), lines)

    def _in_flow(self, entries: list[_Entry], kept: dict[int, Any], added: dict[int, Any]) -> None:
        commas = [_COMMA.match(self.marks, entry.node.end) for entry in entries]
        front = ""
        for index, values in added.items():
            line = self.writer.inline
            each = [{k: v} for k, v in values.items()] if isinstance(values, dict) else None
            items = [line(pair)[1:-1] for pair in each] if each else list(map(line, values))
            if index < 0:
                front = ", ".join(items) + ", " * bool(kept)
            else:
                self._follow(entries[index], commas[index], items, self._column(entries[0].start))
        for index, ((start, child), comma) in enumerate(zip(entries, commas, strict=True)):
            if index not in kept:
                self._cut(start, self._end_of(comma) if comma else child.end, front)
            elif front:
                self._insert(start, front)
            front = ""
        last = max(kept, default=-1)
        if kept and not commas[-1] and (comma := commas[last]):
            followed = last in added and self._ends_line(comma.end(1))
            if not followed:
                self.changes.append(Change(comma.start(1), self._end_of(comma), ""))

    def _end_of(self, comma: re.Match[str]) -> int:
        """Past the spaces after a comma, unless only a comment follows on its line."""
        return comma.end(1) if self._ends_line(comma.end(1)) else comma.end()

    def _follow(
        self, entry: _Entry, comma: re.Match[str] | None, items: list[str], column: int
    ) -> None:
        end = entry.node.end
        after = comma.end(1) if comma else end
        if self._ends_line(after):
            self._insert(end, "" if comma else ",")
            lines = [f"{' ' * column}{item}," for item in items]
            self._insert_lines(self._next_line(after), lines)
        else:
            fits = self._column(end) + len(", ".join(items)) < WIDTH - 4
            gap = ", " if fits else f",{self.newline}{' ' * column}"
            self._insert(end, "".join(gap + item for item in items))

    def _replace(self, node: _Node, new: Any) -> None:
        self.altered.update(node.walk())
        before = len(self.marks[: node.start].rstrip())
        of_key = self.marks[before - 1 : before] == ":"
        is_section = of_key and not self.root.flow and node in self.root.children
        if new and isinstance(new, list | dict) and (is_section or node is self.root):
            column = self._column(self.root.children[0].start) + 2 if is_section else 0
            self._cut(before if is_section else node.start, node.end)
            lines = self.writer.block(new, column, ("",) * is_section)
            self._insert_lines(self._next_line(node.end), list(lines))
        elif of_key and (not node.flow or node.start == node.end):
            self._cut(before, node.end, f" {self.writer.inline(new)}")
        else:
            self._cut(node.start, node.end, self.writer.inline(new))

    def _cut(self, start: int, end: int, new: str = "") -> None:
        """Lines that would be left empty go too. Comments stay."""
        indent = " " * self._column(start)
        first = start - len(indent)
        whole = not new and not self.text[first:start].strip() and self._ends_line(end)
        end = self._next_line(end) if whole else end
        kept = [indent + found[0] for found in self.comments if start <= found.start() < end]
        if whole:
            self.changes.append(Change(first, end, "".join(c + self.newline for c in kept)))
        else:
            rest = [*kept, "" if self._ends_line(end) else indent] if kept else []
            self.changes.append(Change(start, end, self.newline.join([new, *rest])))

    def _insert(self, place: int, text: str) -> None:
        self.changes.append(Change(place, place, text))

    def _insert_lines(self, place: int, lines: list[str]) -> None:
        self._insert(place, "".join(line + self.newline for line in lines))

    def _column(self, place: int) -> int:
        return place - 1 - max(self.text.rfind(end, 0, place) for end in "\r\n")

    def _next_line(self, place: int) -> int:
        found = _NEWLINE.search(self.text, place)
        return found.end() if found else len(self.text)

    def _ends_line(self, place: int) -> bool:
        return not self.marks[place : self._next_line(place)].strip()

    def _past(self, place: int, column: int) -> int:
        """The next line, or the one after the comments that are indented under this one."""
        place = self._next_line(place)
        deeper = re.compile(rf" {{{column + 1},}}#")
        while deeper.match(self.text, place):
            place = self._next_line(place)
        return place


def spliced(text: str, data: Any, codec: str = "utf-8") -> str:
    """The valid YAML `text`, changed as little as it takes to hold `data`."""
    found = _NEWLINE.search(text)
    newline, writer = found[0] if found else "\n", Writer(codec)
    text += newline * (text[-1:] not in "\r\n")
    root = _parse(text)
    if root is None or root.start == root.end:
        return text + "".join(line + newline for line in writer.block(data))
    splicer = _Splicer(text, root, writer, newline)
    splicer.change(root, data)
    return applied(text, sorted(splicer.changes, key=lambda change: change[:2]))
