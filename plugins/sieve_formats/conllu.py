"""CoNLL-U, with CorefUD's `Entity=` brackets."""

import re
from collections.abc import Iterator
from pathlib import Path

from sieve.document import Document, Sample, Span
from sieve.errors import at
from sieve.files import read_text
from sieve_formats.brackets import Brackets

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")


def read(path: Path) -> Iterator[Sample]:
    """The documents of a CoNLL-U file."""
    lines: list[tuple[int, str]] = []
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.startswith("# newdoc") and any(old[:1].isdigit() for _, old in lines):
            yield _sample(path, lines)
            lines = []
        lines.append((number, line.rstrip("\r")))
    yield _sample(path, lines)


def _sample(path: Path, lines: list[tuple[int, str]]) -> Sample:
    id, text, gap, glued_until, last_glued = path.stem, "", "", 0, False
    tokens: list[Span] = []
    starts: list[int] = []
    tags: list[str] = []
    heads: list[int] = []
    deps: list[str] = []
    brackets = Brackets(path)
    for number, line in lines:
        if line.startswith("# newdoc id"):
            id = line.partition("=")[2].strip()
        elif line.startswith("# newpar") and tokens:
            gap = "\n\n"
        if not line.strip() or line.startswith("#"):
            continue
        columns = line.split("\t")
        if len(columns) != 10:
            raise at(path, number, f"expected 10 tab-separated columns, found {len(columns)}")
        misc = dict(item.partition("=")[::2] for item in columns[9].split("|"))
        if "-" in columns[0]:
            glued_until, last_glued = int(columns[0].split("-")[1]), "SpaceAfter" in misc
            continue
        if "." in columns[0]:
            continue
        index = int(columns[0])
        if index == 1:
            starts.append(len(tokens))
        text += gap + columns[1]
        tokens.append((len(text) - len(columns[1]), len(text)))
        glued = index < glued_until or (index == glued_until and last_glued)
        gap = "" if glued or misc.get("SpaceAfter") == "No" else " "
        if index == glued_until:
            glued_until = 0
        tags.append(columns[4])
        heads.append(-1 if columns[6] in ("0", "_") else starts[-1] + int(columns[6]) - 1)
        deps.append(columns[7])
        for opened, closed, closing in _BRACKET.findall(misc.get("Entity", "")):
            entity, *fields = (opened or closing).split("-")
            if opened:
                brackets.open(entity, len(tokens) - 1, number, fields[0] if fields else None)
            if closed or closing:
                brackets.close(entity, len(tokens) - 1, number)
    document = Document(id, text, tokens, starts, tags, heads, deps)
    return Sample(document, *brackets.finish(document))
