"""The conditions that a suggestion can be made of, drawn from the registry and the corpus."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any

from sieve.data.mentions import Mention
from sieve.extension.decorators import Attribute
from sieve.extension.functions import Rule
from sieve.extension.registry import Registry
from sieve.ruleset.extending import Written

KINDS = ("attribute", "matcher", "constraint", "selector")
"""The kinds of rule that suggestions use."""
SIDES = ("anaphor", "antecedent")
MATCH, WINDOW = "match", "window"
NEAR = 30
"""The mentions back that a pass without an index looks."""
FEW = 16
"""An attribute with at most this many values has categories; one with more has words or names."""
COMMONEST = {"anaphor": 20, "antecedent": 6}
"""How many of an attribute's words are tried on each side."""
SCALE = 6
"""Up to this many declared values are also tried as a scale: the first two, the first three."""
OBSCURE = 2
"""The weight of a condition on tags, words or numbers, which tells a reader less."""
UNIQUE = 0.7
"""With this many distinct values a mention, an attribute holds running text, not names."""
LEAST_SEEN = 5
TELLING = 0.15
"""The least share of a set's value that must be in sets of one or two."""


@dataclass(frozen=True)
class Condition:
    """One test of a pair: a filter on one side, a matcher or a window."""

    part: str
    key: str
    """The attribute, the matcher or the window's unit."""
    given: Any = None
    """A filter's tuple of values or its upper limit, a matcher's parameter, or a window's size."""
    negated: bool = False
    weight: float = field(default=1, compare=False)
    """How much it lengthens a pass."""

    def __invert__(self) -> "Condition":
        return replace(self, negated=not self.negated)

    def written(self) -> Any:
        """As YAML has it."""
        given = self.given
        if self.part in SIDES and isinstance(given, int):
            return {self.key: {"at_least": given + 1} if self.negated else {"at_most": given}}
        if isinstance(given, tuple):
            given = given[0] if len(given) == 1 else list(given)
        if self.negated and isinstance(given, bool):
            return {self.key: not given}
        plain = self.key if given is None else {self.key: given}
        return {"not": plain} if self.negated else plain

    def as_matcher(self) -> "Condition":
        """A window as a veto has to say it. Any other condition stays as it is."""
        if self.part != WINDOW:
            return self
        return Condition(MATCH, "within", {self.key: self.given}, self.negated)


NEARBY = Condition(WINDOW, "mentions", NEAR)
WINDOWS = [
    NEARBY,
    *(Condition(WINDOW, "sentences", size) for size in (0, 1, 2, 3, 5, 10, 20)),
    *(Condition(WINDOW, "mentions", size) for size in (1, 2, 4, 8, 15)),
]


def written(conditions: Sequence[Condition], old: Written | None = None) -> Written:
    """The keys of a pass that has these conditions, on top of those that `old` has for each key."""
    found: Written = {}
    for part in (*SIDES, WINDOW, MATCH):
        items = [condition.written() for condition in conditions if condition.part == part]
        if not items:
            continue
        inherited = (old or {}).get(part, [] if part == MATCH else {})
        if part == MATCH:
            found[part] = [*(inherited if isinstance(inherited, list) else [inherited]), *items]
        elif part == WINDOW:
            found[part] = window = dict(inherited)
            for unit, size in (entry for item in items for entry in item.items()):
                window[unit] = min(size, window.get(unit, size))
        else:
            found[part] = _filter(inherited, items)
    return found


def _filter(inherited: Written, items: list[Written]) -> Written:
    """One mapping for filters that must all hold, though it can have each key only once."""
    found, refused = dict(inherited), list[Written]()
    plain = [item for item in items if "not" not in item]
    for item in (item["not"] for item in items if "not" in item):
        ((key, value),) = item.items()
        if same := next((other for other in refused if key in other), None):
            same[key] = list(dict.fromkeys([*_listed(same[key]), *_listed(value)]))
        else:
            refused.append(dict(item))
    if refused:
        plain.append({"not": refused[0] if len(refused) == 1 else {"any": refused}})
    for item in plain:
        found |= item if found.keys().isdisjoint(item) else {"all": [*found.get("all", ()), item]}
    return found


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


