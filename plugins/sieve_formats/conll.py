"""CoNLL-2012, and its narrower kin: the last column holds the coreference."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sieve.plugin import Annotated, Document, Format, Result, Sample, SieveError, Source, at
from sieve_formats import brackets
from sieve_formats.joining import join_words, speaker_turns

_BEGIN = re.compile(r"(?i)\s*#\s*begin document\s*(?:\((.*)\);?\s*(?:part\s*(\d{1,9}))?|(.*?))\s*$")
_END = re.compile(r"(?i)\s*#\s*end document")
_BRACKET = re.compile(r"(\()?([^()|*\s]+)\*?(\))?")
_LABEL = re.compile(r"\(\d|\d\)")
_NOTHING = ("", "-", "_")


@dataclass
class _Lines:
    """One document's lines, and the indexes of those that are tokens."""

    id: str
    first: int
    lines: list[str] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)


def read(source: Source) -> Iterator[Sample | SieveError]:
    for block in _documents(source):
        try:
            yield _sample(source, block)
        except SieveError as error:
            yield error


def _documents(source: Source) -> Iterator[_Lines]:
    block, begun, ended = _Lines(source.name.stem, 1), False, False
    for number, line in source.lines():
        if begin := _BEGIN.match(line):
            if begun or block.tokens:
                yield block
                block = _Lines("", number)
            part = f"_{int(begin[2])}" if begin[2] and int(begin[2]) else ""
            block.id, begun = (begin[1] or begin[3] or source.name.stem) + part, True
        end = bool(_END.match(line))
        ended = not begin and (ended or end)
        if line.strip() and not (begin or end or (line[0] == "#" and "\t" not in line.rstrip())):
            if not ended:
                block.tokens.append(len(block.lines))
            elif len(line.split()) > 1:  # WikiCoref has a stray `null` there.
                yield block
                raise at(source, number, "this line follows #end document without a #begin")
        block.lines.append(line)
    if begun or block.tokens:
        yield block


def _word_column(width: int) -> int:
    return 3 if width > 4 else max(width - 2, 0)


def _columns(line: str, width: int | None) -> list[str]:
    """LitBank's last column may be empty, while other files have a stray tab after theirs."""
    columns = [c.strip() for c in line.split("\t")] if "\t" in line.rstrip() else line.split()
    while len(columns) > (width or len(columns)) and not columns[-1]:
        columns.pop()
    return columns


def _width(block: _Lines) -> int:
    """The number of columns: that of most labelled lines, or else of the shortest line."""
    rows = [_columns(block.lines[n], None) for n in block.tokens]
    filled = (_columns(block.lines[n], 1) for n in block.tokens)
    widths = Counter(len(row) for row in filled if _LABEL.search(row[-1]))
    return widths.most_common(1)[0][0] if widths else min(map(len, rows), default=0)


def _sample(source: Source, block: _Lines) -> Sample:
    found = brackets.Brackets(source)
    sentences: list[list[list[str]]] = []
    width = _width(block)
    for token, index in enumerate(block.tokens):
        row, line = _columns(block.lines[index], width), block.first + index
        if len(row) < 2:
            raise at(source, line, "expected a word and a coreference column")
        if _word_column(len(row)) != _word_column(width):
            raise at(source, line, f"{len(row)} columns, where other lines have {width}")
        if not token or not block.lines[index - 1].strip():
            sentences.append([])
        sentences[-1].append(row)
        cell = row[-1].strip()
        for opens, entity, closes in () if cell in _NOTHING else _BRACKET.findall(cell):
            if not (opens or closes):
                raise at(source, line, f"the last column, {cell!r:.40}, is no coreference bracket")
            if opens:
                found.open(entity, token, line)
            if closes:
                found.close(entity, token, line)
    word = _word_column(width)
    document = join_words(block.id, [[row[word] for row in rows] for rows in sentences])
    if len(sentences) == 1 and len(sentences[0]) > 150:
        document.sentence_starts = None
    if width >= 12 and all(len(row) >= 11 for rows in sentences for row in rows):
        _add_columns(document, sentences)
    return Sample(document, *found.finish(document), kept=block)


def _add_columns(document: Document, sentences: list[list[list[str]]]) -> None:
    rows = [row for sentence in sentences for row in sentence]
    document.turns = speaker_turns(document, [(row[9], None) for row in rows])
    if any(row[4] not in _NOTHING for row in rows):
        document.tags = [row[4] for row in rows]
    if document.sentence_starts and all(sentence[0][5].startswith("(") for sentence in sentences):
        document.trees = [
            "".join(row[5].replace("*", f" ({row[4]} word)") for row in sentence)
            for sentence in sentences
        ]


def write(sample: Sample, result: Result) -> str:
    """A file that was read gets only its last column changed."""
    document = sample.annotated
    block = sample.kept if isinstance(sample.kept, _Lines) else _blank(document, sample.distinct_id)
    lines = list(block.lines)
    if sample.repeat_id:
        lines = [_begin(sample.repeat_id) if _BEGIN.match(line) else line for line in lines]
    entities = enumerate(map(document.token_spans, result.spans()))
    mentions = [(span, str(number), "") for number, spans in entities for span in spans]
    cells, width = brackets.column(len(block.tokens), mentions), _width(block)
    for index, cell in zip(block.tokens, cells, strict=True):
        line = lines[index]
        line = "\t".join(_columns(line, width)) if "\t" in line.rstrip() else line.rstrip()
        lines[index] = line[: max(line.rfind("\t"), -1 if "\t" in line else line.rfind(" ")) + 1]
        lines[index] += "|".join(cell) or "-"
    if not any(map(_BEGIN.match, lines)):  # Or the documents of several files would run together.
        lines = [_begin(sample.distinct_id), *lines]
    if not any(map(_END.match, lines)):
        lines.append("#end document")
    return "\n".join(lines) + "\n"


def _begin(id: str) -> str:
    return f"#begin document ({' '.join(id.split())}); part 000"


def _blank(document: Annotated, id: str) -> _Lines:
    name = " ".join(id.split())
    block = _Lines(name, 1, [_begin(id)])
    speakers = ["-"] * len(document.words)
    for turn in document.turns:
        start, end = document.token_span((turn.start, turn.end))
        speakers[start:end] = ["_".join(turn.speaker.split())] * (end - start)
    for start, end in document.sentences:
        for token in range(start, end):
            word = "_".join(document.text[slice(*document.tokens[token])].split()) or "_"
            tag = document.tags[token] if document.tags else "-"
            row = [name.replace(" ", "_") or "-", "0", str(token - start), word, tag, *"----"]
            block.tokens.append(len(block.lines))
            block.lines.append("\t".join([*row, speakers[token], "*", "-"]))
        block.lines.append("")
    block.lines.append("#end document")
    return block


FORMATS = [
    Format(
        "conll",
        "CoNLL-2012, or fewer columns with the coreference last.",
        ("*.conll", "*_conll", "*.key", "*.response"),
        read,
        write,
        annotated=True,
        reasons=False,
        recognize=lambda line: bool(_BEGIN.match(line)),
    )
]
