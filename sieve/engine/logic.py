"""`all`, `any` and `not` over matchers, and the step from calls to matchers."""

from collections.abc import Sequence

import numpy as np

from sieve.data.mentions import Mention, Mentions
from sieve.engine import forms, matchers
from sieve.engine.matchers import Index, Matcher, Test
from sieve.engine.pairs import Bools, Pairs
from sieve.extension.functions import LOGIC, Call, Named
from sieve.extension.registry import Registry
from sieve.ruleset.filters import Filter
from sieve.ruleset.specs import Description, Distance
from sieve.ruleset.values import Key

_STYLES = {
    "key": matchers.SameKey,
    "sets": matchers.Compatible,
    "pointer": matchers.Pointer,
    "arithmetic": matchers.Arithmetic,
}


class Not(Matcher):
    def __init__(self, name: str, part: Matcher) -> None:
        self.name, self.part, self.cost = name, part, max(part.cost, 1)

    def test(self, mentions: Mentions) -> Test:
        test = mentions.shared(self.part.test)
        return lambda anaphor, antecedent: not test(anaphor, antecedent)

    def over(self, pairs: Pairs) -> Bools:
        return ~pairs.shared(self.part.over)


class All(Matcher):
    def __init__(self, name: str, parts: Sequence[Matcher]) -> None:
        self.name, self.parts = name, sorted(parts, key=lambda part: part.cost)
        self.cost = max((part.cost for part in parts), default=0)
        self.indexed = any(part.indexed for part in parts)
        self.rough = next((part.rough for part in self.parts if part.indexed), False)

    def test(self, mentions: Mentions) -> Test:
        tests = [mentions.shared(part.test) for part in self.parts]

        def every(anaphor: Mention, antecedent: Mention) -> bool:
            for test in tests:  # noqa: SIM110 - a generator would double the cost
                if not test(anaphor, antecedent):
                    return False
            return True

        return tests[0] if len(tests) == 1 else every

    def over(self, pairs: Pairs) -> Bools:
        answers = pairs.links
        for part in self.parts:
            slow = part.cost == Matcher.cost
            answers = part.where(pairs, answers) if slow else answers & pairs.shared(part.over)
        return answers

    def index(self, mentions: Mentions, per_key: int) -> Index:
        return next(part for part in self.parts if part.indexed).index(mentions, per_key)

    def reasons(self, anaphor: Mention, antecedent: Mention) -> tuple[str, ...]:
        return tuple(name for part in self.parts for name in part.reasons(anaphor, antecedent))

    def failure(self, anaphor: Mention, antecedent: Mention) -> str | None:
        return next(filter(None, (part.failure(anaphor, antecedent) for part in self.parts)), None)


class Condition(All):
    """A named condition. Its name says more than its parts do."""

    def __init__(self, name: str, parts: Sequence[Matcher], called: str) -> None:
        super().__init__(name, parts)
        self._called = called

    def reasons(self, anaphor: Mention, antecedent: Mention) -> tuple[str, ...]:
        return (self._called,)

    def failure(self, anaphor: Mention, antecedent: Mention) -> str | None:
        failed = super().failure(anaphor, antecedent)
        return failed and self._called + f" ({failed})" * failed.isidentifier()


class Either(Matcher):
    def __init__(self, name: str, parts: Sequence[Matcher]) -> None:
        self.name, self.parts = name, parts
        self.cost = max(part.cost for part in parts)
        self.indexed = all(part.indexed for part in parts)
        self.rough = any(part.rough for part in parts)

    def test(self, mentions: Mentions) -> Test:
        tests = [mentions.shared(part.test) for part in self.parts]
        return lambda anaphor, antecedent: any(test(anaphor, antecedent) for test in tests)

    def over(self, pairs: Pairs) -> Bools:
        return np.logical_or.reduce([pairs.shared(part.over) for part in self.parts])

    def index(self, mentions: Mentions, per_key: int) -> Index:
        indexes = [part.index(mentions, per_key) for part in self.parts]

        def earlier(anaphor: Mention) -> Sequence[int]:
            found: Sequence[int] = ()
            for index in indexes:
                if own := index(anaphor):
                    found = matchers.merged(found, own)
            return found

        return earlier

    def reasons(self, anaphor: Mention, antecedent: Mention) -> tuple[str, ...]:
        held = next(part for part in self.parts if not part.failure(anaphor, antecedent))
        return held.reasons(anaphor, antecedent)


class Compiler:
    """Turns calls into matchers, one object for each declaration, so that they share their work."""

    def __init__(self, registry: Registry) -> None:
        self.registry = registry
        self._made: dict[str, Matcher] = {}

    def matcher(self, call: Call) -> Matcher:
        """The matcher for a call. A list means `all`."""
        if call.label not in self._made:
            self._made[call.label] = self._make(call)
        return self._made[call.label]

    def described(self, name: str, description: Description) -> Matcher:
        """One matcher for two filters and a `match`."""
        sides = {side: getattr(description, side) for side in forms.SIDES}
        filters = [forms.Fits(side, side, wanted) for side, wanted in sides.items() if wanted]
        return All(name, [*filters, self.matcher(description.match)])

    def _form(self, call: Call) -> Matcher | None:
        name, given = call.label, call.given
        match call.name:
            case "anaphor" | "antecedent":
                return forms.Fits(name, call.name, Filter(given))
            case "same_entity":
                return forms.SameEntity(name)
            case "within":
                return forms.Within(name, Distance(**given))
            case "equal":
                keys = [Key.of(given[side]) for side in forms.SIDES]
                return forms.Equal(name, keys, given.get("ignore_case", False))
            case "parts":
                steps = (given.get(side, []) for side in forms.SIDES)
                paths = [[each] if isinstance(each, str) else each for each in steps]
                inner = self.matcher(Call.of(given.get("match", "same_entity")))
                return forms.Parts(name, paths, inner)
        return None

    def _make(self, call: Call) -> Matcher:
        name, parts = call.label, list(map(self.matcher, call.parts))
        if call.name == "not":
            return Not(name, parts[0])
        if isinstance(call.given, Named):
            return Condition(name, parts, str(call.given))
        if call.name in LOGIC:
            return (Either if call.name == "any" else All)(name, parts)
        if call.name not in self.registry.rules["matcher"] and (form := self._form(call)):
            return form
        rule = self.registry.rule("matcher", call.name)
        if "keys" in rule.marks:
            return matchers.Sharing(name, rule.bind(call), rule.marks["keys"])
        return _STYLES.get(rule.marks.get("style", ""), Matcher)(name, rule.bind(call))
