"""The results to take away, made by the jobs of the commands that print the same."""

import re
from collections.abc import Sequence
from pathlib import Path

from sieve.batch.jobs import Job, Resolve, Rewrite
from sieve.batch.listings import Entities, Quotations
from sieve.data.errors import SieveError, unknown
from sieve.io.formats import Sample
from sieve.io.source import Source
from sieve.resolver import Resolver
from sieve.scoring.setting import Setting

_ENDINGS = {
    "json": ".jsonl",
    "entities": "-entities.csv",
    "quotations": "-quotations.csv",
    "text": "-rewritten.txt",
    "conllu": ".conllu",
}


def _job(kind: str, resolver: Resolver, singletons: bool) -> Job:
    match kind:
        case "entities":
            return Entities(resolver, "csv", {}, 1, 1, "")
        case "quotations":
            return Quotations(resolver, "csv", {}, 0.0)
        case "text":
            return Rewrite(resolver, {}, "text")
    return Resolve(resolver, kind, Setting(singletons=singletons))


def export(
    kind: str, samples: Sequence[Sample], resolver: Resolver, singletons: bool
) -> tuple[str, str]:
    """A file's name and its contents. One document that fails refuses the whole."""
    if kind not in _ENDINGS:
        raise SieveError(unknown("export", kind, _ENDINGS))
    job, parts = _job(kind, resolver, singletons), []
    for output in map(job, samples):
        if isinstance(output, SieveError):
            raise output
        parts.append(output)
    first, ending = samples[0].document, _ENDINGS[kind]
    if kind == "text" and len(samples) == 1 and first.markup and first.path and not samples[0].row:
        ending = f"-rewritten{Source(Path(first.path)).name.suffix}"
    stem = re.sub(r"[^\w.-]+", "-", first.id)[:80].strip(".-") if len(samples) == 1 else ""
    return (stem or "documents") + ending, job.header + "".join(parts) + job.footer
