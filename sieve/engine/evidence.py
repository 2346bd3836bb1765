"""What speaks for and against each mention's tie to its cluster's representative.

A cluster's links form a tree, so one walk from the representative gives every mention its path.
A path ends at the first mention that says what the representative says.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import chain, compress, filterfalse, repeat
from math import log, log1p
from operator import is_not
from typing import Any, NamedTuple

import numpy as np

from sieve.data.errors import SieveError
from sieve.data.mentions import Mention, as_set
from sieve.engine.entities import representative
from sieve.engine.pairs import Pairs
from sieve.engine.state import Link, State

PRONOUN, OTHER = "third-person pronoun", "other mention"
UNSCORED = ", without pair scores"
GROUPS = PRONOUN, OTHER, PRONOUN + UNSCORED, OTHER + UNSCORED
"""Each group of mentions has weights of its own."""
WIDE = 3.0
"""A margin beyond this says no more, and a rule's link counts as having it."""
STRONG = 8.0
"""The same for the annotator's pair score, which is log-odds."""
UNIT = 4.0
"""Pair scores are divided by this, to be of a size with the other inputs."""
LARGE = 8
"""A cluster's size counts only up to this, or a novel's characters could never be wrong."""
NEAR = 20
"""The mentions before a pronoun among which its rivals are sought."""
BLOCK = 10_000
"""Pairs scored together."""
PairScore = Callable[[Pairs], Any]


class Evidence(NamedTuple):
    """One mention's inputs by name."""

    mention: Mention
    representative: Mention
    group: str
    inputs: dict[str, float]
    ceiling: float
    """The least probability that a pass has stated for a link on the path."""


class _Path(NamedTuple):
    """From a mention to `end`, which says what the representative says."""

    end: Mention
    noun: Mention
    """The first mention on it that is no pronoun, or its end."""
    margin: float = WIDE
    score: float = STRONG
    trusted: bool = True
    """Whether every link as far as `noun` is taken at its word."""
    forms: frozenset[Any] = frozenset()
    """Those of the pronouns on it."""
    ceiling: float = 1.0


def is_third_person(mention: Mention) -> bool:
    """Whether it is a personal pronoun of the third person; a demonstrative is none."""
    personal = _is_pronoun(mention) and mention.document.tags[mention.head] not in ("DT", "WDT")
    return personal and getattr(mention, "person", "third") == "third"


def _is_pronoun(mention: Mention) -> bool:
    return getattr(mention, "kind", None) == "pronoun"


def _wording(mention: Mention) -> str:
    return getattr(mention, "paradigm", None) or mention.document.lower[mention.head]


