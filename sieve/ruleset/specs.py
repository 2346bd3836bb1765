"""A ruleset's parts as frozen, typed values. A field is a YAML key; its type gives the schema."""

from dataclasses import dataclass, field, fields, make_dataclass
from functools import cache, cached_property
from typing import Annotated, Any, Literal

from sieve.data.errors import SieveError
from sieve.extension.decorators import File, Shape
from sieve.extension.functions import Call, Rule
from sieve.extension.registry import Registry
from sieve.ruleset.filters import Filter
from sieve.ruleset.shapes import calls
from sieve.ruleset.values import Key

LINK = "link"
"""The kind of a pass that has no key which names another."""
Text = Annotated[str, Shape({"pattern": r"\S"})]
Count = Annotated[int, Shape({"minimum": 0})]
Weight = Annotated[float, Shape({"minimum": 0})]
Learner = Literal["perceptron", "loglinear", "stumps"]
Match = Annotated[Call, calls("matcher", or_list=True)]
EntityMatch = Annotated[Call, calls("entity matcher", or_list=True)]


@dataclass(frozen=True)
class MentionsSpec:
    """How mentions are found."""

    annotator: Annotated[Call, calls("annotator")] = Call.of("encoder")
    scheme: Text = "ontonotes"
    head: Annotated[Call, calls("head finder")] = Call.of("dependency")
    singletons: Filter = Filter({})


@dataclass(frozen=True)
class ConfidenceSpec:
    """The model of each mention's confidence, and the least that `rewrite` asks for."""

    model: File = None
    floor: Annotated[float, Shape({"minimum": 0, "maximum": 1})] = 0.8
    trust: tuple[Text, ...] = ()
    """The passes whose links the model takes at their word."""


@dataclass(frozen=True, kw_only=True)
class PassSpec:
    """What a pass of any kind has."""

    name: Text
    description: Text = ""
    constraints: tuple[Annotated[Call, calls("constraint")], ...] = ()
    waive: tuple[Text, ...] = ()
    """The ruleset's constraints that don't bind this pass."""


@dataclass(frozen=True, kw_only=True)
class Distance:
    """The most that two mentions may lie apart. 0 means in the same one."""

    mentions: Count | None = None
    sentences: Count | None = None
    paragraphs: Count | None = None
    turns: Count | None = None
    sections: Count | None = None

    @cached_property
    def limits(self) -> dict[str, int]:
        """Those that are given, by unit."""
        given = {each.name: getattr(self, each.name) for each in fields(Distance)}
        return {unit: most for unit, most in given.items() if most is not None}


@dataclass(frozen=True, kw_only=True)
class Window(Distance):
    """How far a pass looks back, and `ahead` in sentences."""

    ahead: Count | None = None
    per_key: Count = 20
    """The nearest mentions taken from one bucket of an index; more would be quadratic."""


@dataclass(frozen=True, kw_only=True)
class LinkSpec(PassSpec):
    anaphor: Filter = Filter({})
    antecedent: Filter = Filter({})
    window: Window = Window()
    match: Match = Call.of([])
    select: Annotated[Call, calls("selector")] = Call.of("nearest")
    members: bool = False


@dataclass(frozen=True, kw_only=True)
class Description:
    """What an anaphor and a candidate may fit."""

    anaphor: Filter = Filter({})
    antecedent: Filter = Filter({})
    match: Match = Call.of([])


@dataclass(frozen=True, kw_only=True)
class HandWeight(Description):
    """One of a ranked pass's `weights`."""

    name: Text
    add: Annotated[float, Shape({"minimum": -1000, "maximum": 1000})]
    new_entity: bool = False
    """Whether it adds to having no antecedent."""

    def __post_init__(self) -> None:
        if self.new_entity and (self.antecedent or self.match != Description.match):
            raise SieveError(f"weight {self.name!r}: `new_entity` goes with `anaphor` alone")


@dataclass(frozen=True, kw_only=True)
class Together:
    """Two mentions that no cluster may hold. One filter serves for both."""

    holds: Annotated[tuple[Filter, ...], Shape({"minItems": 1, "maxItems": 2})]
    differing: Key | None = None
    match: Match | None = None
    window: Window = Window()

    def __post_init__(self) -> None:
        if self.window != Window() and not self.match:
            raise SieveError("`window` needs a `match`; write `match: []` for any two within it")


@dataclass(frozen=True, kw_only=True)
class Veto:
    """One item of `forbid`."""

    name: Text
    description: Text = ""
    link: Annotated[Description, Shape({"minProperties": 1})] | None = None
    cluster: Together | None = None

    def __post_init__(self) -> None:
        if (self.link is None) == (self.cluster is None):
            raise SieveError("give either `link` or `cluster`")


@dataclass(frozen=True)
class Losses:
    """What each mistake costs; None leaves it to the learner."""

    false_anaphor: Weight | None = None
    false_new: Weight | None = None
    wrong_link: Weight | None = None


@dataclass(frozen=True)
class Ranking:
    """What stands under `rank`."""

    features: Annotated[tuple[Annotated[Call, calls("feature")], ...], Shape({"minItems": 1})]
    model: File = None
    threshold: float = 0.0
    pooling: Weight = 0.0
    weights: tuple[HandWeight, ...] = ()
    skip: Filter = Filter({})
    """Mentions that aren't worth scoring, unless `weights` or `threshold` favour a link."""
    reach: tuple[Annotated[Call, calls("matcher")], ...] | None = None
    learner: Annotated[Learner, Shape({"title": "learner"})] = "perceptron"
    latent: bool = True
    losses: Losses = Losses()
    rate: Weight | None = None
    epochs: Annotated[int, Shape({"minimum": 1})] = 10
    rare: Count = 20
    least_count: Count = 1


@dataclass(frozen=True, kw_only=True)
class RankSpec(LinkSpec):
    rank: Ranking

    def __post_init__(self) -> None:
        if self.members:
            raise SieveError("a ranked pass can't list `members`")


def kind_of(written: dict[str, Any], registry: Registry) -> str | None:
    """The kind whose key a pass has."""
    return next((kind for kind in registry.rules["pass kind"] if kind in written), None)


@cache
def spec_type(kind: Rule) -> type:
    """A class's `Spec`; for a function, one with its parameters under its name."""
    if isinstance(kind.function, type):
        return kind.function.Spec  # type: ignore[attr-defined]
    settings: list[Any] = [
        (p.name, Any if p.annotation is p.empty else p.annotation)
        + (() if p.default is p.empty else (field(default_factory=lambda p=p: p.default),))  # type: ignore[misc]
        for p in kind.parameters
    ]
    own = kind.name, make_dataclass("Settings", settings, frozen=True, kw_only=True)
    return make_dataclass("Spec", [own], bases=(PassSpec,), frozen=True, kw_only=True)
