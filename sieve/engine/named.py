"""What a result keeps of its named entities, so that it can be merged with others later."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from sieve.data.mentions import Mention, Mentions, as_set
from sieve.data.result import Named, Result
from sieve.engine.rewriting import stray_names
from sieve.engine.state import State
from sieve.extension.naming import Naming
from sieve.ruleset.knowledge import Knowledge
from sieve.ruleset.loading import Ruleset
from sieve.ruleset.places import Scope

_KEYWORDS = 40
_DESCRIBED = 20
"""The mentions of an entity that are searched for descriptions."""
_DESCRIPTIONS = 8
_NEAR = 6
"""The mentions on each side that are searched for one around a name."""


def keywords(text: str, namings: Sequence[Naming]) -> list[str]:
    """The commonest, and of equals the first."""
    counts = Counter(chain.from_iterable(naming.keywords(text) for naming in namings))
    return [word for word, _ in counts.most_common(_KEYWORDS)]


def with_named(result: Result, state: State, ruleset: Ruleset, namings: Sequence[Naming]) -> Result:
    """The result of this run, still in the prose, with its `named` and its `keywords`."""
    places = {(c.mentions[0].start, c.mentions[0].end): n for n, c in enumerate(result.clusters)}
    text, found = state.mentions.document.text, []
    cased = not text.islower()
    for mentions in state.clusters():
        first, declared = mentions[0], _declared(mentions, ruleset.knowledge)
        names = filter(None, (getattr(mention, "alias", None) for mention in mentions))
        name = next((name for name in names if not (cased and name.islower())), None)
        if not (name or declared):
            continue
        phrases = [m for m in mentions if getattr(m, "kind", None) != "pronoun"][:_DESCRIBED]
        said = (each for m in phrases for naming in namings for each in naming.descriptions(m))
        descriptions = tuple(dict.fromkeys(said))[:_DESCRIPTIONS]
        own = Named(places.get(first.span), _gender(mentions), descriptions, declared)
        if own.cluster is not None:
            found.append(own)
        elif declared or _stands_alone(first, ruleset):
            type = getattr(first, "likely_type", None)
            found.append(own._replace(span=first.span, name=name or first.text, type=type))
    found += _modifiers(state.mentions)
    return replace(result, named=found, keywords=keywords(text, namings))


def _stands_alone(mention: Mention, ruleset: Ruleset) -> bool:
    """A lone name that the ruleset wouldn't list still counts, unless it is a piece of another."""
    if ruleset.mentions.singletons.accepts(mention):
        return True
    near = mention.peers[max(mention.index - _NEAR, 0) : mention.index + _NEAR]
    around = (m for m in near if m is not mention and m.start <= mention.head < m.end)
    return not any(mention.alias in (m.alias or "") for m in around)


def _modifiers(mentions: Mentions) -> Iterator[Named]:
    """Names that are no mention, but describe one that has a name: "*Acme* engineer Ada Quill"."""
    document = mentions.document
    for start, end in stray_names(mentions):
        span = document.character_span((start, end))
        name = " ".join(document.text[slice(*span)].split())
        place = bisect_right(mentions, start, key=lambda mention: mention.start)
        around = (m for m in mentions[max(place - _NEAR, 0) : place] if end <= m.end)
        names = [alias for mention in around if (alias := getattr(mention, "alias", None))]
        if (
            names
            and len(name) > 3
            and name[0].isupper()
            and not any(name in each for each in names)
        ):
            yield Named(span=span, name=name)


def _gender(mentions: Iterable[Mention]) -> str | None:
    """By a clear majority. A first name leaves room for "nonbinary", but is no vote for it."""
    votes: Counter[str] = Counter()
    for mention in mentions:
        values = as_set(getattr(mention, "gender", None)) or frozenset()
        likely = values - {"nonbinary"} or values
        if len(likely) == 1 and "neuter" not in likely:
            votes.update(likely)
    return next((value for value, n in votes.most_common(1) if 3 * n >= 2 * votes.total()), None)


def declared_as(phrase: str, scope: Scope) -> str:
    """How a result notes a declared phrase, so that two in different scopes differ."""
    limits = {"in": ", ".join(scope.documents), "from": scope.start, "until": scope.end}
    return phrase + "".join(f" ({key}: {value})" for key, value in limits.items() if value)


def _declared(mentions: list[Mention], knowledge: Knowledge) -> tuple[str, ...]:
    """The phrases of `entities` and `never_merge` that stand for these mentions."""
    found = set()
    for mention in mentions if knowledge.entities or knowledge.never_merge else ():
        if mention.entity is not None and (claim := getattr(mention, "claim", None)):
            found.add(declared_as(claim.phrase, knowledge.entities[mention.entity].scope))
        for number, side in getattr(mention, "_sides", ()):
            line = knowledge.never_merge[number]
            found.add(declared_as(line.phrases[side], line.scope))
    return tuple(sorted(found))
