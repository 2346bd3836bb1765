"""Jobs that list a document's entities, or its quotations."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from sieve.batch.jobs import Job
from sieve.data.mentions import shown
from sieve.io.cells import csv_rows
from sieve.io.formats import Sample
from sieve.reports import cast, network, quotations
from sieve.reports.terminal import console


def rendered(parts: Iterable[Any], look: dict[str, Any]) -> str:
    screen = console(**look)
    with screen.capture() as captured:
        for part in parts:
            screen.print(part)
    return captured.get()


def _json_lines(records: Iterable[dict[str, Any]]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)


@dataclass
class Entities(Job):
    """Writes the cast as a `table`, as `csv`, `json` or `graphml`, or as a `ruleset`."""

    format: str
    look: dict[str, Any]
    """Options of the console."""
    least: int
    top: int
    extends: str

    def __post_init__(self) -> None:
        if self.format == "csv":
            self.header = csv_rows([[*cast.COLUMNS, "document"]])
        elif self.format == "graphml":
            self.header, self.footer = network.HEADER, network.FOOTER

    def output(self, sample: Sample) -> str:
        state, text = self.resolver.run(sample.document), sample.document.text
        result = self.resolver.result(state, singletons=True, reasons=False, named=False)
        prose = state.mentions.document.prose
        third = (m for m in state.mentions if getattr(m, "person", None) == "third" and m.paradigm)
        pronouns = {prose.span(m.span)[0]: shown(m.paradigm) for m in third}
        members = cast.members(result, len(text), pronouns, self.least)
        if self.format == "csv":
            return csv_rows([*member.row(), sample.document.id] for member in members)
        if self.format == "json":
            return _json_lines(member.record(sample.id) for member in members)
        if self.format == "graphml":
            return network.graph(result, members, text, sample.distinct_id)
        if self.format == "ruleset":
            return cast.declarations(members, self.extends, self.resolver.declared_names)
        return rendered(cast.parts(result, members, self.top), self.look)


@dataclass
class Quotations(Job):
    """Writes who says what to whom as a `table`, as `csv` or as `json`."""

    format: str
    look: dict[str, Any]
    floor: float

    def __post_init__(self) -> None:
        if self.format == "csv":
            self.header = csv_rows([quotations.COLUMNS])

    def output(self, sample: Sample) -> str:
        result = self.resolver.result(self.resolver.run(sample.document), reasons=False)
        if self.format == "table":
            return rendered(quotations.parts(result, self.floor), self.look)
        if self.format == "json":
            return _json_lines(quotations.records(result, sample.id, self.floor))
        records = quotations.records(result, sample.document.id, self.floor)
        return csv_rows(record.values() for record in records)
