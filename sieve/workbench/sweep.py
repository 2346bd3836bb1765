"""Score rulesets for each value of one parameter."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from functools import cache
from typing import Any, NamedTuple

from sieve.data.errors import SieveError, unknown
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench
from sieve.scoring.metrics import METRICS

_SHORT = {"window": "window.mentions", "threshold": "rank.threshold"}
REWRITING = "rewriting"
FLOOR = "floor", "confidence.floor", "min-confidence", "min_confidence"
"""The names of the one parameter that changes no cluster."""


class Point(NamedTuple):
    ruleset: str
    value: Any
    precision: float
    recall: float
    f1: float
    conll: float


def defaults(parameter: str) -> tuple[str, str]:
    """The values and the metric that suit a parameter."""
    if parameter in FLOOR:
        return "0,0.3,0.5,0.6,0.7,0.75,0.8,0.85,0.9,0.95", REWRITING
    return "1,2,3,5,8,12,20,30,50,100", "pairwise"


def _with(spec: Any, keys: Sequence[str], value: Any) -> Any:
    """A copy of YAML data with a value set; a rule's bare name gains parameters on the way."""
    if not keys:
        return value
    if isinstance(spec, list):
        if not (keys[0].isdecimal() and int(keys[0]) < len(spec)):
            raise SieveError(f"{keys[0]!r} is no place in a list of {len(spec)}")
        return [_with(v, keys[1:], value) if n == int(keys[0]) else v for n, v in enumerate(spec)]
    spec = deepcopy(spec) if isinstance(spec, dict) else {}
    return spec | {keys[0]: _with(spec.get(keys[0]), keys[1:], value)}


def changes(resolver: Resolver, parameter: str, value: Any) -> dict[str, Any]:
    """The YAML that sets `mentions.head`, `passes.NAME.window.mentions`, or that of every pass."""
    if parameter in FLOOR:
        return {"confidence": {"floor": value}}
    keys = parameter.split(".")
    if keys[0] == "mentions":
        return {"mentions": _with(resolver.ruleset.written.mentions, keys[1:], value)}
    passes = {spec["name"]: spec for spec in resolver.ruleset.written.passes}
    if keys[0] == "passes" or keys[0] in passes:
        name, *keys = keys[keys[0] == "passes" :] or [""]
        if name not in passes or not keys:
            raise SieveError(
                unknown("pass", name, passes) if keys else "name a pass and a key of it"
            )
        passes = {name: passes[name]}
    keys = _SHORT.get(".".join(keys), ".".join(keys)).split(".")
    having = [spec for spec in passes.values() if keys[0] in spec]
    if not having and keys[0] == "rank":
        raise SieveError(f"ruleset {resolver.ruleset.name} has no such pass with `rank`")
    own, inner = keys[0], keys[1:]
    able = {spec.name for _, spec in resolver.ruleset.passes if hasattr(spec, own)}
    chosen = having or [p for p in passes.values() if p["name"] in able] or passes.values()
    changed = [{"name": p["name"], own: _with(p.get(own), inner, value)} for p in chosen]
    return {"passes": changed}


def sweep(
    resolvers: Sequence[Resolver], bench: Bench, parameter: str, values: Sequence[Any], metric: str
) -> Iterator[Point]:
    """A point for each ruleset and value."""
    if metric not in (metrics := (*METRICS, REWRITING)):
        raise SieveError(unknown("metric", metric, metrics))
    variants = [
        (r, value, r.changed(changes(r, parameter, value))) for r in resolvers for value in values
    ]
    unchanged = cache(bench.evaluate)
    for resolver, value, variant in bench.track(variants, "Sweeping"):
        found = unchanged(resolver) if parameter in FLOOR else bench.evaluate(variant)
        if "conll" not in found.scores:
            raise SieveError("a sweep needs a corpus with complete clusters")
        floor = variant.ruleset.confidence.floor
        own = found.rewriting(floor) if metric == REWRITING else found.scores[metric]
        rates = own["precision"], own["recall"], own["f1"]
        yield Point(resolver.ruleset.name, value, *rates, found.scores["conll"])
