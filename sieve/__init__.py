"""Coreference resolution driven by YAML rulesets: `sieve.load()("Ada said that she won.")`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from sieve.document import Document, Turn
    from sieve.errors import SieveError
    from sieve.resolver import Resolver, load
    from sieve.result import Result
    from sieve.rewriting import Rewritten

__all__ = ["Document", "Resolver", "Result", "Rewritten", "SieveError", "Turn", "load"]
_HOMES = ("errors", "document", "result", "rewriting", "resolver")


def __getattr__(name: str) -> Any:
    """Import on first use, so that `sieve --help` doesn't wait for NumPy."""
    if name in __all__:
        for home in _HOMES:
            if found := getattr(import_module(f"sieve.{home}"), name, None):
                return found
    raise AttributeError(f"module 'sieve' has no attribute {name!r}")
