"""What is done to each document of a corpus. A job can be sent to another process."""

import json
import os
from dataclasses import dataclass, field, replace
from typing import Any

from sieve.data.errors import SieveError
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

    def __call__(self, sample: Sample | SieveError) -> str | SieveError:
        """The output, or an error that names the document, so that the others can go on."""
        if isinstance(sample, SieveError):
            return sample
        try:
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

    def output(self, sample: Sample) -> str:
        state = self.resolver.run(self.setting.document(sample))
        result = self.resolver.result(state, singletons=self.setting.singletons)
        kept = None if self.setting.raw else sample.kept  # Raw text may give other words.
        sample = replace(sample, document=state.mentions.document, kept=kept)
        if self.format == "report":
            from sieve.reports import resolution

            return resolution.render(sample.document.text, result, **self.look)
        if self.format == "html":
            from sieve.reports import page

            return page.section(sample, result, self.setting.singletons)
        write = self.resolver.registry.formats[self.format].write
        assert write is not None
        return write(sample, result)


@dataclass
class Rewrite(Job):
    """Writes the text with names for pronouns, plain or as JSON Lines."""

    options: dict[str, Any]
    as_json: bool
    alone: bool
    """Whether this is the only document, whose text then gets no line end added."""

    def output(self, sample: Sample) -> str:
        rewritten = self.resolver.rewrite(sample.document, **self.options)
        if not self.as_json:
            return rewritten.text if self.alone else rewritten.text.removesuffix("\n") + "\n"
        record = {"id": sample.id, "text": rewritten.text, "edits": rewritten.edits}
        return json.dumps(record) + "\n"
