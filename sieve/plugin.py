"""Everything that a plugin needs. See docs/plugins.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sieve.data.clusters import Cluster
from sieve.data.document import Annotated, Document, Span, Turn, plain
from sieve.data.errors import SieveError, at
from sieve.data.mentions import Mention, Mentions, as_set
from sieve.data.paragraphs import LABEL, paragraph_offsets
from sieve.data.profiles import Profile
from sieve.data.prose import Change, Syntax, applied
from sieve.data.prose_builder import ProseBuilder
from sieve.data.result import Entity, Phrase, Result
from sieve.data.rewriting import Replacement
from sieve.data.speech import Chapter, Cue, Outline, Quotation, Utterance
from sieve.engine.pairs import Pairs
from sieve.engine.passes import Context, Pass
from sieve.engine.state import Link, State, Step, Verdict
from sieve.extension.decorators import (
    Attribute,
    File,
    OnDisk,
    Shape,
    arithmetic,
    cacheable,
    compatible,
    for_features,
    group,
    points_to,
    rare_as,
    same_key,
    sharing,
    values,
    with_model,
)
from sieve.extension.functions import Call
from sieve.extension.hooks import Functions, hookimpl
from sieve.extension.naming import Naming
from sieve.extension.networks import Adaptation, Listing, with_networks
from sieve.extension.splicing import positional
from sieve.extension.wording import Trait, Wording
from sieve.io.buffer import Buffer
from sieve.io.cache import cache_folder
from sieve.io.files import atomic
from sieve.io.formats import Changed, Format, Item, Question, Sample
from sieve.io.limits import FILE_BYTES, MENTION_DEPTH
from sieve.io.progress import tracked
from sieve.io.rows import Fields, MissingField, Row, Verbatim, matching
from sieve.io.source import Source
from sieve.ruleset import bundle
from sieve.ruleset.filters import Filter
from sieve.ruleset.shapes import calls
from sieve.ruleset.specs import EntityMatch, Match, PassSpec

if TYPE_CHECKING:
    from sieve.batch.experiments import evaluate, fit, fit_speakers, read_samples
    from sieve.ruleset.examples import Example
    from sieve.scoring.setting import Setting
    from sieve.scoring.speech import SpeechKey, Spoke

__all__ = [
    "FILE_BYTES", "LABEL", "MENTION_DEPTH", "Adaptation", "Annotated", "Attribute", "Buffer",
    "Call", "Change", "Changed", "Chapter", "Cluster", "Context", "Cue", "Document", "Entity",
    "EntityMatch", "Example", "Fields", "File", "Filter", "Format", "Functions", "Item", "Link",
    "Listing", "Match", "Mention", "Mentions", "MissingField", "Naming", "OnDisk", "Outline",
    "Pairs", "Pass", "PassSpec", "Phrase", "Profile", "ProseBuilder", "Question", "Quotation",
    "Replacement", "Result", "Row", "Sample", "Setting", "Shape", "SieveError", "Source", "Span",
    "SpeechKey", "Spoke", "State", "Step", "Syntax", "Trait", "Turn", "Utterance", "Verbatim",
    "Verdict", "Wording", "applied", "arithmetic", "as_set", "at", "atomic", "bundle",
    "cache_folder", "cacheable", "calls", "compatible", "evaluate", "fit", "fit_speakers",
    "for_features", "group", "hookimpl", "matching", "paragraph_offsets", "plain", "points_to",
    "positional", "rare_as", "read_samples", "same_key", "sharing", "tracked", "values",
    "with_model", "with_networks",
]  # fmt: skip
_LATE = dict.fromkeys(("evaluate", "fit", "fit_speakers", "read_samples"), "batch.experiments")
_LATE |= {"Example": "ruleset.examples", "Setting": "scoring.setting"}
_LATE |= dict.fromkeys(("SpeechKey", "Spoke"), "scoring.speech")


def __getattr__(name: str) -> Any:
    """What only training needs is imported on first use, so that plugins load quickly."""
    if name not in _LATE:
        raise AttributeError(f"module 'sieve.plugin' has no attribute {name!r}")
    return getattr(import_module(f"sieve.{_LATE[name]}"), name)
