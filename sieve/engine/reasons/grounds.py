"""A link's grounds: what decided, the conditions that hold, and the rival that they tell it from.

Each condition is tested on the pair itself, so none rests on what a model is thought to have seen.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, islice

from sieve.data.mentions import Mention
from sieve.engine.linking import LinkPass
from sieve.engine.matchers import Matcher, Test
from sieve.engine.merging import MergePass
from sieve.engine.passes import Context, Pass
from sieve.engine.ranking import RankPass
from sieve.engine.reasons import position, rivals
from sieve.engine.reasons.rivals import Rival
from sieve.engine.reasons.speech import Speech
from sieve.engine.reasons.words import Words
from sieve.engine.speakers.speaking import SpeakersPass
from sieve.engine.state import Grounds, Link, Reason, State
from sieve.extension.functions import LOGIC, Call
from sieve.extension.wording import Trait


class Reasoner:
    """What the reasons of all of one resolver's runs share."""

    def __init__(self, context: Context, passes: Sequence[Pass]) -> None:
        self.context, self.passes = context, {each.name: each for each in passes}
        self.words = Words(context.registry)
        self._conditions: dict[str, tuple[list[Matcher], list[Matcher]]] = {}

    def __call__(self, state: State) -> "Reasons":
        return Reasons(self, state)

    def conditions(self, this: RankPass) -> tuple[list[Matcher], list[Matcher]]:
        """The matchers that are reasons when they hold, and those that are if the rival fails.

        The first are the ruleset's own and the plugins' evidence. The second are common ones that
        its link passes ask for or that its model rewards, such as agreement.
        """
        if this.name not in self._conditions:
            registry, compile = self.context.registry, self.context.compiler.matcher
            named = (name for wording in registry.wordings for name in wording.evidence)
            evidence = [compile(Call.of(n)) for n in named if n in registry.rules["matcher"]]
            specs = (spec for spec in self.context.ruleset.rules if not spec.members)
            asked = (compile(call) for spec in specs for call in _asked(spec.match))
            used = [m for m in dict.fromkeys(chain(asked, this.rewarded())) if m not in evidence]
            used = [m for m in used if m.name != "same_entity"]  # After the run it always holds.
            common = {*self.words.worded, "not"}
            own = [m for m in used if m.name.partition("(")[0] not in common]
            self._conditions[this.name] = own + evidence, [m for m in used if m not in own]
        return self._conditions[this.name]

    def traits(self, anaphor: Mention, antecedent: Mention) -> list[Trait]:
        offered = (each.traits(anaphor, antecedent) for each in self.context.registry.wordings)
        return [trait for trait in chain.from_iterable(offered) if trait.fits(antecedent)]


def _asked(call: Call) -> Iterator[Call]:
    """The matchers that a `match` wants to hold."""
    if call.name not in LOGIC:
        yield call
    elif call.name != "not":
        yield from chain.from_iterable(map(_asked, call.parts))


