"""Everything that a plugin needs. See docs/plugins.md."""

from sieve.clusters import Cluster
from sieve.document import Document, Span, Turn, plain
from sieve.engine.pairs import Pairs
from sieve.errors import SieveError, at
from sieve.formats import Format, Question, Sample, Source
from sieve.hooks import Functions, hookimpl
from sieve.layout import LABEL, paragraph_offsets
from sieve.limits import MENTION_DEPTH
from sieve.mentions import Mention, Mentions, as_set
from sieve.result import Phrase, Result
from sieve.rewriting import Replacement
from sieve.rule import (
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

__all__ = [
    "LABEL", "MENTION_DEPTH", "Attribute", "Cluster", "Document", "Format", "Functions", "Mention",
    "Mentions", "Pairs", "Phrase", "Question", "Replacement", "Result", "Sample",
    "SieveError", "Source", "Span", "Turn", "arithmetic", "as_set", "at", "cacheable",
    "compatible", "group", "hookimpl", "paragraph_offsets", "plain", "points_to", "rare_as",
    "same_key", "sharing", "values",
]  # fmt: skip
