"""Everything that a plugin needs. See docs/plugins.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sieve.data.clusters import Cluster
from sieve.data.document import Document, Span, Turn, plain
from sieve.data.errors import SieveError, at
from sieve.data.mentions import Mention, Mentions, as_set
from sieve.data.paragraphs import LABEL, paragraph_offsets
from sieve.data.result import Phrase, Result
from sieve.data.rewriting import Replacement
from sieve.engine.pairs import Pairs
from sieve.extension.functions import (
    Attribute,
    arithmetic,
    cacheable,
    compatible,
    group,
    points_to,
    rare_as,
    same_key,
    sharing,
    values,
)
from sieve.extension.hooks import Functions, hookimpl
from sieve.io.cache import cache_folder
from sieve.io.files import atomic
from sieve.io.formats import Format, Question, Sample, Source
from sieve.io.limits import MENTION_DEPTH
from sieve.ruleset import bundle

if TYPE_CHECKING:
    from sieve.batch.experiments import evaluate, fit, read_samples
    from sieve.ruleset.examples import Example
    from sieve.scoring.setting import Setting

__all__ = [
    "LABEL", "MENTION_DEPTH", "Attribute", "Cluster", "Document", "Example", "Format", "Functions",
    "Mention", "Mentions", "Pairs", "Phrase", "Question", "Replacement", "Result", "Sample",
    "Setting", "SieveError", "Source", "Span", "Turn", "arithmetic", "as_set", "at", "atomic",
    "bundle", "cache_folder", "cacheable", "compatible", "evaluate", "fit", "group", "hookimpl",
    "paragraph_offsets", "plain", "points_to", "rare_as", "read_samples", "same_key", "sharing",
    "values",
]  # fmt: skip
_LATE = dict.fromkeys(("evaluate", "fit", "read_samples"), "batch.experiments")
_LATE |= {"Example": "ruleset.examples", "Setting": "scoring.setting"}


def __getattr__(name: str) -> Any:
    """What only training needs is imported on first use, so that plugins load quickly."""
    if name not in _LATE:
        raise AttributeError(f"module 'sieve.plugin' has no attribute {name!r}")
    return getattr(import_module(f"sieve.{_LATE[name]}"), name)