class Witness:
    """Gathers the evidence of one run. The links of the `trusted` passes are taken as sure."""

    def __init__(self, state: State, pair_score: PairScore | None, trusted: Collection[str]):
        self._state, self._pair_score, self._trusted = state, pair_score, trusted
        self._link_scores: Sequence[float] = ()

    def _scores(self, pairs: Iterable[tuple[int, int]]) -> Sequence[float]:
        """Each mention's best score over its pairs; none if the annotator can't give them."""
        mentions = self._state.mentions
        table = np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2)
        if not (self._pair_score and len(table)):
            return ()
        best, cluster = np.full(len(mentions), -STRONG), np.arange(len(mentions))
        for first in range(0, len(table), BLOCK):
            ours, theirs = table[first : first + BLOCK].T
            try:
                scores = self._pair_score(Pairs(mentions, ours, theirs, cluster))
            except SieveError:
                self._pair_score = None
                return ()
            np.maximum.at(best, ours, scores.astype(np.float64))
        return np.minimum(best, STRONG).data

    def evidence(self, since: int = 0) -> Iterator[Evidence]:
        """That of each mention but the representatives and what the user declared.

        One before the index `since` has none, unless its representative is a later one.
        """
        clusters = [c for c in self._state.clusters() if len(c) > 1 and c[-1].index >= since]
        links = self._state.links
        linked = sorted(m.index for cluster in clusters for m in cluster if m.index in links)
        self._link_scores = self._scores((n, links[n].antecedent.index) for n in linked)
        walked = [
            (mention, best, path, len(cluster))
            for cluster in clusters
            for best in [representative(cluster)]
            for mention, path in self._walk(best, cluster)
            if mention.entity is None
            and not mention.pinned
            and max(mention.index, best.index) >= since
        ]
        rivals = {
            mention: [] if path.trusted else self._rivals(mention)
            for mention, best, path, _ in walked
            if is_third_person(mention) and not _is_pronoun(best)
        }
        scores = self._scores((mention.index, path.noun.index) for mention, _, path, _ in walked)
        nouns = set(filterfalse(_is_pronoun, set().union(*rivals.values())))
        against = self._scores(
            (pronoun.index, rival.index)
            for pronoun, own in rivals.items()
            for rival in filter(nouns.__contains__, own)
        )
        for mention, best, path, size in walked:
            inputs = {
                "bias": 1.0,
                "least margin on the path": path.margin,
                "doubt that the representative is a mention": 1 - best.label("confidence", 1.0),
            }
            link = self._state.links.get(mention.index)
            if link and link.margin is None and not self._trusts(link):
                inputs["linked by a rule"] = 1.0
            if scores:
                inputs["log of the cluster's size"] = log(min(size, LARGE))
                inputs["least pair score on the path"] = path.score / UNIT
                to_noun = STRONG if path.trusted else scores[mention.index]
                inputs["pair score with the nearest noun"] = to_noun / UNIT
            if mention not in rivals:
                group, own = OTHER, _of_other(mention, best, path)
            else:
                group, own = PRONOUN, _of_pronoun(mention, path, rivals[mention])
                if scores:
                    rival = max(against[mention.index], -UNIT) if against else -UNIT
                    own["best pair score with another entity's noun"] = rival / UNIT
                else:
                    own |= _of_unscored(mention, best, path, rivals[mention])
            yield Evidence(
                mention, best, group + UNSCORED * (not scores), inputs | own, path.ceiling
            )

    def _rivals(self, pronoun: Mention) -> list[Mention]:
        """The mentions of other entities that stand shortly before it."""
        cluster, near = self._state.cluster, slice(max(pronoun.index - NEAR, 0), pronoun.index)
        apart = map(is_not, cluster[near], repeat(cluster[pronoun.index]))
        return list(compress(self._state.mentions[near], apart))

    def _trusts(self, link: Link) -> bool:
        """Where the user has overruled the annotator, its scores mean nothing."""
        overruled = link.antecedent.declared and getattr(link.antecedent, "overruled", False)
        return link.rule in self._trusted or bool(overruled and link.margin is None)

    def _walk(self, best: Mention, cluster: list[Mention]) -> Iterator[tuple[Mention, _Path]]:
        links, neighbours = self._state.links, defaultdict[Mention, list[Mention]](list)
        for mention in cluster:
            if link := links.get(mention.index):
                neighbours[mention].append(link.antecedent)
                neighbours[link.antecedent].append(mention)
        words = {_wording(best), *getattr(getattr(best, "name", None), "words", ())}
        waiting, named = [(best, _Path(best, best), best)], not _is_pronoun(best)
        while waiting:
            nearer, beyond, came_from = waiting.pop()
            for mention in neighbours[nearer]:
                if mention is came_from:
                    continue
                link = links.get(mention.index)
                path = self._extended(
                    beyond, mention if link and link.antecedent is nearer else nearer
                )
                yield mention, path
                if len(neighbours[mention]) == 1:
                    continue
                pronoun, word = _is_pronoun(mention), _wording(mention)
                if (
                    mention.entity is not None
                    or mention.pinned
                    or (named and not pronoun and word in words)
                ):
                    path = _Path(mention, mention)
                elif not pronoun:
                    path = path._replace(noun=mention, trusted=True)
                elif word not in path.forms:
                    path = path._replace(forms=path.forms | {word})
                waiting.append((mention, path, nearer))

    def _extended(self, path: _Path, owner: Mention) -> _Path:
        """The path with the link of `owner` before it."""
        end, noun, margin, score, trusted, forms, ceiling = path
        link = self._state.links[owner.index]
        if link.margin is not None and link.margin < margin:
            margin = link.margin
        if not self._trusts(link):
            trusted = False
            score = min(score, self._link_scores[owner.index]) if self._link_scores else score
        ceiling = min(ceiling, self._state.chances.get(owner.index, 1.0))
        return _Path(end, noun, margin, score, trusted, forms, ceiling)


def _agrees(pronoun: Mention, other: Mention) -> bool:
    ours, theirs = (as_set(getattr(each, "pronouns", None)) for each in (pronoun, other))
    return not (ours and theirs and ours.isdisjoint(theirs))


def _of_pronoun(pronoun: Mention, path: _Path, rivals: list[Mention]) -> dict[str, float]:
    recent = (rival for rival in rivals if rival.sentence >= pronoun.sentence - 1)
    subjects = (rival for rival in recent if getattr(rival, "role", None) == "subject")
    return {
        "another pronoun on the path": float(not path.forms <= {_wording(pronoun)}),
        "another entity is a fitting subject": float(any(_agrees(pronoun, s) for s in subjects)),
    }


def _of_unscored(
    pronoun: Mention, best: Mention, path: _Path, rivals: list[Mention]
) -> dict[str, float]:
    """What the pair scores would otherwise say."""
    since = min(path.noun.sentence, pronoun.sentence - 1)
    fitting = sum(_agrees(pronoun, rival) for rival in rivals if rival.sentence >= since)
    named = getattr(best, "kind", None) == "proper" and _agrees(pronoun, best)
    return {
        "an agreeing name without a rival": float(named and not fitting and path.noun is path.end),
        _wording(pronoun): float(not path.trusted),
        "it agrees with the representative": float(_agrees(pronoun, best)),
        "the representative is a name": float(getattr(best, "kind", None) == "proper"),
        "log of the fitting rivals": log1p(fitting),
        "log of the sentences to the nearest noun": log1p(
            abs(pronoun.sentence - path.noun.sentence)
        ),
        "another noun on the path": float(path.noun is not path.end),
    }


def _of_other(mention: Mention, best: Mention, path: _Path) -> dict[str, float]:
    kind, theirs = (getattr(each, "kind", "mention") for each in (mention, best))
    own = _wording(mention) if kind == "pronoun" else kind
    return {
        f"{own} for a {theirs}": float(not path.trusted),
        "the same head word": float(_wording(mention) == _wording(best)),
        "another noun on the path": float(path.noun is not path.end),
        "doubt that it is a mention": 1 - mention.label("confidence", 1.0),
        "doubt that the representative is in a chain": 1 - best.label("chained", 1.0),
    }
