"""Write each candidate pair's named features, for other learners."""

import csv
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import repeat
from typing import IO, Any

import numpy as np

from sieve.data.mentions import Mention
from sieve.data.result import Excerpt
from sieve.engine.ranker.space import feature_name
from sieve.engine.ranking import RankPass
from sieve.io.cells import inert
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench
from sieve.training.instances import growing_alphabet, labelled_pairs

Cells = dict[tuple[str, ...], tuple[tuple[str, ...], float]]


@dataclass
class Row:
    """A pair; "new entity" has no antecedent. `cells` has the templates that have a value."""

    anaphor: Mention
    antecedent: Mention | None
    right: bool | None
    """None in a document without labels."""
    cells: Cells

    def features(self) -> dict[str, float]:
        """Values by the names that reports use."""
        return {feature_name(t, values): real for t, (values, real) in self.cells.items()}

    def cell(self, template: tuple[str, ...]) -> str:
        """One template's value as text: a number for flags and real values."""
        values, real = self.cells.get(template, ((), 0))
        return " × ".join(filter(None, values)) or f"{real:g}"


def rows(
    resolver: Resolver, ranked: RankPass, bench: Bench, train: Bench | None = None
) -> Iterator[Row]:
    """The pairs of `bench`. Which words are rare is judged on `train`, if there is one."""
    alphabet = growing_alphabet(resolver, ranked, train or bench, None)
    unlabelled = {sample.document.id for sample in bench.samples if sample.gold is None}
    templates, vocabularies = ranked.features.templates, alphabet.vocabularies
    places = [[alphabet.rows[name] for name in template] for template in templates]
    for pairs, right in labelled_pairs(resolver, ranked, bench):
        numbers, reals = alphabet.encode(pairs)
        cells: list[Cells] = [{} for _ in range(len(pairs))]
        for template, atoms in zip(templates, places, strict=True):
            present = np.flatnonzero(numbers[atoms].all(0))
            real = np.ones(len(present))
            for atom in reals.keys() & atoms:
                real *= reals[atom][present]
            values = [
                map(vocabularies[atom].values.__getitem__, numbers[atom, present].tolist())
                for atom in atoms
            ]
            for n, size, *own in zip(present.tolist(), real.tolist(), *values, strict=True):
                cells[n][template] = tuple(own), round(size, 4)
        labels = right.tolist() if pairs.mentions.document.id not in unlabelled else repeat(None)
        for (anaphor, antecedent), label, found in zip(pairs, labels, cells, strict=False):
            yield Row(anaphor, None if anaphor is antecedent else antecedent, label, found)


def _place(mention: Mention | None) -> dict[str, Any] | None:
    return Excerpt(*mention.span, mention.text)._asdict() if mention else None


def write_jsonl(found: Iterable[Row], stream: IO[str]) -> None:
    for row in found:
        ends = {"anaphor": _place(row.anaphor), "antecedent": _place(row.antecedent)}
        record = {
            "id": row.anaphor.document.id,
            **ends,
            "label": row.right,
            "features": row.features(),
        }
        stream.write(json.dumps(record) + "\n")


def write_csv(found: Iterable[Row], templates: list[tuple[str, ...]], stream: IO[str]) -> None:
    writer = csv.writer(stream, lineterminator="\n")
    ends = [
        f"{side}_{part}" for side in ("anaphor", "antecedent") for part in ("start", "end", "text")
    ]
    writer.writerow(["id", *ends, "label", *(inert(" × ".join(t)) for t in templates)])
    for row in found:
        places = [
            v for m in (row.anaphor, row.antecedent) for v in ((*m.span, m.text) if m else [""] * 3)
        ]
        cells = [
            row.anaphor.document.id,
            *places,
            "" if row.right is None else int(row.right),
            *map(row.cell, templates),
        ]
        writer.writerow(inert(str(cell)) for cell in cells)


def write_svmlight(found: Iterable[Row], stream: IO[str]) -> None:
    """A query for each anaphor. Comment lines at the end give each number's name."""
    numbers: dict[str, int] = {}
    query, anaphor = 0, None
    for row in found:
        query, anaphor = query + (row.anaphor is not anaphor), row.anaphor
        cells = sorted(
            (numbers.setdefault(n, len(numbers) + 1), v) for n, v in row.features().items()
        )
        print(
            "+1" if row.right else "-1",
            f"qid:{query}",
            *(f"{n}:{v:g}" for n, v in cells),
            file=stream,
        )
    for name, number in numbers.items():
        print(f"# {number} {' '.join(name.split())}", file=stream)


def _word(text: str) -> str:
    """BoosTexter gives punctuation and spaces a meaning."""
    return (
        text
        if re.fullmatch(r"-?\d+(\.\d+)?", text)
        else re.sub(r"\W", lambda m: f"_{ord(m[0]):x}_", text)
    )


class BoosTexter:
    """Writes `.data` and `.test`, gathering the values that `.names` must list."""

    def __init__(self, templates: list[tuple[str, ...]]) -> None:
        self.values: dict[tuple[str, ...], set[str]] = {
            t: set() for t in templates if "new_entity" not in t
        }

    def write(self, found: Iterable[Row], stream: IO[str]) -> None:
        document = None
        for row in found:
            if row.antecedent:
                if document is not None and document is not row.anaphor.document:
                    print(file=stream)
                document, cells = row.anaphor.document, [_word(row.cell(t)) for t in self.values]
                for seen, cell in zip(self.values.values(), cells, strict=True):
                    seen.add(cell)
                print(*cells, "yes." if row.right else "no.", sep=", ", file=stream)

    def write_names(self, stream: IO[str]) -> None:
        print("yes, no.", file=stream)
        for template, seen in self.values.items():
            numeric = all(re.fullmatch(r"-?[\d.]+", value) for value in seen)
            name = re.sub(r"\W+", "_", "_x_".join(template)).strip("_")
            print(f"{name}: {'continuous' if numeric else ', '.join(sorted(seen))}.", file=stream)
