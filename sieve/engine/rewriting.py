"""Choose what a rewriter may replace, and keep an account of what it did."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from sieve.data.document import Span
from sieve.data.errors import SieveError, unknown
from sieve.data.mentions import Mention, Mentions
from sieve.data.placing import piecemeal, placed
from sieve.data.prose import Prose
from sieve.data.rewriting import STYLES, Replacement, Rewritten, Substitution, applicable
from sieve.engine.confidence import Confidence
from sieve.engine.state import State
from sieve.extension.functions import Call
from sieve.extension.registry import Registry

_REWRITERS = dict(zip(STYLES, ("names", "annotations", "placeholders"), strict=True))


@dataclass(frozen=True)
class Options:
    """The arguments of `Resolver.rewrite`."""

    min_confidence: float
    style: str = "replace"
    descriptions: bool = False
    first_only: bool = False
    min_margin: float = 0.0
    speakers: bool = False

    def __post_init__(self) -> None:
        if self.style not in STYLES:
            raise SieveError(unknown("style", self.style, STYLES))
        if not (isinstance(self.min_confidence, int | float) and 0 <= self.min_confidence <= 1):
            raise SieveError(f"min_confidence must lie from 0 to 1, not {self.min_confidence!r}")
        if self.speakers and self.hiding:
            raise SieveError("placeholders hide names, and `speakers` adds them; choose one")

    @property
    def hiding(self) -> bool:
        """Whether names are to be hidden. None may then be left out, however doubtful."""
        return self.style == "placeholders"


def stray_names(mentions: Mentions) -> list[Span]:
    """The runs of proper nouns that are no part of a mention with its head among them."""
    document, found = mentions.document, []
    proper = enumerate(n for n, tag in enumerate(document.tags) if tag[:3] == "NNP")
    for _, run in groupby(proper, lambda item: (item[1] - item[0], document.sentence_of[item[1]])):
        tokens = [token for _, token in run]
        if headed := list(filter(None, map(mentions.by_head.get, tokens))):
            found.append((tokens[0], min(mention.start for mention in headed)))
            found.append((max(mention.end for mention in headed), tokens[-1] + 1))
        else:
            found.append((tokens[0], tokens[-1] + 1))
    return sorted({(start, end) for start, end in found if start < end}.difference(document.spans))


class Rewriting:
    """One run, rewritten with some options."""

    def __init__(
        self,
        state: State,
        options: Options,
        confidence: Confidence,
        registry: Registry,
        known: Sequence[float] = (),
    ) -> None:
        """`known` has each mention's confidence, if that has been worked out."""
        self._options, name = options, _REWRITERS[options.style]
        call = Call.of({name: {"speakers": True}} if options.speakers else name)
        self._rewriter = registry.bind("rewriter", call)
        self._state = state
        if options.min_margin and not options.hiding:
            self._state = State(state.mentions)
            self._state.chances = state.chances
            for index, link in state.links.items():
                if link.margin is None or link.margin >= options.min_margin:
                    self._state.link(index, link)
        self._confidence = dict(zip(state.mentions, known or confidence(self._state), strict=True))

    def replacements(self) -> list[Replacement]:
        """The rewriter's proposals, in the prose."""
        options, clusters = self._options, self._state.clusters()
        if not options.hiding:
            sure = [each for each in map(self._sure, clusters) if len(each) > 1]
            taken = {mention for cluster in sure for mention in cluster}
            rest = self._state.mentions if options.speakers else ()
            clusters = sure + [[mention] for mention in rest if mention not in taken]
        found = list(self._rewriter(clusters, options.descriptions, self._state.mentions.document))
        if options.first_only and not options.hiding:
            firsts = {(n, m.sentence): m for n, c in enumerate(clusters) for m in reversed(c)}
            wanted = set(firsts.values())
            found = [item for item in found if item.mention in wanted]
        return found

    def _sure(self, cluster: list[Mention]) -> list[Mention]:
        return [m for m in cluster if self._confidence[m] >= self._options.min_confidence]

    def rewritten(self) -> Rewritten:
        """The source with the replacements made."""
        prose, proposed = self._state.mentions.document.prose, self.replacements()
        if self._options.hiding:
            proposed = piecemeal(proposed, prose)
        return self._made(proposed, prose)

    def of_turn(self, since: int, shift: int, prose: Prose) -> Rewritten:
        """The same for the mentions from the index `since`, whose prose starts at `shift`."""
        new = self._state.mentions[since:]
        wanted = self._options.speakers or any(len(m.cluster.mentions) > 1 for m in new)
        own = (
            [each for each in self.replacements() if each.mention.index >= since] if wanted else []
        )
        return self._made(
            [r._replace(start=r.start - shift, end=r.end - shift) for r in own], prose
        )

    def _made(self, proposed: list[Replacement], prose: Prose) -> Rewritten:
        made = applicable(placed(proposed, prose))
        rewritten = Rewritten.of(prose.source, made)
        for each in made:
            known = each.mention in self._confidence
            link = self._state.links.get(each.mention.index) if known else None
            old, entity = prose.source[each.start : each.end], prose.spelt(each.entity)
            confidence = self._confidence.get(each.mention, 1.0)
            rule = link.rule if link else None
            rewritten.replacements.append(Substitution(old, each.text, entity, rule, confidence))
        if self._options.hiding:
            names: dict[str, dict[str, None]] = {}
            for each in proposed:
                name = prose.spelt(" ".join(prose.text[each.start : each.end].split()))
                names.setdefault(each.text, {})[name] = None
            rewritten.key = {label: list(own) for label, own in names.items()}
        return rewritten
