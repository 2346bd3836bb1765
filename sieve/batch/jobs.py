"""What is done to each document of a corpus. A job can be sent to another process."""

import json
import os
from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any

from sieve.batch import asides, garbage
from sieve.data.errors import SieveError
from sieve.data.placing import on_source, unmarked
from sieve.data.prose import Change
from sieve.data.rewriting import Rewritten
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.scoring.setting import Setting


@dataclass
class Job:
    """Turns a document into output; `header` and `footer` stand around all of it."""

    resolver: Resolver
    header = ""
    footer = ""
    needs_labels = False

    def output(self, sample: Sample) -> str:
        raise NotImplementedError

    def cached(
        self, items: Iterator[Sample | SieveError], done: int
    ) -> Iterator[Sample | SieveError]:
        """The items after `done` others. A cache for one document learns if there are more."""
        if (cache := self.resolver.cache) and cache.for_one_document:
            first = list(islice(items, 2))
            cache.storing, items = done + len(first) < 2, chain(first, items)
        return items

    def __call__(self, sample: Sample | SieveError) -> str | SieveError:
        """The output, or an error that names the document, so that the others can go on."""
        if isinstance(sample, SieveError):
            return sample
        try:
            with garbage.set_aside() if len(sample.document.text) > garbage.LONG else nullcontext():
                return self.output(sample)
        except Exception as error:
            if os.environ.get("SIEVE_DEBUG"):
                raise
            cause = error if isinstance(error, SieveError) else f"{type(error).__name__}: {error}"
            return SieveError(f"document {sample.document.id!r}: {cause}")


@dataclass
class Resolve(Job):
    """Writes the clusters in a plugin's format, as `html`, or as the `report`."""

    format: str
    setting: Setting
    look: dict[str, Any] = field(default_factory=dict)
    """Keyword arguments of the terminal report."""

    def __post_init__(self) -> None:
        self.needs_labels = self.setting.gold_mentions
        if self.format == "html":
            from sieve.reports import page

            self.header, self.footer = page.header(), page.FOOTER

    def _shows_reasons(self, sample: Sample) -> bool:
        """Some formats have no place for them, and nor has a long text's summary."""
        if self.format == "report":
            from sieve.reports import resolution

            return not resolution.summarized(sample.document.text, self.look.get("full", False))
        return self.format == "html" or self.resolver.registry.formats[self.format].reasons

    def output(self, sample: Sample) -> str:
        formats = self.resolver.registry.formats
        document = self.resolver.annotate(self.setting.document(sample))
        shows_words = self.format in ("report", "html") or formats[self.format].annotated
        if shows_words and document.prose.text != document.prose.source and sample.gold is None:
            document = replace(document, origin=unmarked(document.prose))
        state = self.resolver.run(document)
        result = self.resolver.result(
            state,
            singletons=self.setting.singletons,
            reasons=self._shows_reasons(sample),
            last=True,
        )
        speech = self.format in ("json", "html")
        if not (speech or self.setting.singletons):  # Lone speakers are left out.
            chains = [cluster for cluster in result.clusters if len(cluster.mentions) > 1]
            result = replace(result, clusters=chains, quotations=[], named=None)
        kept = None if self.setting.raw else sample.kept  # Raw text may give other words.
        sample = replace(sample, document=on_source(state.mentions.document), kept=kept)
        if self.format == "report":
            from sieve.reports import resolution

            return resolution.render(sample.document.text, result, **self.look)
        if self.format == "html":
            from sieve.reports import page

            return page.section(sample, result, self.setting.singletons)
        write = formats[self.format].write
        assert write is not None
        return write(sample, result)


@dataclass
class Rewrite(Job):
    """Writes the text with names for pronouns: as `text`, or as JSON Lines.

    `json` has the id, the text, the edits and the replacements. `records` has a row's other fields
    in place of the replacements, and `rows` has only the row.
    """

    options: dict[str, Any]
    format: str

    @property
    def redacts(self) -> bool:
        """Whether names are being hidden, so that a text that fails must not come back."""
        return self.options.get("style") == "placeholders"

    def rewritten(self, sample: Sample) -> tuple[Rewritten, dict[str, str] | None]:
        """The new text, and the new asides if names are being hidden."""
        if self.redacts:
            return asides.rewritten(sample, self.resolver, self.options)
        return self.resolver.rewrite(sample.document, **self.options), None

    def output(self, sample: Sample) -> str:
        return self.line(sample, *self.rewritten(sample))

    def line(self, sample: Sample, made: Rewritten, hidden: dict[str, str] | None) -> str:
        if self.format == "text":
            return made.text.removesuffix("\n") + "\n"
        own: dict[str, Any] = {"id": sample.id, "text": made.text, "edits": made.edits}
        if self.format == "json":
            own["replacements"] = [each._asdict() for each in made.replacements]
        record = {name: json.dumps(value) for name, value in own.items()}
        if self.format != "json" and sample.row and sample.document.tokens is None:
            row = sample.row.hiding(hidden or {}).fields(changes_of(made))
            record = row if self.format == "rows" or sample.whole else _joined(record, row)
        members = (f"{json.dumps(name)}: {value}" for name, value in record.items())
        return "{" + ", ".join(members) + "}\n"


def _joined(record: dict[str, str], row: dict[str, str]) -> dict[str, str]:
    """The record with the row's fields. The row's own `edits` become `earlier_edits`."""
    name = "edits"
    while name in row:
        name = f"earlier_{name}"
    row = {name if field == "edits" else field: value for field, value in row.items()}
    return record | row | {"id": record["id"]}


def changes_of(made: Rewritten) -> list[Change]:
    """The edits, each with its new text."""
    return [Change(*edit.old, made.text[slice(*edit.new)]) for edit in made.edits]
