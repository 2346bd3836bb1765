"""The resolver: annotate, find mentions, run the passes."""

import os
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from typing import Any

from sieve.data.document import Document, Span
from sieve.data.mentions import Mentions
from sieve.data.result import Result
from sieve.data.rewriting import Rewritten
from sieve.engine import entities
from sieve.engine.declarations import Declarations
from sieve.engine.logic import Compiler
from sieve.engine.passes import Pass, RulePass, constraints
from sieve.engine.ranking import RankPass
from sieve.engine.state import State
from sieve.extension.functions import label, parse
from sieve.extension.registry import Registry, installed
from sieve.io import given
from sieve.io.cache import SHORTEST, Cache
from sieve.io.given import Input
from sieve.ruleset import loading, tally
from sieve.ruleset.filters import Filter
from sieve.ruleset.loading import Ruleset

DEFAULTS: dict[str, Any] = {"annotator": "encoder", "scheme": "ontonotes", "head": "dependency"}


class Resolver:
    """A ruleset, ready to be called on texts. Make one with `sieve.load`."""

    def __init__(
        self, ruleset: Ruleset, registry: Registry, cache: Cache | None = None, threads: int = 1
    ) -> None:
        self.ruleset, self.registry, self.cache, self.threads = ruleset, registry, cache, threads
        self._settings = DEFAULTS | ruleset.mentions
        self._annotate = registry.bind("annotator", self._settings["annotator"])
        self.annotator = f"{label(self._settings['annotator'])} {self._settings['scheme']}"
        """Resolvers for which this is equal annotate alike."""
        self.head = registry.bind("head finder", self._settings["head"])
        self._singletons = Filter(self._settings.get("singletons", {}))
        self._declarations = Declarations(ruleset.knowledge)
        self.declared_names = ruleset.knowledge.names()
        compiler, shared = Compiler(registry), constraints(ruleset.constraints, registry)
        self.passes: list[Pass] = [
            RankPass(spec, compiler, shared, ruleset.rules)
            if "rank" in spec
            else RulePass(spec, compiler, shared)
            for spec in ruleset.passes
        ]

    def __call__(self, text: Input, *, singletons: bool = False) -> Result:
        """Resolve one document."""
        return self.result(self.run(text), singletons=singletons)

    def stream(self, texts: Iterable[Input], *, singletons: bool = False) -> Iterator[Result]:
        """Resolve documents one by one, in order. One without an id gets its number."""
        given.check_many(texts)

        def results() -> Iterator[Result]:
            for number, text in enumerate(texts):
                result = self(text, singletons=singletons)
                result.id = str(number) if result.id in ("", None) else result.id
                yield result

        return results()

    def rewrite(
        self,
        text: Input,
        *,
        descriptions: bool = False,
        first_only: bool = False,
        min_margin: float = 0.0,
    ) -> Rewritten:
        """Replace third-person pronouns, and `descriptions` if asked, by their entity's name.

        With `first_only`, a mention stays if its entity came up earlier in the sentence.
        A ranked link with less than `min_margin` isn't followed.
        """
        state = self.run(text)
        sure = State(state.mentions)
        for index, link in state.links.items():
            if link.margin is None or link.margin >= min_margin:
                sure.link(index, link)
        clusters = [mentions for mentions in sure.clusters() if len(mentions) > 1]
        rewriter = self.registry.bind("rewriter", "names")
        replacements = list(rewriter(clusters, descriptions, state.mentions.document))
        if first_only:
            firsts = {(n, m.sentence): m for n, c in enumerate(clusters) for m in reversed(c)}
            wanted = set(firsts.values())
            replacements = [item for item in replacements if item.mention in wanted]
        return Rewritten.of(state.mentions.document.text, replacements)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.ruleset, self.registry.extra, self.cache, self.threads)

    def changed(self, changes: dict[str, Any]) -> "Resolver":
        """The resolver for a ruleset that extends this one; `changes` is its YAML as a dict."""
        ruleset = self.ruleset.extended(changes, self.registry)
        return Resolver(ruleset, self.registry, self.cache, self.threads)

    def check_models(self) -> "Resolver":
        """Read the models now, so that a missing or wrong one is reported before any work."""
        for ranked in self.passes:
            if isinstance(ranked, RankPass):
                _ = ranked.scorer
        return self

    def annotate(self, text: Input) -> Document:
        """The document with words, syntax and mentions. What it already has is kept."""
        document = given.document(text)
        if document.labels:
            return document
        scheme = self._settings["scheme"]
        if not (
            self.cache and len(document.text) >= SHORTEST and (version := self.annotator_version())
        ):
            return self._annotate(document, scheme, self.threads)
        entry = self.cache.entry(document, version)
        if not (annotated := self.cache.get(entry, document)):
            annotated = self._annotate(document, scheme, self.threads)
            self.cache.put(entry, annotated)
        return annotated

    def annotator_version(self) -> str | None:
        """Changes whenever the annotations would; None if the annotator doesn't tell."""
        name = parse(self._settings["annotator"])[0]
        version = self.registry.rule("annotator", name).marks.get("version")
        return version and f"{self.annotator} {version()}"

    def mentions(self, document: Document) -> Mentions:
        """An annotated document's mentions."""
        return Mentions(document, self.registry.mention, self.head)

    def begin(self, text: Input, watched: Collection[int] = ()) -> State:
        """The mentions, with the ruleset's declarations applied and no pass run."""
        document = self.annotate(text)
        mentions = self.mentions(document)
        occurrences = self._declarations.find(document)
        tally.note(self.declared_names, occurrences)
        if missed := self._declarations.missed(mentions, occurrences):
            mentions = self.mentions(self._with_more(document, missed))
        state = State(mentions, watched)
        self._declarations.apply(state, occurrences)
        return state

    def _with_more(self, document: Document, extra: set[Span]) -> Document:
        """Annotate again with further mentions. The others keep what was predicted for them."""
        rows = {span: row for row, span in enumerate(document.spans or ())}
        spans = sorted(extra.union(rows))
        again = self.annotate(replace(document, spans=spans, labels={}))
        for name, old in document.labels.items():
            if isinstance(old, list) and name in again.labels:
                both = zip(spans, again.labels[name], strict=True)
                again.labels[name] = [old[rows[s]] if s in rows else new for s, new in both]
        return again

    def run(self, text: Input, watched: Collection[int] = ()) -> State:
        """Run every pass, tracing the decisions on the mentions at the `watched` indexes."""
        state = self.begin(text, watched)
        for each in self.passes:
            each.run(state)
        return state

    def result(self, state: State, *, singletons: bool = False) -> Result:
        """The plain data of a finished run."""
        return entities.result(state, self._singletons if singletons else None)


def _rebuild(ruleset: Ruleset, extra: dict[str, object], *rest: Any) -> Resolver:
    return Resolver(ruleset, Registry(extra) if extra else installed(), *rest)


def load(
    ruleset: str | os.PathLike[str] = "default",
    *,
    threads: int = 1,
    plugins: dict[str, object] | None = None,
) -> Resolver:
    """Load a shipped ruleset by name, or a YAML file.

    `threads` share the annotation of one long text. `plugins` are used beside the installed ones.
    """
    registry = Registry(plugins) if plugins else installed()
    return Resolver(loading.read(ruleset, registry), registry, threads=threads).check_models()
