"""What passes of every kind have in common."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from sieve.data.errors import SieveError
from sieve.engine.annotator import Annotator
from sieve.engine.logic import Compiler
from sieve.engine.state import Constraint, State, Step, Verdict
from sieve.engine.vetoes import Vetoes
from sieve.extension.functions import Call, Rule
from sieve.extension.registry import Registry
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.specs import PassSpec


@dataclass(frozen=True)
class Context:
    """What the passes of one resolver share."""

    ruleset: Ruleset
    registry: Registry
    compiler: Compiler
    annotator: Annotator

    @cached_property
    def vetoes(self) -> Vetoes:
        return Vetoes(self.ruleset, self.compiler)

    def constraints(self, calls: Iterable[Call]) -> list[Constraint]:
        return [(call.label, self.registry.bind("constraint", call)) for call in calls]

    def passes(self) -> list["Pass"]:
        """The ruleset's passes over one document, each made by its kind."""
        made, _ = [], self.vetoes  # A veto's fault is no pass's.
        for name, spec in self.ruleset.passes:
            kind = self.registry.rule("pass kind", name)
            is_class = isinstance(kind.function, type)
            try:
                made.append(kind.function(spec, self) if is_class else _Plain(spec, self, kind))
            except SieveError as error:
                raise self.ruleset.error(spec.name, str(error)) from None
        return [each for each in made if not each.across]


class Pass:
    """A subclass is a kind of pass. The fields of its `Spec` are the keys that YAML can give.

    One of them is named after the `kind`, and marks a pass as of that kind.
    """

    kind: str
    Spec: type[PassSpec] = PassSpec
    across = False
    """Whether it runs on a collection instead of a document."""

    def __init__(self, spec: Any, context: Context) -> None:
        self.name: str = spec.name
        self.context = context
        shared = (
            c for c in context.ruleset.constraints if {c.name, c.label}.isdisjoint(spec.waive)
        )
        self.constraints = (
            context.constraints([*spec.constraints, *shared]) + context.vetoes.on_clusters
        )
        for name in spec.waive:
            context.registry.rule("constraint", name.partition("(")[0])

    def check(self) -> None:
        """Read any model now, so that a missing or wrong one is reported before any work."""

    def run(self, state: State) -> None:
        """Add this pass's decisions to `state`, and steps for the watched mentions to its trace."""
        raise NotImplementedError

    def veto(self, state: State, first: int, second: int) -> str | None:
        """What keeps this pass from linking the first mention to the second, if anything does."""
        if veto := state.veto(first, second, state.constraints + self.constraints):
            return veto
        vetoes, ends = self.context.vetoes, (state.mentions[first], state.mentions[second])
        return vetoes.on_merge(*ends) if self.kind == "merge" else vetoes.on_link(*ends)

    def apply(self, state: State) -> None:
        """Run. For a watched mention that it says nothing of, the trace gets the link it made."""
        before = len(state.trace)
        self.run(state)
        if not state.watched:
            return
        for index in sorted(state.watched - {step.anaphor.index for step in state.trace[before:]}):
            step, link = Step(self.name, state.mentions[index]), state.links.get(index)
            if link and link.rule == self.name:
                step.verdicts.append(Verdict(link.antecedent, "chosen", ", ".join(link.reasons)))
            else:
                step.skipped = "it gave this mention no link"
            state.trace.append(step)


class _Plain(Pass):
    """A kind that is a plain function."""

    def __init__(self, spec: PassSpec, context: Context, kind: Rule) -> None:
        super().__init__(spec, context)
        self.kind = kind.name
        self._function = partial(kind.function, **vars(getattr(spec, kind.name)))

    def run(self, state: State) -> None:
        self._function(state, self)
