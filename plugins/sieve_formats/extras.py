"""Libraries that only some formats need."""

from importlib import import_module
from types import ModuleType

from sieve.plugin import Source, at


def needed(module: str, extra: str, source: Source) -> ModuleType:
    """The module, or an error that says how to get it."""
    try:
        return import_module(module)
    except ImportError:
        cause = f"reading it needs the `{extra}` extra: pip install 'coref-sieve[{extra}]'"
        raise at(source, None, cause) from None
