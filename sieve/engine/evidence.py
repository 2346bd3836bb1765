"""What speaks for and against each mention's tie to its cluster's representative.

A cluster's links form a tree, so one walk from the representative gives every mention its path.
A path ends at the first mention that says what the representative says.
"""

from collections.abc import Callable, Collection, Iterator, Sequence
from math import log, log1p
from typing import Any, NamedTuple

import numpy as np

from sieve.data.errors import SieveError
from sieve.data.mentions import Mention, as_set
from sieve.engine.entities import representative
from sieve.engine.pairs import Pairs
from sieve.engine.state import Link, State

PRONOUN, OTHER = "third-person pronoun", "other mention"
"""The two groups of mentions, each with weights of its own."""
WIDE = 3.0
"""A margin beyond this says no more, and a rule's link counts as having it."""
STRONG = 8.0
"""The same for the annotator's pair score, which is log-odds."""
NEAR = 15
"""The mentions before a pronoun among which its rivals are counted."""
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
    links: int = 0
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
        self._neighbours: dict[int, list[tuple[Mention, int]]] = {}
        for index, link in state.links.items():
            self._neighbours.setdefault(index, []).append((link.antecedent, index))
            theirs = self._neighbours.setdefault(link.antecedent.index, [])
            theirs.append((state.mentions[index], index))
        ends = [(index, link.antecedent.index) for index, link in state.links.items()]
        self._link_scores = dict(zip(state.links, self._scores(ends), strict=False))

    def _scores(self, ends: Sequence[tuple[int, int]]) -> list[float]:
        """The annotator's score for each pair; none if it has none for this document."""
        found: list[float] = []
        for first in range(0, len(ends) if self._pair_score else 0, BLOCK):
            assert self._pair_score
            ours, theirs = np.array(ends[first : first + BLOCK], np.int64).T
            pairs = Pairs(self._state.mentions, ours, theirs, np.arange(len(self._state.mentions)))
            try:
                found += np.clip(self._pair_score(pairs), -STRONG, STRONG).tolist()
            except SieveError:
                self._pair_score = None
                break
        return found

    def evidence(self) -> Iterator[Evidence]:
        """That of each mention but the representatives and what the user declared."""
        walked = [
            (mention, best, path, len(cluster))
            for cluster in self._state.clusters()
            if len(cluster) > 1
            for best in [representative(cluster)]
            for mention, path in self._walk(best)
            if mention.entity is None
        ]
        ends = [(m.index, x.index) for m, _, path, _ in walked for x in (path.noun, path.end)]
        scores = self._scores(ends)
        for number, (mention, best, path, size) in enumerate(walked):
            link = self._state.links.get(mention.index)
            inputs = {
                "bias": 1.0,
                "least margin on the path": path.margin,
                "log of the links on the path": log(path.links),
                "log of the cluster's size": log(size),
            }
            if scores:
                to_noun, to_end = scores[2 * number : 2 * number + 2]
                if path.trusted:
                    to_noun, to_end = STRONG, STRONG if path.noun is path.end else to_end
                inputs["pair score with the nearest noun"] = to_noun / 4
                inputs["pair score with the name"] = to_end / 4
                inputs["least pair score on the path"] = path.score / 4
            else:
                inputs["no pair score"] = 1.0
            if not (link and self._trusts(link)):
                inputs["likely in a chain"] = mention.label("chained", 1.0) - 1
                if link and link.margin is None:
                    inputs["linked by a rule"] = 1.0
            if is_third_person(mention) and not _is_pronoun(best):
                group, inputs = PRONOUN, inputs | self._of_pronoun(mention, best, path)
            else:
                group, inputs = OTHER, inputs | _of_other(mention, best)
            yield Evidence(mention, best, group, inputs, path.ceiling)

    def _trusts(self, link: Link) -> bool:
        """Where the user has overruled the annotator, its scores mean nothing."""
        overruled = link.antecedent.declared and getattr(link.antecedent, "overruled", False)
        return link.rule in self._trusted or bool(overruled and link.margin is None)

    def _walk(self, best: Mention) -> Iterator[tuple[Mention, _Path]]:
        words = {_wording(best), *getattr(getattr(best, "name", None), "words", ())}
        waiting = [(best, _Path(best, best), -1)]
        while waiting:
            nearer, beyond, came_by = waiting.pop()
            for mention, owner in self._neighbours[nearer.index]:
                if owner == came_by:
                    continue
                path = self._extended(beyond, owner)
                yield mention, path
                alike = _is_pronoun(mention) == _is_pronoun(best) and _wording(mention) in words
                if mention.entity is not None or (alike and not _is_pronoun(best)):
                    path = _Path(mention, mention)
                elif _is_pronoun(mention):
                    path = path._replace(forms=path.forms | {_wording(mention)})
                else:
                    path = path._replace(noun=mention, trusted=True)
                waiting.append((mention, path, owner))

    def _extended(self, path: _Path, owner: int) -> _Path:
        """The path with the link of the mention at `owner` before it."""
        link = self._state.links[owner]
        trusted = self._trusts(link)
        return _Path(
            path.end,
            path.noun,
            path.links + 1,
            path.margin if link.margin is None else min(path.margin, link.margin),
            path.score if trusted else min(path.score, self._link_scores.get(owner, STRONG)),
            path.trusted and trusted,
            path.forms,
            min(path.ceiling, getattr(self._state, "chances", {}).get(owner, 1.0)),
        )

    def _of_pronoun(self, pronoun: Mention, best: Mention, path: _Path) -> dict[str, float]:
        form, fitting = _wording(pronoun), as_set(getattr(pronoun, "pronouns", None))
        cluster, rivals = self._state.cluster, set()
        for other in self._state.mentions[max(pronoun.index - NEAR, 0) : pronoun.index]:
            if fitting and other.label("chained", 1.0) > 0.3 and not path.trusted:
                apart = cluster[other.index] is not cluster[pronoun.index]
                if apart and not fitting.isdisjoint(as_set(other.pronouns) or fitting):
                    rivals.add(cluster[other.index])
        number = "plural" if getattr(best, "plural", False) else "singular"
        return {
            f"{form} for a {number} noun": float(not path.trusted),
            "another pronoun on the path": float(not path.forms <= {form}),
            "log of the rivals nearby": log1p(len(rivals)),
        }


def _of_other(mention: Mention, best: Mention) -> dict[str, float]:
    kind, theirs = (getattr(each, "kind", "mention") for each in (mention, best))
    own = _wording(mention) if kind == "pronoun" else kind
    return {
        f"{own} for a {theirs}": 1.0,
        "the same head word": float(_wording(mention) == _wording(best)),
        "likely a mention": mention.label("confidence", 1.0) - 1,
        "the representative is likely in a chain": best.label("chained", 1.0) - 1,
    }
