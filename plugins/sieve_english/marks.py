"""Pair quotation marks: straight, curly, single and angled, nested, and over several paragraphs."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from sieve.plugin import Span

_MARK = re.compile(r"``|''|[\"“”„«»‘`]|(?<![^\W_])['’]|['’](?![^\W_])")
_OPENERS = {"``": '"', "“": '"', "„": '"', "«": "«", "‘": "'", "`": "'"}
_CLOSERS = {"''": '"', "”": '"', "»": "«"}
_ELISION = re.compile(
    r"(?:t(?:is|was|were|will|would|wasn|isn|ain|aint)?|e[em]?|im|er|ere|cause|bout|til|till|un|ud"
    r"|n|s|d|m|ll|re|ve|ave|ad|ow|alf|ome|\d\ds?)\b",
    re.IGNORECASE,
)
_BEFORE_OPENER = "([{-—–_*\"'“‘"
_UNMARKED = 12
"""Paragraphs without a mark, such as lines of verse, through which a quotation may run on."""
_DEEPEST = 4


@dataclass
class Marked:
    """The characters between two marks, and the marks."""

    start: int
    end: int
    family: str
    closed: bool = False
    resumes: bool = False
    """Whether it opens a paragraph after one that ended within a quotation."""
    inner: "list[Marked]" = field(default_factory=list)


@dataclass
class _Mark:
    start: int
    end: int
    family: str
    opens: bool
    closes: bool
    doubtful: bool = False
    """A single mark after a letter may be an apostrophe: "the boys' hats"."""


def _marks(text: str, start: int, end: int) -> list[_Mark]:
    found = []
    for match in _MARK.finditer(text, start, end):
        mark, (left, right) = match[0], match.span()
        before = text[left - 1] if left > start else " "
        after = text[right] if right < end else " "
        may_open = (before.isspace() or before in _BEFORE_OPENER) and not after.isspace()
        may_close = not before.isspace() and not after.isalnum()
        if mark in "'‘`" and may_open and _is_elision(text, right):
            continue
        if mark in _OPENERS or mark in _CLOSERS:
            family = _OPENERS.get(mark) or _CLOSERS[mark]
            found.append(_Mark(left, right, family, mark in _OPENERS, mark in _CLOSERS))
        elif mark == '"':
            either = may_open == may_close
            if left == start or right == end:
                may_open, may_close, either = left == start, left != start, False
            found.append(_Mark(left, right, mark, may_open or either, may_close or either))
        elif may_close or (before.isspace() and after.isspace() and left > start):
            found.append(_Mark(left, right, "'", False, True, before.isalnum()))
        elif may_open and mark == "'":
            found.append(_Mark(left, right, mark, True, False))
    return found


def _is_elision(text: str, offset: int) -> bool:
    """As in 'tis and 'em."""
    match = _ELISION.match(text, offset)
    return bool(match and (text[offset].islower() or text[offset] in "T0123456789"))


def _is_apostrophe(text: str, marks: list[_Mark], place: int) -> bool:
    """Whether a better end for the open quotation comes before another one starts."""
    mark = marks[place]
    if not mark.doubtful:
        return False
    later = (each for each in marks[place + 1 : place + 30] if each.family == "'")
    telling = next((each for each in later if not each.doubtful), None)
    if telling and telling.closes:
        return True
    return text[mark.start - 2 : mark.start] == "in" and text[mark.end : mark.end + 1] == " "


def _pair(text: str, marks: list[_Mark], end: int, stack: list[Marked]) -> list[Marked]:
    """A paragraph's outermost quotations. Those that it leaves open stay on the `stack`."""
    found: list[Marked] = []
    for place, mark in enumerate(marks):
        depth = max((n for n, each in enumerate(stack) if each.family == mark.family), default=-1)
        if mark.closes and depth >= 0:
            if not _is_apostrophe(text, marks, place):
                stack[depth].end, stack[depth].closed = mark.end, True
                del stack[depth:]
        elif mark.opens and len(stack) < _DEEPEST:
            if stack and depth == len(stack) - 1 and not _nests(marks, place):
                if mark.family == "'" and text[mark.end : mark.end + 1].islower():
                    continue
                stack.pop().end = mark.start
            opened = Marked(mark.start, end, mark.family)
            (stack[-1].inner if stack else found).append(opened)
            stack.append(opened)
    return found


def _nests(marks: list[_Mark], place: int) -> bool:
    """Whether two ends follow, so that a quotation may hold another in the same marks."""
    later = [each for each in marks[place + 1 : place + 9] if each.family == marks[place].family]
    return len(later) > 1 and not any(each.opens or each.doubtful for each in later[:2])


def quoted(text: str, paragraphs: Sequence[Span]) -> list[Marked]:
    """The outermost quotations. A stray mark reaches no further than its paragraph."""
    marks = [_marks(text, *span) for span in paragraphs]
    found: list[Marked] = []
    stack: list[Marked] = []
    for number, (start, end) in enumerate(paragraphs):
        left_open = stack[0] if stack else None
        if left_open and _runs_on(left_open, marks[number : number + _UNMARKED]):
            left_open.end = end
        else:
            stack = []
        own = _pair(text, marks[number], end, stack)
        if left_open and own and own[0].start == start and not left_open.closed:
            own[0].resumes = own[0].family == left_open.family
        found += own
    return _sound(text, found)


def _runs_on(opened: Marked, ahead: list[list[_Mark]]) -> bool:
    """Whether the next mark of its family ends a quotation."""
    same = (mark for marks in ahead for mark in marks if mark.family == opened.family)
    mark = next(same, None)
    return bool(mark and not mark.opens and not mark.doubtful)


def _sound(text: str, found: list[Marked]) -> list[Marked]:
    """Without the single marks that open nothing, whose inner quotations move up."""
    kept: list[Marked] = []
    for each, following in zip(found, [*found[1:], None], strict=False):
        each.inner = [inner for inner in _sound(text, each.inner) if inner.closed]
        if each.closed or each.family != "'" or (following and following.resumes):
            kept.append(each)
        else:
            kept += each.inner
    return kept
