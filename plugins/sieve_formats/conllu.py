"""CoNLL-U, with CorefUD's `Entity=` brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from zlib import crc32

from sieve.plugin import Document, Format, Phrase, Result, Sample, SieveError, Source, Span, at
from sieve_formats import brackets
from sieve_formats.joining import speaker_turns

_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_ENTITY = re.compile(r"(?:^|\|)Entity=([^|]*)")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_PART = re.compile(r"(.*?)(?:\[(\d+)/(\d+)\])?")
_HEADER = "# global.Entity = eid-etype-head"


@dataclass
class _Reader:
    """Takes in one document line by line. It reads no comment that gives gold labels away."""

    source: Source
    id: str
    fields: list[str]
    lines: list[str] = field(default_factory=list)
    labelled: bool = False

    def __post_init__(self) -> None:
        self.parts: list[str] = []
        self.tokens: list[Span] = []
        self.starts: list[int] = []
        self.rows: list[tuple[int, list[str]]] = []
        self.voices: list[tuple[str | None, str | None]] = []
        self.comments: dict[str, str] = {}
        self.brackets = brackets.Brackets(self.source)
        self.gap, self.glued_until, self.space_after_range = "", 0, True

    def take(self, number: int, line: str) -> None:
        self.lines.append(line)
        if not line.strip():
            self.comments = {}
        elif line[0] == "#":
            key, _, value = (part.strip() for part in line[1:].partition("="))
            self.comments[key] = value
            if key == "newdoc id":
                self.id = value
            elif key == "global.Entity":
                self.fields = value.split("-")
            elif key in ("newpar", "newpar id") and self.tokens:
                self.gap = "\n\n"
        else:
            self._row(number, line.split("\t"))

    def _row(self, number: int, row: list[str]) -> None:
        if len(row) != 10:
            raise at(self.source, number, f"expected 10 tab-separated columns, found {len(row)}")
        if not (id := _ID.fullmatch(row[0])):
            raise at(self.source, number, f"{row[0]!r:.20} is not a word's number")
        next_token, spaced = len(self.tokens), "SpaceAfter=No" not in row[9]
        if id[2] == "-":
            self.glued_until, self.space_after_range = int(id[3]), spaced
        elif not id[2]:
            index, word = int(id[1]), row[1] or "_"
            if index == 1:
                self.starts.append(next_token)
            if not self.starts or index != next_token - self.starts[-1] + 1:
                raise at(self.source, number, f"word {index} is out of sequence")
            start = (self.tokens[-1][1] if self.tokens else 0) + len(self.gap)
            self.parts += self.gap, word
            self.tokens.append((start, start + len(word)))
            self.rows.append((number, row))
            self.voices.append((self.comments.get("speaker"), self.comments.get("addressee")))
            if index <= self.glued_until:
                spaced = spaced and index == self.glued_until and self.space_after_range
                self.glued_until *= index < self.glued_until
            self.gap = " " * spaced
        if entity := _ENTITY.search(row[9]):
            self.labelled = True
            self._entities(entity[1], next_token, number)

    def _entities(self, cell: str, token: int, line: int) -> None:
        """A discontinuous mention counts from its first part to its last; a zero is left out."""
        for opened, closed, closing in _BRACKET.findall(cell):
            values = (opened or closing).split("-")
            entity, part, parts = _PART.fullmatch(values[0]).groups()  # type: ignore[union-attr]
            if opened and part in (None, "1"):
                type = dict(zip(self.fields, values, strict=False)).get("etype")
                self.brackets.open(entity, token, line, type)
            if (closed or closing) and part == parts:
                self.brackets.close(entity, len(self.tokens) - 1, line)

    def sample(self) -> Sample:
        document = Document(self.id, "".join(self.parts), self.tokens, self.starts)
        document.turns = speaker_turns(document, self.voices)
        if any(row[4] != "_" for _, row in self.rows):
            document.tags = [row[4] for _, row in self.rows]
        if all(row[6] != "_" for _, row in self.rows):
            document.deps, document.heads = [row[7] for _, row in self.rows], []
            for start, end in document.sentences:
                for line, row in self.rows[start:end]:
                    if not (row[6].isdecimal() and len(row[6]) < 10 and int(row[6]) <= end - start):
                        raise at(
                            self.source, line, f"the head {row[6]!r:.20} is not in the sentence"
                        )
                    document.heads.append(start + int(row[6]) - 1 if int(row[6]) else -1)
        gold, types = self.brackets.finish(document)
        labelled = self.labelled or bool(self.fields)
        return Sample(document, gold if labelled else None, types, kept=_Lines(self.lines))


class _Lines(list[str]):
    """The lines of a CoNLL-U document."""


def read(source: Source) -> Iterator[Sample | SieveError]:
    reader = _Reader(source, source.name.stem, [])
    failed = False
    for number, line in source.lines():
        try:
            if line.startswith("# newdoc") and (reader.tokens or failed):
                done, reader = (
                    reader,
                    _Reader(source, f"{source.name.stem}:{number}", reader.fields),
                )
                failed, skipped = False, failed
                reader.take(number, line)
                if not skipped:
                    yield _finish(done)
            elif not failed:
                reader.take(number, line)
        except SieveError as error:
            failed = True
            yield error
    if reader.lines and not failed:
        yield _finish(reader)


def _finish(reader: _Reader) -> Sample | SieveError:
    try:
        return reader.sample()
    except SieveError as error:
        return error


def write(sample: Sample, result: Result) -> str:
    """A file that was read gets only its `Entity=` values and their header changed."""
    document = sample.document
    lines = sample.kept if isinstance(sample.kept, _Lines) else _blank(document)
    prefix = f"d{crc32(document.id.encode(errors='replace')):x}e"  # Unique within a file.

    def fields(mention: Phrase) -> str:
        start = document.token_span((mention.start, mention.end))[0]
        head = document.token_span(mention.head)[0] if mention.head else start
        return f"-{mention.type or ''}-{head - start + 1}"

    cells = iter(brackets.column(document, result, lambda n: f"{prefix}{n + 1}", fields))
    written = []
    for line in lines:
        row = line.split("\t")
        if len(row) == 10 and line[0] != "#":
            misc = [item for item in row[9].split("|") if item != "_" and item[:7] != "Entity="]
            if row[0].isdecimal() and (cell := next(cells)):
                place = sum(item < "Entity=" for item in misc)
                misc.insert(place, "Entity=" + "".join(cell))
            written.append("\t".join([*row[:9], "|".join(misc) or "_"]))
        elif not line.startswith("# global.Entity"):
            written.append(line)
    newdoc = next((n for n, line in enumerate(written) if line.startswith("# newdoc")), None)
    if newdoc is None:
        written.insert(newdoc := 0, f"# newdoc id = {' '.join(document.id.split())}")
    written.insert(newdoc + 1, _HEADER)
    return "\n".join(written).rstrip("\n") + "\n\n"


def _blank(document: Document) -> list[str]:
    tokens, paragraphs, lines = document.tokens or [], set(document.paragraph_starts), []
    turns = {document.token_span((turn.start, turn.end))[0]: turn for turn in document.turns}
    turn = None
    for number, (start, end) in enumerate(document.sentences, 1):
        text = document.text[slice(*document.character_span((start, end)))]
        turn = turns.get(start, turn)
        lines += ["# newpar"] * (start in paragraphs)
        lines.append(f"# sent_id = {'_'.join(document.id.split())}-{number}")
        if turn and tokens[start][0] < turn.end:
            lines.append(f"# speaker = {' '.join(turn.speaker.split())}")
        lines.append(f"# text = {' '.join(text.split())}")
        for token, (head, dep) in enumerate(_tree(document, start, end), start):
            word = " ".join(document.text[slice(*tokens[token])].split())
            glued = token + 1 < len(tokens) and tokens[token][1] == tokens[token + 1][0]
            tag = document.tags[token] if document.tags else "_"
            row = [str(token - start + 1), word, "_", "_", tag, "_", head, dep, "_"]
            lines.append("\t".join([*row, "SpaceAfter=No" if glued else "_"]))
        lines.append("")
    return lines


def _tree(document: Document, start: int, end: int) -> list[tuple[str, str]]:
    """A sentence's HEAD and DEPREL columns, with one root."""
    if not (document.heads and document.deps):
        return [("_", "_")] * (end - start)
    arcs, root = [], None
    for token in range(start, end):
        if start <= (head := document.heads[token]) < end:
            arcs.append((str(head - start + 1), document.deps[token]))
        else:
            arcs.append((root, "parataxis") if root else ("0", "root"))
            root = root or str(token - start + 1)
    return arcs


FORMATS = [
    Format(
        "conllu",
        "CoNLL-U with CorefUD's `Entity=`.",
        ("*.conllu",),
        read,
        write,
        annotated=True,
        recognize=lambda line: line.startswith(("# newdoc", "# sent_id", "# global.")),
    )
]
