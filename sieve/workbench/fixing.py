"""Find the least change to a ruleset that reverses its outcome for a pair of mentions."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from sieve.data.document import Document, Span
from sieve.data.errors import SieveError
from sieve.data.mentions import Mention
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.ruleset import tally
from sieve.ruleset.editing import Edit
from sieve.ruleset.examples import Example, examples
from sieve.ruleset.phrases import Finder
from sieve.ruleset.places import Place
from sieve.workbench import effects
from sieve.workbench.corrections import Corrector
from sieve.workbench.guarding import Guard, guard, holds

Pair = tuple[Mention, Mention]
_BRACKET = re.compile(r"(?<!\\)[\[\]]")


@dataclass
class Fix:
    """Edits that have been seen to work on the document."""

    edits: list[Edit]
    """With the example, and without any earlier one that says the opposite."""
    guard: Guard | None
    changes: list[effects.Change]
    """What becomes of the other mentions."""
    broken: list[tuple[str, str]]
    """The places and texts of the ruleset's own examples that no longer hold."""


class _Trial(NamedTuple):
    edits: list[Edit]
    resolver: Resolver
    changes: list[effects.Change]


def together(state: State, spans: list[Span]) -> bool | None:
    """Whether the mentions at these characters are in one cluster; None if one is missing."""
    found = [mention.cluster for mention in state.mentions if mention.span in spans]
    return found[0] is found[1] if len(found) == 2 else None


def reverse(
    resolver: Resolver,
    document: Document,
    state: State,
    pair: Pair,
    edited: Callable[[list[Edit]], Resolver],
) -> Fix:
    """`state` is the resolver's run on the document; `edited` makes a resolver with edits."""
    with tally.kept(tally.Tally()):  # Examples hold few of the declared names.
        best = _best(resolver, document, state, pair, edited)
        found = guard(pair, state, _needed(best.edits, resolver, state), resolver, best.resolver)
        edits = best.edits + [Edit("examples", new=found.marked)] if found else best.edits
        source, broken = resolver.ruleset.sources[-1], []
        own = source.path not in resolver.registry.rulesets.values()
        for marked, example in zip(source.data.get("examples", ()), examples(source), strict=True):
            if own and not holds(marked, best.resolver) and holds(marked, resolver):
                if _marks(example, pair):
                    edits = [*edits, Edit("examples", old=marked)]
                else:
                    broken.append((f"{source.path}:{example.line}", example.text))
    return Fix(edits, found, best.changes, broken)


def _best(
    resolver: Resolver,
    document: Document,
    state: State,
    pair: Pair,
    edited: Callable[[list[Edit]], Resolver],
) -> _Trial:
    """Of the candidates that work, the first that moves the fewest other mentions."""
    spans, wanted = [mention.span for mention in pair], pair[0].cluster is not pair[1].cluster
    best, tried = None, [list[Edit]()]
    for edits in _candidates(Corrector(resolver, state, scoped=False), pair):
        if edits is None and best:
            break
        if edits is None or edits in tried:
            continue
        tried.append(edits)
        try:
            new = edited(edits)
        except SieveError:
            if all(edit.section == "corrections" and edit.old is None for edit in edits):
                raise
            continue  # It contradicts another declaration.
        # A declared name may call for a mention, which only the annotator can label.
        afresh = any(edit.section == "entities" for edit in edits)
        after = new.run(document if afresh else state.mentions.document)
        if together(after, spans) == wanted:
            changes = [each for each in effects.changes(state, after) if each.span not in spans]
            if best is None or len(changes) < len(best.changes):
                best = _Trial(edits, new, changes)
            if not changes:
                break
    if best is None:
        raise SieveError("no declaration that was tried reverses the outcome for this pair")
    return best


def _candidates(corrector: Corrector, pair: Pair) -> Iterator[list[Edit] | None]:
    """Taking a declaration back comes first, then one about names, then one about the mention.

    The mention that moves is the one that says less about its entity, or else the later.
    What follows None says more than was asked, and is a last resort.
    """
    anchor, mention = sorted(pair, key=lambda each: (_vagueness(each), each.index))
    linking = anchor.cluster is not mention.cluster
    withdrawals = list(filter(None, corrector.withdrawals(anchor, mention)))
    yield from withdrawals
    direct = corrector.link(mention, anchor) if linking else corrector.separate(mention, anchor)
    named = corrector.alias(anchor, mention, linking)
    for withdrawal in withdrawals[:1]:
        olds = [edit.old for edit in withdrawal]
        for further in named, direct:
            if further and not any(edit.old in olds for edit in further):
                yield withdrawal + further
    yield from (named, direct)
    if linking:
        yield from (corrector.move(mention, anchor), None, corrector.merge(anchor, mention))
    else:
        yield from (corrector.split([mention]), None, corrector.split([anchor]))


def _vagueness(mention: Mention) -> int:
    return 2 if effects.is_pronoun(mention) else 0 if getattr(mention, "alias", None) else 1


def _needed(edits: list[Edit], resolver: Resolver, state: State) -> set[int]:
    """The sentences without which the edited corrections wouldn't find their mentions."""
    places = []
    for item in (item for e in edits if e.section == "corrections" for item in e[1:] if item):
        others = item.get("is_not", [])
        others = [*(others if isinstance(others, list) else [others]), item.get("is")]
        others.append(item.get("merge_with"))
        places += [Place(item.get("mention") or item["add"], item.get("nth"))]
        places += map(Place.of, filter(None, others))
    document, found = state.mentions.document, set[int]()
    for place in filter(lambda place: place.single, places):
        whole = _BRACKET.sub(" ", place.phrase)
        for _, span in Finder([whole], resolver.registry.namings).find(document.text)[: place.nth]:
            found.update(document.sentence_of[slice(*document.token_span(span))])
    return found


def _marks(example: Example, pair: Pair) -> bool:
    """Whether it is about this pair alone, as the example of an earlier fix is."""
    marked = (example.text[start:end].split() for start, end in example.entities)
    return sorted(marked) == sorted(mention.text.split() for mention in pair)
