"""Run many like rulesets over the same documents, each only from the first pass that differs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

import numpy as np

from sieve.data.document import Annotated, Span
from sieve.engine import joining
from sieve.engine.logic import Compiler
from sieve.engine.pairs import Ints
from sieve.engine.passes import Context
from sieve.engine.state import State
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.ruleset.extending import Written
from sieve.scoring import metrics
from sieve.scoring.evaluation import Bench

Mark = dict[str, Any]
"""A state's fields between two passes, but for its clusters, which follow from the links."""


def _mark(fields: Mark) -> Mark:
    kept = {name: value for name, value in fields.items() if name != "cluster"}
    copied = {name: copy(value) for name, value in kept.items() if type(value) in (dict, list, set)}
    return kept | copied | {"said": {key: copy(said) for key, said in kept["said"].items()}}


def restored(mark: Mark) -> State:
    """The state that was marked. From now on, its mentions see its clusters."""
    state = State(mark["mentions"])
    for anaphor, link in mark["links"].items():
        state.link(anaphor, link)
    vars(state).update(_mark(mark))
    return state


class Text:
    """A labelled document. Its mentions serve every run, so attributes are worked out once."""

    def __init__(
        self, resolver: Resolver, sample: Sample, key: list[list[Span]], document: Annotated
    ) -> None:
        state = resolver.begin(document)
        self.sample, self.key, self.mentions = sample, key, state.mentions
        self.start = _mark(vars(state))
        self.spans = [document.prose.span(mention.span) for mention in self.mentions]
        owners, judged = metrics.owners(key), sample.judged
        self.entity = np.array([owners.get(s, -1 - n) for n, s in enumerate(self.spans)], np.int64)
        self.judged = np.array([judged is None or s in judged for s in self.spans], np.bool_)


@dataclass
class Run:
    """One ruleset on one document."""

    marks: list[Mark]
    """Before each pass, and after the last."""
    antecedents: Ints
    """For each mention, its antecedent's index, or -1."""
    tally: Any
    """The metrics' counts, or those of a test set that judges results its own way."""


class Variant:
    """A ruleset under trial. Its passes share their matchers with those of all the others."""

    def __init__(self, resolver: Resolver, changes: Written, compiler: Compiler) -> None:
        self.ruleset = resolver.ruleset.extended(changes, resolver.registry)
        self.context = Context(self.ruleset, resolver.registry, compiler, resolver.annotator)
        self.passes = self.context.passes()
        written = {each["name"]: each for each in self.ruleset.written.passes}
        self._written = [written[each.name] for each in self.passes]
        self._everywhere = [changes.get(key) for key in ("constraints", "forbid")]

    def shared(self, other: "Variant") -> int:
        """How many passes run alike in both."""
        if self._everywhere != other._everywhere:
            return 0
        both = zip(self._written, other._written, strict=False)
        return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], both))


class Part:
    """Some of the documents that the search may see."""

    def __init__(self, resolver: Resolver, bench: Bench) -> None:
        self._resolver, self._singletons = resolver, bench.setting.singletons
        rows = zip(bench.samples, bench.keys, bench.documents(resolver), strict=True)
        self.texts = [Text(resolver, *row) for row in rows]

    def runs(self, variant: Variant, earlier: Sequence[Run] = (), shared: int = 0) -> Iterator[Run]:
        """Run each document, taking the first `shared` passes' work from an `earlier` run."""
        for number, text in enumerate(self.texts):
            old = earlier[number] if earlier else None
            marks = old.marks[: shared + 1] if old else [text.start]
            state = restored(marks[-1])
            for each in variant.passes[len(marks) - 1 :]:
                each.apply(state)
                marks.append(_mark(vars(state)))
            joining.finish(state)
            antecedents = np.full(len(text.mentions), -1)
            antecedents[list(state.links)] = [x.antecedent.index for x in state.links.values()]
            if old and np.array_equal(antecedents, old.antecedents):
                yield Run(marks, antecedents, old.tally)
            else:
                yield Run(marks, antecedents, self._tally(text, state))

    def _tally(self, text: Text, state: State) -> Any:
        singletons, spans = self._singletons, text.spans
        if question := text.sample.question:
            result = self._resolver.result(state, singletons=singletons, reasons=False)
            return question.summarize, question.count(result)
        lone = self._resolver.ruleset.mentions.singletons
        response = [
            [spans[mention.index] for mention in mentions]
            for mentions in state.clusters()
            if len(mentions) > 1 or (singletons and lone.accepts(mentions[0]))
        ]
        links = [(spans[n], spans[link.antecedent.index]) for n, link in state.links.items()]
        return metrics.count(metrics.distinct(text.key, singletons), response, links)


def scores(runs: Iterable[Run]) -> dict[str, Any]:
    """Every score that these documents have."""
    counts, answers = [], dict[Any, Counter[str]]()
    for run in runs:
        if isinstance(run.tally, tuple):
            answers.setdefault(run.tally[0], Counter()).update(run.tally[1])
        else:
            counts.append(run.tally)
    found = metrics.scores(np.sum(counts, 0)) if counts else {}
    for summarize, total in answers.items():
        found |= summarize(total)
    return found
