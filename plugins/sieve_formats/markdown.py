"""Markdown: CommonMark with GitHub's tables, footnotes and formulas, and front matter."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from sieve.plugin import LABEL, ProseBuilder, Syntax
from sieve_formats.webpage import Elements

_FRONT_MATTER = re.compile(
    r"\ufeff?\s*(?:---[ \t]*[\r\n]+(?=#|[^\s:][^:\r\n]*:).*?[\r\n](?:---|\.\.\.)"
    r"|\+\+\+[ \t]*[\r\n].*?[\r\n]\+\+\+)[ \t]*(?![^\r\n])",
    re.DOTALL,
)
"""The parser's own option would find front matter between any two rules."""
_EXTENSIONS = """TABLES FOOTNOTES STRIKETHROUGH TASKLISTS HEADING_ATTRIBUTES MATH GFM
    DEFINITION_LIST WIKILINKS""".split()
_DEFINITION = re.compile(r"\[([^\[\]\n]+)\]:")
_BRACKETED = re.compile(r"\[([^\[\]]*)\]")
_MARKS = re.compile(
    r"[\\`*<|~$]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^(?:>|#(?=#*\s)|[-+](?=\s))|(?<=^\d)[.)](?=\s)"
)
_WRAP = re.compile(r"[ \t>]*")
_EMPHASES = "Emphasis", "Strong", "Strikethrough"
_SKIPPED = "CodeBlock", "Image"
_OWN_TARGETS = "Shortcut", "Collapsed", "Autolink", "Email"
"""Links whose text is also their target."""


def _escape(labels: frozenset[str], text: str, before: str, after: str) -> str:
    """Brackets are left as they are unless they could become a link."""
    text = _MARKS.sub(r"\\\g<0>", text)
    if (
        re.search(r"[\[\]]", _BRACKETED.sub("", text))
        or re.search(r"\][(\[:]|[!\[]\[|\[\^", before + text + after)
        or any(label.casefold() in labels for label in _BRACKETED.findall(text))
    ):
        return re.sub(r"[\[\]]", r"\\\g<0>", text)
    return text


def _code(code: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence} {code} {fence}" if "`" in code else fence + code + fence


def _code_in_cell(code: str) -> str:
    return _code(code.replace("|", r"\|"))


class _Event(NamedTuple):
    kind: str
    value: Any
    start: int
    end: int


def _events(text: str) -> Iterator[_Event]:
    """The parser's events, with its offsets in bytes turned into characters."""
    from pyromark import Options, events_with_range

    options = Options(sum(Options[f"ENABLE_{name}"] for name in _EXTENSIONS))
    front = _FRONT_MATTER.match(text)
    skip = front.end() if front else int(text.startswith("\ufeff"))
    data = re.sub(r"\r(?!\n)", "\n", text[skip:]).encode(errors="replace")
    events = list(events_with_range(data.decode(), options=options))
    edges = sorted({0, *(edge for _, span in events for edge in (span["start"], span["end"]))})
    lengths = (len(data[start:end].decode()) for start, end in pairwise(edges))
    character = dict(zip(edges, accumulate(lengths, initial=skip), strict=True))
    for event, span in events:
        yield _Event(*_named(event), character[span["start"]], character[span["end"]])


def _named(item: Any) -> tuple[str, Any]:
    return (item, None) if isinstance(item, str) else next(iter(item.items()))


class _Reader:
    def __init__(self, text: str, prose: ProseBuilder) -> None:
        self.text, self.prose, self.elements = text, prose, Elements(prose)
        labels = frozenset(label.casefold() for label in _DEFINITION.findall(text))
        self.syntax = Syntax(partial(_escape, labels), _code, references=True)
        self.skipped = 0
        self.locked = False
        self.done = 0
        """The end of the last text."""
        self.html: list[_Event] = []

    def read(self, event: _Event) -> None:
        kind, value, start, end = event
        if kind in ("Start", "End"):
            self._element(*_named(value), kind == "Start", start, end)
        elif self.skipped:
            return
        elif kind == "Html":
            self.html.append(event)
        elif kind == "InlineHtml":
            self.elements.feed(self.text[start:end], start)
        elif kind in ("Rule", "DisplayMath"):
            self.prose.separate()
        elif self.elements.takes(
            value if isinstance(value, str) else " ", start, end if kind == "Text" else start
        ):
            return
        elif kind == "Text":
            self._text(value, start, end)
        elif kind in ("Code", "InlineMath") and value.strip():
            self.prose.code(start, end, value, None if kind == "Code" else f"${value}$")
        elif kind == "HardBreak":
            self.prose.add(start, start, None, "\n")
        elif kind == "SoftBreak":
            end += len(_WRAP.match(self.text, end)[0])  # type: ignore[index]
            self._add(start, end, "\n" if LABEL.match(self.text, end) else " ")

    def _add(self, start: int, end: int, text: str) -> None:
        start = max(start, self.done)
        self.done = max(start, end)
        self.prose.add(start, self.done, None if self.locked else self.syntax, text)

    def _text(self, text: str, start: int, end: int) -> None:
        if start > self.done and self.text[start - 1] == "\\":
            self._add(start - 1, start + 1, text[:1])
            text, start = text[1:], start + 1
        self._add(start, end, text)

    def _element(self, name: str, about: Any, opens: bool, start: int, end: int) -> None:
        if name in _SKIPPED:
            self.skipped += 1 if opens else -1
        if name in _EMPHASES:
            marks = 2 if name == "Strong" or self.text.startswith("~~", start) else 1
            self.prose.emphasis((start + marks, end - marks), (start, end))
        elif name == "Link":
            link, details = _named(about["link_type"]) if opens else ("", None)
            self.locked = link in _OWN_TARGETS or bool(details and not details["has_pothole"])
        elif name != "Image":
            self._html_block()
            self.elements.end_block()
            if name == "Table":
                self.syntax = self.syntax._replace(code=_code_in_cell if opens else _code)

    def _html_block(self) -> None:
        """Read its lines as one, with spaces for the marks of any quotation around them."""
        lines, self.html = [line for line in self.html if line.start < line.end], []
        if lines:
            parts = [self.text[lines[0].start : lines[0].end]]
            for above, line in pairwise(lines):
                parts.append(self.text[line.start : line.end].rjust(line.end - above.end))
            self.elements.feed("".join(parts), lines[0].start)


def prose(text: str, builder: ProseBuilder) -> None:
    reader = _Reader(text, builder)
    for event in _events(text):
        reader.read(event)
