"""Rules that hold for any language, as a plugin."""

from sieve.plugin import Annotated, Functions, hookimpl
from sieve_general import attributes, constraints, entities, features, matchers, selectors


def last_token(document: Annotated, start: int, end: int) -> int:
    """The last token."""
    return end - 1


@hookimpl
def sieve_attributes() -> Functions:
    return [*attributes.ATTRIBUTES, *constraints.ATTRIBUTES]


@hookimpl
def sieve_matchers() -> Functions:
    return matchers.MATCHERS


@hookimpl
def sieve_constraints() -> Functions:
    return constraints.CONSTRAINTS


@hookimpl
def sieve_selectors() -> Functions:
    return selectors.SELECTORS


@hookimpl
def sieve_head_finders() -> Functions:
    return [last_token]


@hookimpl
def sieve_features() -> Functions:
    return features.FEATURES


@hookimpl
def sieve_entity_matchers() -> Functions:
    return entities.ENTITY_MATCHERS
