"""The resolver: annotate, find mentions, run the passes."""

import os
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Any

from sieve.data.document import Annotated, Span
from sieve.data.mentions import Mentions
from sieve.data.placing import in_source
from sieve.data.result import Result
from sieve.data.rewriting import Rewritten
from sieve.engine import entities, joining, reuse
from sieve.engine.annotator import Annotator
from sieve.engine.confidence import Confidence
from sieve.engine.declarations import Declarations
from sieve.engine.logic import Compiler
from sieve.engine.named import with_named
from sieve.engine.passes import Context
from sieve.engine.reasons.grounds import Reasoner
from sieve.engine.rewriting import Options, Rewriting, stray_names
from sieve.engine.state import State
from sieve.extension.registry import Registry, installed
from sieve.io import given
from sieve.io.cache import SHORTEST, Cache
from sieve.io.given import Input
from sieve.io.progress import tracked
from sieve.io.prose import with_asides
from sieve.ruleset import loading, tally
from sieve.ruleset.extending import Draft
from sieve.ruleset.loading import Ruleset

if TYPE_CHECKING:
    from sieve.engine.across import Referents
    from sieve.engine.conversation.saving import Saved
    from sieve.engine.conversation.talking import Conversation


class Resolver:
    """A ruleset, ready to be called on texts. Make one with `sieve.load`."""

    def __init__(
        self, ruleset: Ruleset, registry: Registry, cache: Cache | None = None, threads: int = 1
    ) -> None:
        self.ruleset, self.registry, self.cache, self.threads = ruleset, registry, cache, threads
        self.annotator = Annotator(ruleset.mentions, registry)
        self.head = registry.bind("head finder", ruleset.mentions.head)
        self._declarations = Declarations(ruleset.knowledge, registry.namings)
        self.declared_names = ruleset.knowledge.names()
        context = Context(ruleset, registry, Compiler(registry), self.annotator)
        self.passes, self.confidence = context.passes(), Confidence(context)
        self.reasons = Reasoner(context, self.passes)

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

    def across(
        self, documents: Iterable[Input | Result], *, min_confidence: float = 0.0
    ) -> "Referents":
        """The named entities of many texts, results or lines of `to_json`, merged across them.

        A text without an id gets its number. Passes with less than `min_confidence` are left out.
        """
        from sieve.engine.across import Referents

        given.check_many(documents)  # type: ignore[arg-type]

        def results() -> Iterator[Result]:
            for number, each in enumerate(documents):
                if isinstance(each, str) and each.startswith('{"version":'):
                    each = Result.from_json(each)
                if not isinstance(each, Result):
                    each = self.result(self.run(each), reasons=False)
                yield replace(each, id=str(number)) if each.id in ("", None) else each

        context = Context(self.ruleset, self.registry, Compiler(self.registry), self.annotator)
        return Referents(results(), context, min_confidence)

    def rewrite(
        self,
        text: Input | State,
        *,
        descriptions: bool = False,
        first_only: bool = False,
        min_margin: float = 0.0,
        min_confidence: float | None = None,
        style: str = "replace",
        speakers: bool = False,
    ) -> Rewritten:
        """Replace third-person pronouns, and `descriptions` if asked, by their entity's name.

        A mention stays if it has less than `min_confidence`, by default the ruleset's floor.
        With `first_only`, it stays if its entity came up earlier in the sentence.
        A ranked link with less than `min_margin` isn't followed.
        The `style` `annotate` adds the name instead; `placeholders` hides every name.
        With `speakers`, a transcript's "I" and "you" become names too.
        A finished run can stand in for its text.
        """
        floor = self._floor(min_confidence)
        options = Options(floor, style, descriptions, first_only, min_margin, speakers)
        if options.hiding:
            text = self._with_every_name(
                text.mentions.document if isinstance(text, State) else text
            )
        state = text if isinstance(text, State) else self.run(text)
        rewritten = Rewriting(state, options, self.confidence, self.registry).rewritten()
        self._keep(state)
        return rewritten

    def _keep(self, state: State) -> None:
        if self.cache:
            self.cache.keep(state.mentions.document)

    def _floor(self, asked: float | None) -> float:
        return self.ruleset.confidence.floor if asked is None else asked

    def conversation(
        self,
        *,
        speakers: bool = False,
        descriptions: bool = False,
        first_only: bool = False,
        min_confidence: float | None = None,
        style: str = "replace",
        markup: str | None = None,
        id: str = "",
    ) -> "Conversation":
        """Start a conversation, whose turns are rewritten with these options of `rewrite`."""
        from sieve.engine.conversation import saving, talking

        options = Options(self._floor(min_confidence), style, descriptions, first_only, 0, speakers)
        return talking.Conversation(self, saving.Settings(id, markup, asdict(options)))

    def resume(self, saved: "Saved") -> "Conversation":
        """Go on with a conversation, given what its `to_json` returned or its `save` wrote."""
        from sieve.engine.conversation import saving, talking

        return talking.Conversation(self, *saving.read(self, saved))

    def _with_every_name(self, text: Input) -> Annotated:
        """With mentions also for the names that only modify, as in "the Acme engineer"."""
        document = self.annotate(with_asides(given.document(text, self.registry.formats)))
        if not (spans := stray_names(self.mentions(document))):
            return document
        labels = self.annotator(
            replace(document, spans=spans, labels={}, candidates=[]), self.threads
        ).labels
        places = list(map(document.character_span, spans))
        return replace(document, candidates=places, candidate_labels=labels).including(spans)

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (self.ruleset.written, self.registry.extra, self.cache, self.threads)

    def changed(self, changes: dict[str, Any]) -> "Resolver":
        """The resolver for a ruleset that extends this one; `changes` is its YAML as a dict."""
        ruleset = self.ruleset.extended(changes, self.registry)
        return Resolver(ruleset, self.registry, self.cache, self.threads)

    def check_models(self) -> "Resolver":
        """Read the models now, so that a missing or wrong one is reported before any work."""
        for each in self.passes:
            each.check()
        _ = self.confidence.model
        return self

    def annotate(self, text: Input) -> Annotated:
        """The document with words, syntax and mentions, those of declared names included.

        What it already has is kept, but for what another ruleset added or removed. The annotator
        is called once at most, and then on the sentence of each mention that a correction adds.
        """
        document = given.document(text, self.registry.formats)
        if isinstance(document, Annotated) or document.labels:
            return self._corrected(Annotated.of(document))
        cache = self.cache if len(document.text) >= SHORTEST else None
        entry = cache and (version := self.annotator.version()) and cache.entry(document, version)
        if cache and entry and (stored := cache.get(entry, document)):
            annotated = self.annotator.sealed(stored)
            missed = self._missed(annotated)
            if missed.issubset(annotated.token_spans(annotated.candidates)):
                cache.recall(entry, annotated)
                return self._corrected(annotated)
        candidates = self._declarations.candidates(document.text)
        made = self.annotator(replace(document, candidates=candidates), self.threads)
        annotated = self.annotator.sealed(made)
        if cache and entry:
            cache.put(entry, made)
            cache.recall(entry, annotated)
        return self._corrected(annotated)

    def _corrected(self, document: Annotated) -> Annotated:
        return self._declarations.corrected(document, self.mentions, self.annotator)

    def _missed(self, document: Annotated) -> set[Span]:
        occurrences = self._declarations.find(document)
        if not occurrences:
            return set()
        return self._declarations.missed(self.mentions(document), occurrences)

    @property
    def annotation_key(self) -> Hashable:
        """Resolvers for which this is equal annotate alike."""
        phrases = self._declarations.phrases
        return self.annotator.label, phrases and (phrases, self.ruleset.mentions.head)

    def mentions(self, document: Annotated) -> Mentions:
        """An annotated document's mentions."""
        return Mentions(document, self.registry.mention, self.head)

    def begin(self, text: Input, watched: Collection[int] = ()) -> State:
        """The mentions, with the ruleset's declarations applied and no pass run."""
        document = self.annotate(text)
        occurrences = self._declarations.find(document)
        tally.note(self.declared_names, self._declarations.matched(occurrences))
        state = State(self.mentions(document), watched)
        self._declarations.apply(state, occurrences)
        return state

    def run(
        self, text: Input, watched: Collection[int] = (), *, earlier: State | None = None
    ) -> State:
        """Run every pass, tracing the decisions on the mentions at the `watched` indexes.

        An `earlier` run of the same annotated document, under any ruleset, makes this one quicker.
        """
        state = self.begin(text, watched)
        if earlier:
            reuse.inherit(state.mentions, earlier.mentions, self.registry)
        for each in tracked(self.passes, "Linking"):
            each.apply(state)
        joining.finish(state)
        return state

    def result(
        self,
        state: State,
        *,
        singletons: bool = False,
        reasons: bool = True,
        named: bool = True,
        last: bool = False,
    ) -> Result:
        """The plain data of a finished run.

        It is quicker without the links' `reasons` and rivals, and without what is `named` in it,
        which only a collection needs. If this is the `last` use of the run and of its document's
        labels, their memory is freed on the way.
        """
        lone = self.ruleset.mentions.singletons if singletons else None
        explain = self.reasons(state).of if reasons else None
        confidence = self.confidence(state)
        self._keep(state)
        if last:
            state.mentions.document.forget(self.annotator.for_features)
        found = entities.result(state, lone, confidence, explain)
        if named:
            found = with_named(found, state, self.ruleset, self.registry.namings)
        if last:
            state.clear()
        return in_source(found, state.mentions.document.prose)


def _rebuild(draft: Draft, extra: dict[str, object], *rest: Any) -> Resolver:
    registry = Registry(extra) if extra else installed()
    return Resolver(Ruleset.of(draft, registry), registry, *rest)


def load(
    ruleset: str | os.PathLike[str] = "default",
    *,
    threads: int = 1,
    plugins: dict[str, object] | None = None,
) -> Resolver:
    """Load a shipped ruleset by name, or a YAML file.

    `threads` share the annotation of one long text. `plugins` are used beside the installed ones;
    None in place of a module leaves out the installed plugin of that name.
    """
    registry = Registry(plugins) if plugins else installed()
    resolver = Resolver(loading.read(ruleset, registry), registry, threads=threads).check_models()
    resolver.annotator.prepare()
    return resolver
