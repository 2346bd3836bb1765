"""A mention's neighbours in the parse, for filters and part matchers to ask about."""

from collections.abc import Iterable

from sieve.plugin import Functions, Mention
from sieve_english import syntax
from sieve_english.syntax import OBJECTS, dependents, mentions_at, subject_of


def _first(mention: Mention, tokens: Iterable[int | None]) -> Mention | None:
    return next(iter(mentions_at(mention, tokens)), None)


def _clause(mention: Mention) -> int:
    """The predicate of its clause, which may be the mention itself; -1 for none."""
    return mention.head if mention.role == "predicate" else syntax.predicate(mention)


def relation(mention: Mention) -> str | None:
    """The head's relation in Universal Dependencies, such as `nsubj`."""
    deps = mention.document.deps
    return deps[mention.head] if deps else None


def governing_verb(mention: Mention) -> str | None:
    """The main verb or the copula of its clause, as written, in lower case."""
    document, token = mention.document, _clause(mention)
    if token >= 0 and document.deps[token] == "xcomp" and document.tags[token][:2] != "VB":
        token = token if dependents(document, token, ("cop",)) else document.heads[token]
    if token < 0:
        return None
    verb = next(iter(dependents(document, token, ("cop",))), token)
    return document.lower[verb] if document.tags[verb].startswith(("VB", "MD")) else None


def preposition(mention: Mention) -> str | None:
    """The preposition that introduces it, in lower case."""
    marks = dependents(mention.document, mention.head, ("case",))
    return next((mention.document.lower[n] for n in marks if n < mention.head), None)


def governor(mention: Mention) -> Mention | None:
    """The mention on whose head it depends: "the door of the mill" for "the mill"."""
    return _first(mention, [syntax.governor(mention)])


def apposed(mention: Mention) -> Mention | None:
    """The mention in apposition with it, be that after or before it."""
    if mention.role == "apposition":
        return governor(mention)
    return _first(mention, dependents(mention.document, mention.head, ("appos",)))


def subject(mention: Mention) -> Mention | None:
    """The subject of its clause; None for the subject itself."""
    verb = _clause(mention)
    return _first(mention, [subject_of(mention.document, verb)]) if verb >= 0 else None


def object(mention: Mention) -> Mention | None:
    """The first object of its clause, other than itself."""
    verb = _clause(mention)
    return _first(mention, dependents(mention.document, verb, OBJECTS)) if verb >= 0 else None


ATTRIBUTES: Functions = [relation, governing_verb, preposition, governor, apposed, subject, object]
