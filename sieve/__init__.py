"""Coreference resolution driven by YAML rulesets: `sieve.load()("Ada said that she won.")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sieve.data.conversation import ResolvedTurn
    from sieve.data.document import Document, Turn
    from sieve.data.errors import SieveError
    from sieve.data.result import Result
    from sieve.data.rewriting import Rewritten
    from sieve.resolver import Conversation, Resolver, load

__all__ = [
    "Conversation",
    "Document",
    "ResolvedTurn",
    "Resolver",
    "Result",
    "Rewritten",
    "SieveError",
    "Turn",
    "load",
]
_HOMES = (
    "data.errors",
    "data.document",
    "data.result",
    "data.rewriting",
    "data.conversation",
    "resolver",
)


def __getattr__(name: str) -> Any:
    """Import on first use, so that `sieve --help` doesn't wait for NumPy."""
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"sieve.{home}"), name, None):
                return found
    raise AttributeError(f"module 'sieve' has no attribute {name!r}")
