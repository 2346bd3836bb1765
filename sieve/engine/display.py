"""Put the display name that a ruleset gives an entity into a result."""

from dataclasses import replace

from sieve.data.mentions import Mention
from sieve.data.result import Entity


def renamed(entity: Entity, mentions: list[Mention]) -> Entity:
    """Under what it is `called`, if anything. The name that it had becomes an alias."""
    if not (called := mentions[0].cluster.called):
        return entity
    had_one = any(getattr(mention, "alias", None) for mention in mentions)
    names = [entity.name] * had_one + entity.aliases
    return replace(entity, name=called, aliases=[name for name in names if name != called])
