"""Run resolvers over a labelled corpus and score them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, get_args

from sieve.data.document import Annotated, Span
from sieve.data.errors import SieveError
from sieve.data.result import Result
from sieve.engine.ranking import SCORES
from sieve.engine.state import Decider, State
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.ruleset.specs import LINK
from sieve.scoring import alignment, metrics, rewriting
from sieve.scoring.rewriting import Case
from sieve.scoring.setting import Setting


class Judged(NamedTuple):
    """A link, by the spans under which it is scored."""

    anaphor: Span
    antecedent: Span
    rule: str
    right: bool


@dataclass
class Outcome:
    """One document's result beside its key."""

    sample: Sample
    result: Result
    key: list[list[Span]]
    response: list[list[Span]]
    links: list[Judged]
    case: Case

    @cached_property
    def counts(self) -> metrics.Counts:
        return metrics.count(self.key, self.response, [link[:2] for link in self.links])

    @cached_property
    def answer(self) -> Counter[str]:
        """The counts of a test set that judges results its own way."""
        return self.sample.question.count(self.result) if self.sample.question else Counter()


@dataclass
class Evaluation:
    """A ruleset's outcomes on a corpus."""

    outcomes: list[Outcome]
    passes: dict[str, str]
    """Each pass's kind, by its name."""
    resolver: Resolver

    @cached_property
    def complete(self) -> list[Outcome]:
        """Those of documents whose every cluster is labelled."""
        return [outcome for outcome in self.outcomes if not outcome.sample.question]

    @cached_property
    def scores(self) -> dict[str, Any]:
        """The metrics, and the scores of test sets that have their own."""
        found = metrics.scores(sum(o.counts for o in self.complete)) if self.complete else {}  # type: ignore[arg-type]
        totals: dict[Callable[[Counter[str]], dict[str, Any]], Counter[str]] = {}
        for outcome in self.outcomes:
            if question := outcome.sample.question:
                totals.setdefault(question.summarize, Counter()).update(outcome.answer)
        for summarize, counts in totals.items():
            found |= summarize(counts)
        return found

    def rewriting(self, floor: float | None = None) -> dict[str, float]:
        """Its precision and recall at a floor, by default the ruleset's."""
        floor = self.resolver.ruleset.confidence.floor if floor is None else floor
        return rewriting.scores(self.resolver, [o.case for o in self.complete], floor)

    @cached_property
    def pronoun_scores(self) -> dict[str, Any]:
        """`rewriting` and `calibration`, if there are whole clusters and a rewriter."""
        if not (self.complete and "names" in self.resolver.registry.rules["rewriter"]):
            return {}
        calibration = rewriting.calibration(self.resolver, [o.case for o in self.complete])
        return {"rewriting": self.rewriting(), "calibration": calibration}

    def headline(self, metric: str = "conll") -> float:
        """One metric's F1."""
        return metrics.headline(self.scores, metric)

    def by_pass(self) -> dict[str, dict[str, Any]]:
        """Each pass's links, and how many join two mentions of one gold entity.

        Where speakers are labelled, a pass's links are the quotations that it gave a speaker.
        """
        links = [link for outcome in self.complete for link in outcome.links]
        made, right = Counter(x.rule for x in links), Counter(x.rule for x in links if x.right)
        answers = sum((outcome.answer for outcome in self.outcomes), Counter[str]())
        for name in self.passes:
            made[name] += answers[f"made {name}"]
            right[name] += answers[f"right {name}"]
        return {
            name: {
                "kind": self.passes.get(name, LINK),
                "links": made[name],
                "correct": right[name],
                "precision": right[name] / (made[name] or 1),
            }
            for name in dict.fromkeys([*self.passes, *made] if self.complete else +made)
        }

    def reasons(self) -> dict[str, Any]:
        """The shares of all links by what decided, and of those that rest on a model's score.

        `score_only` have no other reason; `score_decisive` have none that their rival lacks.
        """
        links = [mention for outcome in self.outcomes for mention, _ in outcome.result.links()]
        deciders, total = Counter(link.decided_by for link in links), len(links) or 1
        scored = [link for link in links if not set(SCORES).isdisjoint(link.reasons)]
        return {
            "links": len(links),
            "decided_by": {name: deciders[name] / total for name in get_args(Decider)},
            "score_only": sum(link.reasons[0] in SCORES for link in scored) / total,
            "score_decisive": len(scored) / total,
        }

    def by_document(self) -> list[dict[str, Any]]:
        return [{"id": o.sample.id, **metrics.scores(o.counts)} for o in self.complete]


class Bench:
    """A labelled corpus. Each annotator reads it once, however many rulesets are tried."""

    def __init__(
        self,
        samples: Sequence[Sample],
        setting: Setting,
        track: Callable[[Sequence[Any], str], Iterable[Any]] = lambda items, _: items,
    ) -> None:
        if not samples:
            raise SieveError("there is no document to work on")
        self.samples, self.setting, self.track = samples, setting, track
        self.keys = [[] if sample.gold is None else setting.key(sample) for sample in samples]
        self._annotated: dict[Hashable, list[Annotated]] = {}
        self._runs: list[State | None] = [None] * len(samples)
        """Each document's last, whose attributes and indexes serve the next ruleset."""

    def documents(self, resolver: Resolver) -> list[Annotated]:
        """The resolver's inputs, annotated."""
        if (key := resolver.annotation_key) not in self._annotated:
            documents = map(self.setting.document, self.track(self.samples, "Annotating"))
            self._annotated[key] = list(map(resolver.annotate, documents))
        return self._annotated[key]

    def part(self, chosen: slice) -> "Bench":
        """Some of the documents, with the annotations that have been made."""
        part = Bench(self.samples[chosen], self.setting, self.track)
        part._annotated = {key: made[chosen] for key, made in self._annotated.items()}
        return part

    def evaluate(self, resolver: Resolver, reasons: bool = False) -> Evaluation:
        """The links have their `reasons` and rivals only on request."""
        rows = zip(self.samples, self.keys, self.documents(resolver), self._runs, strict=True)
        outcomes = [self._outcome(resolver, *row, reasons) for row in rows]
        self._runs = [outcome.case.state for outcome in outcomes]
        return Evaluation(outcomes, {each.name: each.kind for each in resolver.passes}, resolver)

    def _outcome(
        self,
        resolver: Resolver,
        sample: Sample,
        key: list[list[Span]],
        document: Annotated,
        earlier: State | None,
        reasons: bool,
    ) -> Outcome:
        setting = self.setting
        state, last = resolver.run(document, earlier=earlier), setting.last(sample)
        result, case = (
            resolver.result(state, singletons=setting.singletons, reasons=reasons, named=False),
            Case(resolver, state, key, last),
        )
        key = metrics.distinct(key, setting.singletons)
        response = [[s for s in spans if not last or s <= last] for spans in result.spans()]
        entity, moved = metrics.owners(key), {}
        if setting.head_match:
            parsed = sample.annotated if sample.document.heads else document
            spans = metrics.owners(response)
            moved = alignment.by_head(parsed, resolver.head, entity, spans, sample.heads, {})
        links = []
        for pair in result.links():
            a, b = (moved.get((m.start, m.end), (m.start, m.end)) for m in pair)
            if not last or (pair[0].start, pair[0].end) <= last:
                links.append(
                    Judged(a, b, pair[0].rule or "", entity.get(a, -1) == entity.get(b, -2))
                )
        response = [[moved.get(span, span) for span in spans] for spans in response]
        return Outcome(
            sample, result, key, metrics.distinct(response, setting.singletons), links, case
        )
