"""GAP: a pronoun and two names in each snippet. The resolver is shown neither."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from unicodedata import normalize

from sieve.plugin import Document, Format, Phrase, Result, Sample, SieveError, Source, Span, at

_MASCULINE = ("he", "him", "his")
_HEADER = re.compile(r'(?i)"?id"? *([\t,;|]) *"?text"? *\1 *"?pronoun\b')
_COLUMNS = "id text pronoun pronoun-offset a a-offset a-coref b b-offset b-coref".split()
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}


def cluster_of(result: Result, pronoun: Span) -> list[Phrase]:
    """The other mentions in a pronoun's cluster."""
    for cluster, spans in zip(result.clusters, result.spans(), strict=True):
        if pronoun in spans:
            return [m for m in cluster.mentions if (m.start, m.end) != pronoun]
    return []


def names(mention: Phrase, name: Span) -> bool:
    """Whether a mention has its head in a name, or ends with it in apposition: "singer Ada Ray"."""
    head = mention.head or (mention.start, mention.end)
    if name[0] <= head[0] and head[1] <= name[1]:
        return True
    between = mention.text[head[1] - mention.start : name[0] - mention.start].split()
    apposed = all(word == "," or word[0].isupper() for word in between)
    return apposed and head[1] <= name[0] and 0 <= mention.end - name[1] <= 2


@dataclass
class Snippet:
    pronoun: Span
    gender: str
    candidates: list[tuple[Span, bool]]

    def count(self, result: Result) -> Counter[str]:
        cluster, counts = cluster_of(result, self.pronoun), Counter[str]()
        for name, right in self.candidates:
            found = any(names(mention, name) for mention in cluster)
            for group in ("all", self.gender):
                counts[f"{group} both"] += found and right
                counts[f"{group} found"] += found
                counts[f"{group} right"] += right
        return counts

    @staticmethod
    def summarize(counts: Counter[str]) -> dict[str, Any]:
        def f1(group: str) -> float:
            return (
                2
                * counts[f"{group} both"]
                / (counts[f"{group} found"] + counts[f"{group} right"] or 1)
            )

        scores = {
            "precision": counts["all both"] / (counts["all found"] or 1),
            "recall": counts["all both"] / (counts["all right"] or 1),
            "f1": f1("all"),
            "masculine": f1("masculine"),
            "feminine": f1("feminine"),
            "bias": f1("feminine") / (f1("masculine") or 1),
        }
        return {"gap": scores}


def read(source: Source) -> Iterator[Sample | SieveError]:
    """The rows below the header, whose separator is theirs."""
    lines = source.lines()
    header, separator = _header(source, lines)
    for number, line in lines:
        if line.strip(f' "{separator}'):
            try:
                yield _row(header, line, separator)
            except ValueError as error:
                yield at(source, number, str(error))


def _header(source: Source, lines: Iterator[tuple[int, str]]) -> tuple[list[str], str]:
    for _, line in lines:
        for separator in "\t,;|":
            cells = line.lower().split(separator)
            header = [re.sub("[ _]", "-", cell.strip('" ')) for cell in cells]
            if set(header).issuperset(_COLUMNS):
                return header, separator
    raise at(source, None, f"no header with GAP's columns: {', '.join(_COLUMNS)}")


def _row(header: list[str], line: str, separator: str) -> Sample:
    """GAP as published quotes nothing, but a spreadsheet does. The offsets tell which this is."""
    readings = [line.split(separator)] * (separator == "\t")
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=separator, strict=True))
        readings = [cells, *readings, [normalize("NFC", cell.strip()) for cell in cells]]
    faults = []
    for cells in readings:
        try:
            return _sample(header, [cell.replace("\u00a0", " ") for cell in cells])
        except ValueError as error:
            faults.append(error)
    raise faults[0] if faults else ValueError("a quoted field is not closed on its line")


def _sample(header: list[str], cells: list[str]) -> Sample:
    raw = dict(zip(header, cells, strict=False))
    if missing := [name for name in _COLUMNS if name not in raw]:
        raise ValueError(f"the column {missing[0]!r} is missing")
    row, spans, candidates = {name: cell.strip() for name, cell in raw.items()}, {}, []
    for name in "pronoun", "a", "b":
        offset = row[f"{name}-offset"]
        if not re.fullmatch(r"\d{1,9}([.,]0{1,2})?", offset):
            raise ValueError(f"{name}-offset must be a whole number, not {offset!r:.20}")
        start = int(re.split("[.,]", offset)[0])
        spans[name] = start, start + len(row[name])
        if not row[name] or not raw["text"].startswith(row[name], start):
            raise ValueError(f"{name}-offset {start} doesn't point at {row[name]!r:.40}")
    for name in "ab":
        if (right := _TRUTH.get((given := row[f"{name}-coref"]).lower())) is None:
            raise ValueError(f"{name}-coref must be TRUE or FALSE, not {given!r:.20}")
        candidates.append((spans[name], right))
    pronoun = spans["pronoun"]
    gender = "masculine" if row["pronoun"].lower() in _MASCULINE else "feminine"
    gold = [[pronoun, *(span for span, right in candidates if right)]]
    gold += [[span] for span, right in candidates if not right]
    question = Snippet(pronoun, gender, candidates)
    return Sample(Document(row["id"], raw["text"]), gold, judged={pronoun}, question=question)


FORMATS = [
    Format(
        "gap",
        "GAP's table.",
        ("gap-*.tsv",),
        read,
        annotated=True,
        recognize=lambda line: bool(_HEADER.match(line)),
    )
]
