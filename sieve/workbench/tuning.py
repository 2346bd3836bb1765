"""Search pass order, windows and thresholds, one change at a time."""

from collections.abc import Iterator
from random import Random

from sieve.data.errors import SieveError
from sieve.engine.linking import LinkPass
from sieve.engine.ranking import RankPass
from sieve.resolver import Resolver
from sieve.ruleset.extending import Written
from sieve.scoring.evaluation import Bench

LEAST_GAIN = 0.001
"""A change that gains less is more likely noise than not."""


def split(bench: Bench, share: float, seed: int) -> tuple[Bench, Bench]:
    """Documents to tune on, and documents held out to report on."""
    samples = list(bench.samples)
    if len(samples) < 2:
        raise SieveError("tuning needs two documents or more, so that one can be held out")
    Random(seed).shuffle(samples)
    held = min(max(round(share * len(samples)), 1), len(samples) - 1)
    return Bench(samples[held:], bench.setting, bench.track), Bench(
        samples[:held], bench.setting, bench.track
    )


def _options(resolver: Resolver, name: str) -> Iterator[Written]:
    names = [each.name for each in resolver.passes]
    place = names.index(name)
    written = next(spec for spec in resolver.ruleset.written.passes if spec["name"] == name)
    own, window = resolver.passes[place], written.get("window", {})
    if isinstance(own, RankPass):
        for step in (-1, -0.5, -0.25, 0.25, 0.5, 1):
            yield {"rank": {"threshold": round(own.threshold + step, 3)}}
    elif isinstance(own, LinkPass) and not window:
        yield from ({"window": {"sentences": size}} for size in (3, 10, 30))
    for unit in ("mentions", "sentences"):
        if size := window.get(unit):
            for other in sorted({size // 2, size * 2, *([size - 1, size + 1] if size < 6 else [])}):
                yield {"window": window | {unit: other}}
    if place:
        yield {"before": names[place - 1]}
    if place + 1 < len(names):
        yield {"after": names[place + 1]}


def search(resolver: Resolver, bench: Bench, metric: str, rounds: int) -> Resolver:
    """Take each pass's best change, round after round, until none helps."""
    best = bench.evaluate(resolver).headline(metric)
    for number in range(1, rounds + 1):
        start = resolver
        for name in bench.track([each.name for each in resolver.passes], f"Round {number}"):
            options = [
                resolver.changed({"passes": [{"name": name} | o]}) for o in _options(resolver, name)
            ]
            scored = [(bench.evaluate(option).headline(metric), option) for option in options]
            score, option = max(scored, key=lambda item: item[0], default=(best, resolver))
            if score >= best + LEAST_GAIN:
                best, resolver = score, option
        if resolver is start:
            break
    return resolver


def difference(old: Resolver, new: Resolver) -> list[Written]:
    """The `passes` of the shortest ruleset that turns one into the other."""
    before = {spec["name"]: spec for spec in old.ruleset.written.passes}
    order, found = list(before), []
    for place, spec in enumerate(new.ruleset.written.passes):
        name, change = spec["name"], {}
        if order[place] != name:
            change["before"] = order[place]
            order.insert(place, order.pop(order.index(name)))
        if spec.get("window") != before[name].get("window"):
            change["window"] = spec["window"]
        if spec.get("rank") != before[name].get("rank"):
            change["rank"] = {"threshold": spec["rank"]["threshold"]}
        if change:
            found.append({"name": name} | change)
    return found
