"""Link passes: each undecided mention looks back for a candidate that matches."""

from collections.abc import Callable, Sequence
from itertools import chain

from sieve.data.mentions import Mention, Mentions
from sieve.engine.passes import Context, Pass
from sieve.engine.state import Link, State, Step, Verdict
from sieve.engine.windows import bounds, reach
from sieve.ruleset.specs import LINK, LinkSpec


class AntecedentPass(Pass):
    """What link and rank passes have in common."""

    def __init__(self, spec: LinkSpec, context: Context) -> None:
        super().__init__(spec, context)
        self.anaphor, self.antecedent, self.window = spec.anaphor, spec.antecedent, spec.window
        self._own_match = context.compiler.matcher(spec.match)
        self.match = context.vetoes.applied_to(self._own_match)

    def anaphors(self, state: State) -> list[Mention]:
        """The mentions that this pass decides on."""
        for mention in map(state.mentions.__getitem__, sorted(state.watched)):
            if not state.undecided[mention.index]:
                state.trace.append(Step(self.name, mention, "already decided"))
            elif failure := self.anaphor.failure(mention):
                state.trace.append(Step(self.name, mention, f"the anaphor fails {failure}"))
        return self.anaphor.flagged(state.mentions, state.undecided)

    def rejection(self, anaphor: Mention, candidate: Mention) -> Verdict | None:
        """Why a candidate is not even considered, if it is for its attributes."""
        if failure := self.antecedent.failure(candidate):
            return Verdict(candidate, "filtered", failure)
        if failure := self._own_match.failure(anaphor, candidate):
            return Verdict(candidate, "failed", failure)
        if veto := self.context.vetoes.on_link(anaphor, candidate):
            return Verdict(candidate, "vetoed", veto)
        return None


class LinkPass(AntecedentPass):
    """Links each mention to the candidate that the selector takes from those that match."""

    kind, Spec = LINK, LinkSpec

    def __init__(self, spec: LinkSpec, context: Context) -> None:
        super().__init__(spec, context)
        self.selector, self.lists_members = spec.select.label, spec.members
        self.select = context.registry.bind("selector", spec.select)

    def _reach(self, mentions: Mentions) -> Callable[[Mention], Sequence[int]]:
        return reach(self._own_match, self.window, mentions, self.antecedent)

    def run(self, state: State) -> None:
        anaphors = self.anaphors(state)
        if not anaphors:
            return
        mentions, constraints = state.mentions, state.constraints + self.constraints
        near, test = self._reach(mentions), mentions.shared(self.match.test)
        accepts, veto, get = self.antecedent.accepts, state.veto, mentions.__getitem__
        previous: Mention | None = None
        for anaphor in anaphors:
            nearby = near(anaphor)
            if not nearby and anaphor.index not in state.watched:
                continue
            matching = (b for b in map(get, nearby) if accepts(b) and test(anaphor, b))
            if self.lists_members:
                chosen = sorted(matching, key=lambda member: member.index)
                chosen = chosen if len(chosen) > 1 else []
            else:
                allowed = (b for b in matching if not veto(anaphor.index, b.index, constraints))
                first = next(allowed, None)
                best = first and self.select(anaphor, chain([first], allowed), previous)
                chosen = [best] if best else []
            if anaphor.index in state.watched:
                state.trace.append(self._account(state, anaphor, set(nearby), chosen))
            if chosen and self.lists_members:
                state.members[anaphor.index] = self.name, chosen
                state.undecided[anaphor.index] = False
            elif chosen:
                previous = chosen[0]
                reasons = self.match.reasons(anaphor, previous) or (self.selector,)
                state.link(anaphor.index, Link(previous, self.name, reasons))

    def _account(
        self, state: State, anaphor: Mention, nearby: set[int], chosen: list[Mention]
    ) -> Step:
        step = Step(self.name, anaphor)
        for index in sorted(nearby.union(range(anaphor.index)), reverse=True):
            candidate = state.mentions[index]
            if candidate in chosen:
                reasons = ", ".join(self.match.reasons(anaphor, candidate))
                verdict = Verdict(candidate, "chosen", reasons or self.selector)
            elif index < bounds(self.window, anaphor)[0]:
                verdict = Verdict(candidate, "out of reach", "the window")
            elif rejection := self.rejection(anaphor, candidate):
                verdict = rejection
            elif index not in nearby:
                verdict = Verdict(candidate, "out of reach", "the window's per_key")
            elif veto := self.veto(state, anaphor.index, index):
                verdict = Verdict(candidate, "vetoed", veto)
            else:
                rival = f"“{chosen[0].text}”" if chosen else "none"
                verdict = Verdict(candidate, "lost", f"{self.selector} took {rival}")
            step.verdicts.append(verdict)
        return step
