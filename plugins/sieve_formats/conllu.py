"""CoNLL-U, with CorefUD's `Entity=` brackets."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sieve.plugin import Document, Format, Result, Sample, SieveError, Source, Span, at
from sieve_formats import corefud, treebank
from sieve_formats.brackets import Brackets
from sieve_formats.joining import speaker_turns

_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_NEWDOC = re.compile(r"#\s*newdoc")
_START = re.compile(
    r"# (newdoc|sent_id|global\.|text =)|1(-\d)?(\t[^\t]+){5}\t[\d_]+(\t[^\t]+){3}$"
)
_SENT_ID = re.compile(r"^#\s*sent_id\s*=\s*")


@dataclass
class _Kept:
    """The lines of a document, and the coreference that they hold."""

    lines: list[str]
    layer: corefud.Layer


@dataclass
class _Reader:
    """Takes in one document line by line. It reads no comment that gives gold labels away."""

    source: Source
    id: str
    fields: list[str]
    lines: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.parts: list[str] = []
        self.tokens: list[Span] = []
        self.starts: list[int] = []
        self.rows: list[tuple[int, list[str]]] = []
        self.voices: list[tuple[str | None, str | None]] = []
        self.comments: dict[str, str] = {}
        self.layer = corefud.Layer(Brackets(self.source))
        self.gap, self.glued_until, self.space_after_range = "", 0, True

    def take(self, number: int, line: str) -> None:
        self.lines.append(line := line.strip())
        if not line:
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
            self._row(number, [cell.strip() or "_" for cell in line.split("\t")])

    def _row(self, number: int, row: list[str]) -> None:
        if len(row) != 10:
            raise at(self.source, number, f"expected 10 tab-separated columns, found {len(row)}")
        if not (id := _ID.fullmatch(row[0])):
            raise at(self.source, number, f"{row[0]!r:.20} is not a word's number")
        next_token, spaced = len(self.tokens), "SpaceAfter=No" not in row[9]
        if id[2] == "-":
            self.glued_until, self.space_after_range = int(id[3]), spaced
        elif not id[2]:
            index, word = int(id[1]), row[1]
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
        if id[2] != "-":
            self.layer.take(row[9], bool(id[2]), self.fields, number)

    def sample(self) -> Sample:
        document = Document(self.id, "".join(self.parts), self.tokens, self.starts)
        document.turns = speaker_turns(document, self.voices)
        if any(row[4] != "_" for _, row in self.rows):
            document.tags = [row[4] for _, row in self.rows]
        flat = {row[7] for _, row in self.rows} == {"root", treebank.UNPARSED}
        if not flat and all(row[6] != "_" for _, row in self.rows):
            document.deps, document.heads = [row[7] for _, row in self.rows], []
            for start, end in document.sentences:
                for line, row in self.rows[start:end]:
                    if not (row[6].isdecimal() and len(row[6]) < 10 and int(row[6]) <= end - start):
                        raise at(
                            self.source, line, f"the head {row[6]!r:.20} is not in the sentence"
                        )
                    document.heads.append(start + int(row[6]) - 1 if int(row[6]) else -1)
        gold, types = self.layer.brackets.finish(document)
        heads = {document.character_span(s): self.tokens[h] for s, h in self.layer.heads.items()}
        labelled, kept = self.layer.labelled or bool(self.fields), _Kept(self.lines, self.layer)
        return Sample(document, gold if labelled else None, types, heads=heads, kept=kept)


def read(source: Source) -> Iterator[Sample | SieveError]:
    reader = _Reader(source, source.name.stem, [])
    failed = False
    for number, line in source.lines():
        try:
            if _NEWDOC.match(line) and (reader.tokens or failed):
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
    if any(reader.lines) and not failed:
        yield _finish(reader)


def _finish(reader: _Reader) -> Sample | SieveError:
    try:
        return reader.sample()
    except SieveError as error:
        return error


def write(sample: Sample, result: Result) -> str:
    """A file that was read gets only its coreference changed, and its ids if they repeat."""
    document, id = sample.annotated, sample.distinct_id
    if not document.tokens:
        logging.getLogger(__name__).warning("document %r is left out: it has no words", id)
        return ""
    kept = sample.kept if isinstance(sample.kept, _Kept) else None
    items = iter(corefud.items(document, result, id, kept.layer if kept else None))
    newdoc, written = f"# newdoc id = {treebank.one_line(id)}", []
    for line in kept.lines if kept else treebank.lines(document, id):
        if line and line[0] != "#":
            *row, misc = line.split("\t")
            new = next(items) if row[0].strip().isdecimal() else []
            written.append("\t".join([*row, _misc(misc, new)]))
        elif _NEWDOC.match(line):
            newdoc = line if "=" in line and not sample.repeat_id else newdoc
        elif kept and sample.repeat_id and (start := _SENT_ID.match(line)):
            written.append(f"{start[0]}{treebank.sentence_prefix(id)}-{line[start.end() :]}")
        elif not line.startswith(corefud.COMMENTS) and (line or any(written[-1:])):
            written.append(line)
    return "\n".join([newdoc, corefud.HEADER, *written]).rstrip("\n") + "\n\n"


def _misc(cell: str, new: list[str]) -> str:
    """The cell with its coreference replaced, in alphabetical order if it was so."""
    items = [item for item in cell.split("|") if item.partition("=")[0] not in ("_", *corefud.KEYS)]
    for item in new:
        items.insert(sum(other < item for other in items), item)
    return "|".join(items) or "_"


FORMATS = [
    Format(
        "conllu",
        "CoNLL-U with CorefUD's `Entity=`.",
        ("*.conllu",),
        read,
        write,
        annotated=True,
        reasons=False,
        recognize=lambda line: bool(_START.match(line)),
    )
]
