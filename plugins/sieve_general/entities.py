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


def similar_context(entity: Profile, other: Profile, *, words: float = 1.5) -> str | None:
    """Their documents share at least this many keywords beyond chance; common ones count less.

    Within one document it never holds.
    """
    overlap = entity.topic and other.topic and entity.topic.overlap(other.topic)
    if not overlap or overlap.strength < words:
        return None
    return ", ".join(overlap.words()) or "none needed"


def not_told_apart(entity: Profile, other: Profile) -> bool:
    """No document often mentions each, by names that share a word, and yet keeps them apart."""
    return set(entity.prominent_in).isdisjoint(other.prominent_in)


ENTITY_MATCHERS: Functions = [shared_name, types_agree, of_type, similar_context, not_told_apart]
