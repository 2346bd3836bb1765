"""Join two edits of one YAML text, line by line."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

MARKS = "<<<<<<< in this page\n", "=======\n", ">>>>>>> in the file\n"


class Merged(NamedTuple):
    """If the edits `clash`, the text has both versions of those lines, between `MARKS`."""

    text: str
    clash: bool


class _Hunk(NamedTuple):
    start: int
    end: int
    opens: bool
    """Whether it starts with a top-level key, and so goes after one that continues a list."""
    lines: list[str]
    side: int


def merged(base: str, ours: str, theirs: str) -> Merged:
    """`base`, with what each of the others changed in it."""
    if theirs in (base, ours) or ours == base:
        return Merged(theirs if ours == base else ours, False)
    old, *sides = (text.removesuffix("\n").split("\n") for text in (base, ours, theirs))
    groups: list[list[_Hunk]] = []
    for hunk in sorted(h for side, new in enumerate(sides) for h in _hunks(old, new, side)):
        if groups and any(_meet(earlier, hunk, old) for earlier in groups[-1]):
            groups[-1].append(hunk)
        else:
            groups.append([hunk])
    parts, done, clash = [], 0, False
    for group in groups:
        start, end = group[0].start, max(hunk.end for hunk in group)
        versions = [
            _text(_applied(old, start, end, own))
            for side in (0, 1)
            if (own := [hunk for hunk in group if hunk.side == side])
        ]
        parts.append(_text(old[done:start]))
        if len(set(versions)) == 1:
            parts.append(versions[0])
        else:
            parts += MARKS[0], versions[0], MARKS[1], versions[1], MARKS[2]
            clash = True
        done = end
    return Merged("".join(parts) + _text(old[done:]), clash)


def _hunks(old: list[str], new: list[str], side: int) -> Iterator[_Hunk]:
    for tag, start, end, first, last in SequenceMatcher(None, old, new).get_opcodes():
        if tag != "equal":
            content = (line for line in new[first:last] if line.partition("#")[0].strip())
            yield _Hunk(start, end, _is_key(next(content, "key:")), new[first:last], side)


def _is_key(line: str) -> bool:
    return line[:1] not in " -#\r"


def _meet(earlier: _Hunk, later: _Hunk, old: list[str]) -> bool:
    """Whether they overlap, or the earlier changes which key the later one's lines stand under."""
    if earlier.end != later.start:
        return earlier.end > later.start
    if earlier[:-1] == later[:-1]:
        return True
    changed = *old[earlier.start : earlier.end], *earlier.lines
    return bool(later.lines) and not later.opens and any(map(_is_key, changed))


def _applied(old: list[str], start: int, end: int, hunks: list[_Hunk]) -> list[str]:
    lines = []
    for hunk in hunks:
        lines += old[start : hunk.start] + hunk.lines
        start = hunk.end
    return lines + old[start:end]


def _text(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines)
