"""HTML: its text is prose; tags, scripts and preformatted blocks are not."""

import html
import re
from collections.abc import Iterator
from html.parser import HTMLParser
from typing import NamedTuple

from sieve.plugin import ProseBuilder, SieveError, Syntax

_SKIPPED = frozenset("script style pre textarea template svg math iframe xmp sup rt".split())
_ASIDES = "sup", "rt"
_CODE = frozenset("code kbd samp tt var".split())
_BLOCKS = frozenset(
    """address article aside blockquote body button caption center dd details dialog div dl dt
    fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hr label legend li main
    menu nav noscript ol option p pre section select summary table td textarea th title tr ul
    """.split()
)
_SPECIAL = re.compile(
    r"&(?:#\d{1,8}|#[xX][\da-fA-F]{1,8}|[a-zA-Z]\w{1,31});?|[\t\n\f\r ]{2,}|[\t\n\f\r]"
)


def _escape(text: str, before: str, after: str) -> str:
    return html.escape(text, quote=False)


def _code(code: str) -> str:
    return f"<code>{html.escape(code, quote=False)}</code>"


HTML = Syntax(_escape, _code, references=True)


class _Token(NamedTuple):
    start: int
    kind: str
    name: str = ""


class _Tokenizer(HTMLParser):
    """Notes where each tag, comment and run of text starts."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.tokens: list[_Token] = []
        self._lines = [0, *(match.end() for match in re.finditer("\n", text))]

    def _note(self, kind: str, name: str = "") -> None:
        line, column = self.getpos()
        self.tokens.append(_Token(self._lines[line - 1] + column, kind, name))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note("open", tag)

    def handle_endtag(self, tag: str) -> None:
        self._note("close", tag)

    def handle_data(self, data: str) -> None:
        if not self.tokens or self.tokens[-1].kind != "text":
            self._note("text")

    def handle_comment(self, data: str) -> None:
        self._note("other")

    def handle_decl(self, decl: str) -> None:
        self._note("other")

    handle_pi = unknown_decl = handle_comment


def _tokens(text: str) -> Iterator[tuple[_Token, int]]:
    """Each token with its end."""
    tokenizer = _Tokenizer(text)
    last = text.rfind(">") + 1  # The parser would search all the rest for the end of each `<`.
    try:
        tokenizer.feed(text[:last])
        tokenizer.close()
    except AssertionError as error:
        raise SieveError(f"broken HTML on line {tokenizer.getpos()[0]}: {error}") from None
    tokens = [*tokenizer.tokens, _Token(last, "text")]
    return zip(tokens, [*(token.start for token in tokens[1:]), len(text)], strict=True)


def add_text(prose: ProseBuilder, text: str, start: int, syntax: Syntax) -> None:
    """Add the text at `start`, with character references read and spacing made single."""
    done = 0
    for match in _SPECIAL.finditer(text):
        prose.add(start + done, start + match.start(), syntax)
        read = html.unescape(match[0]) if match[0][0] == "&" else " "
        prose.add(start + match.start(), start + match.end(), syntax, read)
        done = match.end()
    prose.add(start + done, start + len(text), syntax)


class Elements:
    """Follows which elements are open. Markdown passes its own text through it, between tags."""

    def __init__(self, prose: ProseBuilder) -> None:
        self.prose = prose
        self._inside, self._depth, self._start = "", 0, 0
        self._code: list[str] = []

    def takes(self, text: str, start: int, end: int) -> bool:
        """Whether this text belongs to an open element that is not prose."""
        if self._inside in _CODE:
            self._code.append(text)
        elif self._inside in _ASIDES:
            self.prose.aside(start, end)
        return bool(self._inside)

    def feed(self, text: str, offset: int = 0) -> None:
        """Read the HTML that starts at this offset."""
        for (start, kind, name), end in _tokens(text):
            if kind == "text":
                if not self.takes(html.unescape(text[start:end]), offset + start, offset + end):
                    add_text(self.prose, text[start:end], offset + start, HTML)
            elif name:
                self._tag(name, kind == "open", offset + start, offset + end)

    def end_block(self) -> None:
        """End a paragraph, and any inline element that was left open in it."""
        if self._inside in _CODE or self._inside in _ASIDES:
            self._inside = ""
        self.prose.separate()

    def _tag(self, name: str, opens: bool, start: int, end: int) -> None:
        if name in _BLOCKS:
            self.end_block()
        if name == self._inside:
            self._depth += 1 if opens else -1
            if not self._depth:
                self._inside = ""
                if name in _CODE and (code := " ".join("".join(self._code).split())):
                    self.prose.code(self._start, end, code)
        elif self._inside:
            return
        elif name == "br":
            self.prose.add(start, start, None, "\n")
        elif opens and (name in _SKIPPED or name in _CODE):
            self._inside, self._depth, self._start, self._code = name, 1, start, []


def prose(text: str, builder: ProseBuilder) -> None:
    Elements(builder).feed(text)
