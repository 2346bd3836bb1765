"""Expand the features that YAML declares into templates: products of atoms."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod

import numpy as np

from sieve.data.errors import SieveError
from sieve.engine.logic import Compiler
from sieve.engine.matchers import Matcher
from sieve.engine.pairs import Bools, Pairs
from sieve.engine.ranker.atoms import Atom, NewEntity, Value
from sieve.extension.functions import LIST, LOGIC, Call
from sieve.ruleset.specs import LinkSpec

Template = tuple[str, ...]
"""The names of the atoms in a product."""
MOST_TEMPLATES = 5000


class Features:
    """A ranked pass's templates. Unions are lists, and products multiply out."""

    def __init__(
        self, calls: Sequence[Call], compiler: Compiler, rules: Sequence[LinkSpec]
    ) -> None:
        self._compiler, self._rules = compiler, rules
        self.atoms: dict[str, Atom] = {}
        self.matchers: list[Matcher] = []
        self.from_rules: set[str] = set()
        """The atoms that `rules` supplies. A ruleset may have more of them than its model."""
        self.templates = list(dict.fromkeys(self._union(calls)))

    def _atom(self, atom: Atom) -> list[Template]:
        self.atoms.setdefault(atom.name, atom)
        return [(atom.name,)]

    def _matcher(self, call: Call) -> list[Template]:
        matcher = self._compiler.matcher(call)
        if matcher not in self.matchers:
            self.matchers.append(matcher)
        return self._atom(Atom(matcher.name, matcher.over))

    def _value(self, side: str, attribute: str) -> Template:
        rare_as = self._compiler.registry.rule("attribute", attribute).marks.get("rare_as")
        return self._atom(Value(side, attribute, rare_as))[0]

    def _union(self, calls: Iterable[Call]) -> list[Template]:
        return [template for call in calls for template in self._expand(call)]

    def _expand(self, call: Call) -> list[Template]:
        name, given = call.name, call.given
        if name == LIST:
            return self._union(call.parts)
        if name == "product":
            factors = [self._expand(factor) for factor in call.parts]
            if prod(map(len, factors)) > MOST_TEMPLATES:
                raise SieveError(f"a product of more than {MOST_TEMPLATES:,} feature templates")
            return [tuple(dict.fromkeys(sum(parts, ()))) for parts in product(*factors)]
        if name in ("anaphor", "antecedent", "pair"):
            sides = ("anaphor", "antecedent") if name == "pair" else (name,)
            attributes = [given] if isinstance(given, str) else given
            return [sum((self._value(side, a) for side in sides), ()) for a in attributes]
        if name == "new_entity":
            return self._atom(NewEntity())
        if name == "rules":
            found = list(dict.fromkeys(t for rule in self._rules for t in self._of_pass(rule)))
            self.from_rules.update(atom for (atom,) in found)
            return found
        if rule := self._compiler.registry.rules["feature"].get(name):
            if "members" in rule.marks:
                return self._union(map(Call.of, rule.marks["members"]))
            return self._atom(Atom(call.label, rule.bind(call)))
        return self._matcher(call)

    def _of_pass(self, rule: LinkSpec) -> Iterator[Template]:
        """Each of a pass's matchers, and the pass as a whole."""
        if rule.members:
            return
        leaves = list(_leaves(rule.match))
        for leaf in leaves:
            yield from self._matcher(leaf)
        match = self._compiler.matcher(rule.match)
        anaphor, antecedent = rule.anaphor, rule.antecedent

        def whole(pairs: Pairs) -> Bools:
            found: Bools = pairs.shared(match.over)
            for wanted, side in (anaphor, pairs.anaphor), (antecedent, pairs.antecedent):
                if wanted and np.count_nonzero(found & pairs.links):
                    found = found & pairs.mentions.shared(wanted.mask)[side.index]
            return found

        if len(leaves) > 1 or anaphor or antecedent:
            yield from self._atom(Atom(f"pass {rule.name}", whole))


def _leaves(call: Call) -> Iterator[Call]:
    if call.name not in LOGIC:
        yield call
    for part in call.parts:
        yield from _leaves(part)