class Inventory:
    """What the plugins offer, less the rules that are named in `without`."""

    def __init__(
        self, registry: Registry, mentions: Sequence[Mention], without: Collection[str]
    ) -> None:
        self._rules = {
            kind: [rule for rule in registry.rules[kind].values() if rule.name not in without]
            for kind in KINDS
        }
        self._size = len(mentions)
        counted = ((rule, _values(rule, mentions)) for rule in self._rules["attribute"])
        self._values = {rule: values for rule, values in counted if values}

    def filters(self, side: str) -> Iterator[Condition]:
        """Those on attributes with declared values come first, and so win ties."""
        for rule in sorted(self._values, key=lambda rule: "values" not in rule.marks):
            counts = self._values[rule]
            plain = "values" in rule.marks or all(isinstance(value, bool) for value in counts)
            plain |= len(counts) <= FEW and all(isinstance(value, str) for value in counts)
            for values in _choices(rule, counts, COMMONEST[side]):
                yield Condition(side, rule.name, values, weight=1 if plain else OBSCURE)

    def matchers(self) -> Iterator[Condition]:
        """Those that need no parameter, then those that need an attribute.

        One that has an index gets the attributes that hold names, and any other the categories.
        """
        yield from (Condition(MATCH, r.name) for r in self._rules["matcher"] if not _needs(r))
        for rule in (rule for rule in self._rules["matcher"] if _needs(rule) == [Attribute]):
            for attribute, values in self._values.items():
                if not all(isinstance(value, str) for value in values):
                    continue
                named = 4 * FEW < len(values) < UNIQUE * values.total() and not attribute.gives_sets
                if named if rule.marks.get("style") == "key" else len(values) <= FEW:
                    yield Condition(MATCH, rule.name, attribute.name, weight=OBSCURE)

    def constraints(self) -> Iterator[Any]:
        """As YAML calls them. One that takes attributes gets each that can be left open."""
        sets = [
            rule.name
            for rule, counts in self._values.items()
            if ("values" in rule.marks if rule.gives_sets else counts.total() < self._size)
        ]
        for rule in self._rules["constraint"]:
            if not _needs(rule):
                yield rule.name
            elif _needs(rule) == [list[Attribute]]:
                yield from ({rule.name: [name]} for name in sets)

    def selectors(self) -> list[Rule]:
        return [rule for rule in self._rules["selector"] if not rule.parameters]


def _needs(rule: Rule) -> list[Any]:
    """The types of the parameters that have no default."""
    return [p.annotation for p in rule.parameters if p.default is p.empty]


def _values(attribute: Rule, mentions: Sequence[Mention]) -> Counter[Any]:
    """How often each value occurs; nothing if a filter couldn't name them."""
    counts: Counter[Any] = Counter()
    alone: Counter[Any] = Counter()
    for value in map(attrgetter(attribute.name), mentions):
        if isinstance(value, str | int):
            counts[value] += 1
        elif isinstance(value, frozenset | set) and all(isinstance(item, str) for item in value):
            counts.update(sorted(value))
            alone.update(value if len(value) <= 2 else ())
        elif value is not None:
            return Counter()
    # A value that is nearly always one of many would stand for "unknown", and mislead the reader.
    return Counter({v: n for v, n in counts.items() if not alone or alone[v] >= TELLING * n})


def _choices(attribute: Rule, counts: Counter[Any], most: int) -> Iterator[Any]:
    """The lists of values, and the limits, that are worth a filter."""
    declared = tuple(attribute.marks.get("values", ()))
    if all(isinstance(value, bool) for value in counts):
        yield (True,)
    elif all(isinstance(value, int) for value in counts):
        # Numbers with many values are places or codes, and mean nothing in another document.
        yield from sorted(counts)[:-1][:SCALE] if len(counts) <= FEW else ()
    else:
        common = counts.most_common(None if declared or len(counts) <= FEW else most)
        yield from ((value,) for value, count in common if count >= LEAST_SEEN)
        if len(declared) <= SCALE and not attribute.gives_sets:
            yield from (declared[size:] for size in range(2, len(declared) - 1))
