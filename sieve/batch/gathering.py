"""The results of a corpus, whether its files hold texts or results that were stored."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby

from sieve.batch import inputs
from sieve.batch.inputs import File
from sieve.batch.jobs import Job
from sieve.batch.listings import rendered
from sieve.batch.processes import Item, outputs
from sieve.data.collection import Referent
from sieve.data.errors import SieveError
from sieve.data.result import Result
from sieve.io.cells import csv_rows
from sieve.io.formats import Sample
from sieve.reports import collection
from sieve.resolver import Resolver


@dataclass
class _Resolve(Job):
    def output(self, sample: Sample) -> str:
        result = self.resolver.result(self.resolver.run(sample.document), reasons=False)
        return replace(result, id=sample.id).to_json()


def _is_text(item: Item) -> bool:
    return isinstance(item, Sample) and item.has_text


def results(
    resolver: Resolver, files: Sequence[File], processes: int
) -> Iterator[Result | SieveError]:
    """One for each document, or an error in its place. Only texts are resolved."""
    job, items = _Resolve(resolver), inputs.read(files, resolver.registry, results=True)
    for are_texts, run in groupby(items, _is_text):
        if not are_texts:
            yield from (replace(i.kept, id=i.id) if isinstance(i, Sample) else i for i in run)
            continue
        resolver.annotator.prepare()
        for output in outputs(job, job.cached(run, 0), processes):
            yield Result.from_json(output) if isinstance(output, str) else output


def written(
    entities: Sequence[Referent], format: str, top: int, look: dict[str, object]
) -> Iterator[str]:
    """The entities as a `table`, or as `csv`, `json` or `graphml`, a piece at a time."""
    if format == "csv":
        rows = chain([collection.COLUMNS], map(collection.row, entities))
        return (csv_rows([row]) for row in rows)
    if format == "json":
        return (json.dumps(collection.record(entity)) + "\n" for entity in entities)
    if format == "graphml":
        return collection.graph(entities)
    return iter([rendered(collection.parts(entities, top), look)])
