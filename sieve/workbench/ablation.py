"""What each pass and each constraint is worth."""

from collections.abc import Iterator
from copy import copy

from sieve.resolver import Resolver


def variants(resolver: Resolver) -> Iterator[tuple[str, str, Resolver]]:
    """The resolver without each of its parts in turn: the part's kind, its name, the resolver."""
    for left_out in resolver.passes:
        variant = copy(resolver)
        variant.passes = [each for each in resolver.passes if each is not left_out]
        yield "pass", left_out.name, variant
    for name in dict.fromkeys(name for each in resolver.passes for name, _ in each.constraints):
        variant = copy(resolver)
        variant.passes = list(map(copy, resolver.passes))
        for each in variant.passes:
            each.constraints = [
                constraint for constraint in each.constraints if constraint[0] != name
            ]
        yield "constraint", name, variant