class Reasons:
    """The grounds of the links of one finished run."""

    def __init__(self, reasoner: Reasoner, state: State) -> None:
        self._reasoner, self._state, self._reason = reasoner, state, reasoner.words.reason
        self._tests: dict[Matcher, Test] = {}

    @cached_property
    def _speech(self) -> Speech:
        return Speech(self._state, self._reasoner.passes, self._reasoner.words)

    def of(self, mention: Mention) -> Grounds:
        """Those of a mention that has a link."""
        link = self._state.links[mention.index]
        this = self._reasoner.passes.get(link.rule)
        if isinstance(this, RankPass):
            return self._ranked(this, mention, link)
        if isinstance(this, LinkPass):
            return self._matched(this, mention, link)
        if isinstance(this, SpeakersPass):
            return self._speech.grounds(this, mention, link)
        reasons = list(map(self._reason, link.reasons))
        if isinstance(this, MergePass) and reasons:
            reasons[0] = reasons[0]._replace(words=f"as whole entities, {reasons[0].words}")
        rival = link.rival if link.rival and link.rival.cluster is not mention.cluster else None
        return Grounds(link.decided_by if this else "declaration", reasons, rival)

    def rivals(self, mention: Mention) -> list[Rival]:
        """The best candidates of other entities, starting with the rival of its link.

        Where that was no ranked link, those of the last ranked pass to score it follow.
        """
        state, passes = self._state, self._reasoner.passes
        link = state.links.get(mention.index)
        this, first = passes.get(link.rule) if link else None, link and self.of(mention).rival
        found = rivals.matching(state, this, mention) if isinstance(this, LinkPass) else []
        for name in reversed(state.scored):
            for rival in islice(rivals.ranked(state, name, mention), 2 * rivals.MOST):
                if all(rival.mention.cluster is not each.mention.cluster for each in found):
                    veto = rivals.barred(state, passes[name], mention, rival.mention)
                    found.append(rival._replace(veto=veto))
        if first:
            same = next((each for each in found if each.mention.cluster is first.cluster), None)
            found = [each for each in found if each is not same]
            found.insert(0, same._replace(mention=first) if same else Rival(first))
        return found[: rivals.MOST]

    def _matched(self, this: LinkPass, anaphor: Mention, link: Link) -> Grounds:
        antecedent, found = link.antecedent, rivals.matching(self._state, this, anaphor)
        reasons = list(map(self._reason, link.reasons))
        selector = Reason(this.selector, f"of those that fit, {self._reason(this.selector).words}")
        if link.reasons == (this.selector,):
            reasons = [selector]
        traits = self._reasoner.traits(anaphor, antecedent)
        standing = position.standing(anaphor, antecedent, traits)
        if not found:
            return Grounds(
                link.decided_by, reasons + [Reason("", standing)] if standing else reasons
            )
        rival, _, veto = found[0]
        both = sorted((antecedent, rival), key=lambda m: (m.index > anaphor.index, -m.index))
        standing = standing if rival.index < anaphor.index else None
        if veto:
            reasons.append(_barred(veto))
        elif words := standing or position.contrast(rival, traits):
            reasons.append(Reason.said(words))
        elif this.select(anaphor, iter(both), None) is antecedent:
            reasons += [selector] * (selector not in reasons)
        elif veto := this.veto(self._state, anaphor.index, rival.index):
            reasons.append(Reason.said(f"{veto} keeps its cluster from its rival's"))
        return Grounds(link.decided_by, reasons, rival)

    def _ranked(self, this: RankPass, anaphor: Mention, link: Link) -> Grounds:
        state, antecedent, rival = self._state, link.antecedent, link.rival
        if not rival or rival.cluster is anaphor.cluster:
            rival = next((each.mention for each in rivals.ranked(state, this.name, anaphor)), None)
        telling, common = self._reasoner.conditions(this)
        reasons, apart = list[Reason](), False
        for matcher, shared in self._holding(telling, anaphor, antecedent, rival):
            if not (reasons and shared):
                reasons.append(self._reason(matcher.name))
            if apart := not shared:
                break
        for weight, shared in self._holding(this.favoured, anaphor, antecedent, rival):
            if not shared:
                words = f"it fits the ruleset's {weight.name}"
                reasons, apart = [Reason(weight.name, words), *reasons], True
        traits = self._reasoner.traits(anaphor, antecedent)
        if standing := position.standing(anaphor, antecedent, traits, by_entity=not apart):
            reasons.append(Reason.said(standing))
            apart = apart or not rival or rival.index < anaphor.index
        if not apart:
            held = self._holding(common, anaphor, antecedent, rival)
            own = next((self._reason(matcher.name) for matcher, shared in held if not shared), None)
            told = rival and self._told_apart(this, anaphor, antecedent, rival, traits, reasons)
            reasons.append(told or own or Reason(link.reasons[0], "preferred for its score alone"))
        return Grounds(link.decided_by, reasons, rival)

    def _holding(
        self, matchers: list[Matcher], anaphor: Mention, antecedent: Mention, rival: Mention | None
    ) -> Iterator[tuple[Matcher, bool]]:
        """Those that hold for the link, each with whether it holds for the rival too."""
        tests = self._tests
        for matcher in matchers:
            if not (test := tests.get(matcher)):
                test = tests[matcher] = self._state.mentions.shared(matcher.test)
            if test(anaphor, antecedent):
                yield matcher, bool(rival and test(anaphor, rival))

    def _told_apart(
        self,
        this: Pass,
        anaphor: Mention,
        antecedent: Mention,
        rival: Mention,
        traits: list[Trait],
        shared: list[Reason],
    ) -> Reason | None:
        """Nearness counts only between two that a condition speaks for."""
        if words := position.contrast(rival, traits):
            return Reason.said(words)
        if veto := rivals.barred(self._state, this, anaphor, rival):
            return _barred(veto)
        if shared and rival.end <= antecedent.start and antecedent.index < anaphor.index:
            return Reason.said("nearer than its rival")
        return None


def _barred(veto: str) -> Reason:
    return Reason.said(f"its rival is barred by {veto}")
