"""SRT and WebVTT: the cues are one text; numbers, times and tags are not part of it."""

import re
from collections.abc import Callable, Iterator

from sieve.plugin import LABEL, ProseBuilder, SieveError, Span, Syntax
from sieve_formats.webpage import HTML, add_text

_LINE = re.compile(r"([^\r\n]*)(?:\r\n|\r|\n|\Z)")
_TIME = r"(?:\d+:)?\d+:\d+(?:[,.:]\d+)?"
_TIMES = re.compile(rf"\s*{_TIME}\s*-->\s*{_TIME}")
_BROKEN_TIMES = re.compile(r"\s*\d+:\d+:\d+[,.]\d|\s*\d+:\d\S*\s*-+>")
_NO_CUE = re.compile(r"\ufeff?(?:(WEBVTT|NOTE)|STYLE|REGION)(?:\s|$)")
_TAG = re.compile(r"<v(?:\.[^\s<>]*)?\s([^<>]*)>|</?[a-zA-Z\d][^<>]*>|\{\\[^{}]*\}")
_STYLED_VOICE = re.compile(r'voice="([^"]*)"')
_NEW_SPEAKER = re.compile(r"\s*(?:[-–—](?!-)|>>|&gt;&gt;)\s*")
_SOUND = re.compile(r"\s*(?:\[[^\[\]]*\]|\([^()]*\)|♪.*)\s*")
_SRT = Syntax(code=str)
_VTT = HTML._replace(code=str)


def cues(
    text: str, vtt: bool, note: Callable[[int, int], None] = lambda start, end: None
) -> Iterator[list[Span]]:
    """The lines of each cue's text. `note` is told where else WebVTT may have a name."""
    lines = [match.span(1) for match in _LINE.finditer(text)]
    timed = [bool(_TIMES.match(text, *line)) for line in lines] + [False]
    cue: list[Span] | None = None
    first, aside, noted = True, False, False
    for number, (start, end) in enumerate(lines):
        line = text[start:end].strip()
        if timed[number]:
            if cue:
                yield cue
            cue, aside = [], False
        elif vtt and first and (block := _NO_CUE.match(line)):
            aside, noted = True, bool(block[1])
            if noted:
                note(text.index(block[1], start) + len(block[1]), end)
        elif not line:
            aside = False
        elif aside and noted:
            note(start, end)
        elif aside:
            for voice in _STYLED_VOICE.finditer(text, start, end):
                note(*voice.span(1))
        elif timed[number + 1] and (line.isdigit() or (vtt and first)):
            pass
        elif _BROKEN_TIMES.match(line):
            example = f"00:01:02{'.' if vtt else ','}500"
            raise SieveError(f"line {number + 1} has broken times; write {example} --> {example}")
        elif cue is not None:
            cue.append((start, end))
        first = not line
    if cue is None and text.strip() and not (vtt and _NO_CUE.match(text.lstrip())):
        raise SieveError("no line has a cue's times; for plain text, add --input-format text")
    if cue:
        yield cue


def _add_line(prose: ProseBuilder, text: str, line: Span, vtt: bool) -> None:
    start, end = line
    bare = _TAG.sub("", text[start:end])
    sound = _SOUND.fullmatch(bare)
    prose.separate("\n\n" if sound or _NEW_SPEAKER.match(bare) or LABEL.match(bare) else " ")
    begun = False
    for tag in [*_TAG.finditer(text, start, end), None]:
        stop = tag.start() if tag else end
        if not begun and (dash := _NEW_SPEAKER.match(text, start, stop)):
            start = dash.end()
        begun = begun or bool(text[start:stop].strip())
        if vtt:
            add_text(prose, text[start:stop], start, _VTT)
        else:
            prose.add(start, stop, _SRT)
        if tag and tag[1]:
            prose.voice(tag[1].strip())
            prose.aside(*tag.span(1))
        start = tag.end() if tag else end
    if sound:
        prose.separate()


def prose(text: str, builder: ProseBuilder, vtt: bool) -> None:
    for cue in cues(text, vtt, builder.aside):
        if not any(tag[1] for tag in _TAG.finditer(text, *cue[0])):
            builder.voice(None)
        for line in cue:
            _add_line(builder, text, line, vtt)
