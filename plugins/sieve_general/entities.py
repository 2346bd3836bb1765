"""Matchers over two entities."""

from sieve.plugin import Functions, Profile, compatible, sharing


def _folded(entity: Profile) -> set[str]:
    return {name.casefold() for name in entity.names}


@sharing(_folded)
def shared_name(entity: Profile, other: Profile) -> bool:
    """They have a name or an alias in common, ignoring case."""
    return True


@compatible
def types_agree(entity: Profile) -> str | None:
    """Their types are equal, or one is unknown."""
    return entity.type


def of_type(entity: Profile, other: Profile, *, type: str) -> bool:
    """Both are of this type: `{of_type: person}`."""
    return entity.type == other.type == type


ENTITY_MATCHERS: Functions = [shared_name, types_agree, of_type]
