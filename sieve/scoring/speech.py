"""Score speakers, and the pronouns in speech, against labelled quotations."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from sieve.data.document import Span
from sieve.data.result import Result

_WORD = re.compile(r"[^\W_]+")


class Spoke(NamedTuple):
    """A labelled quotation. People are keys of the cast; None is a group or someone unknown."""

    pieces: list[Span]
    speaker: str | None
    addressees: Sequence[str] = ()


@dataclass
class SpeechKey:
    """A `Question`: clusters are matched one to one with characters, by the aliases in them."""

    quotations: list[Spoke]
    cast: Mapping[str, Iterable[str]]
    """Each character's aliases."""
    pronouns: dict[Span, str] = field(default_factory=dict)
    """Those in speech that stand for one character."""
    ignored: frozenset[str] = frozenset()
    """Words, in lower case, without which a mention still is an alias: articles and the like."""

    def folded(self, name: str) -> str:
        return " ".join(word for word in _WORD.findall(name.lower()) if word not in self.ignored)

    @cached_property
    def owners(self) -> dict[str, str]:
        """The character of each folded alias that only one of them has."""
        pairs = {(self.folded(a), name) for name, aliases in self.cast.items() for a in aliases}
        counts = Counter(alias for alias, _ in pairs)
        return {alias: name for alias, name in pairs if alias and counts[alias] == 1}

    def votes(self, texts: Iterable[str]) -> Counter[str]:
        """How many of some mentions are each character's aliases."""
        return Counter(filter(None, (self.owners.get(self.folded(text)) for text in texts)))

    def characters(self, result: Result) -> dict[int | None, str]:
        """The character of each cluster that has one."""
        from scipy.optimize import linear_sum_assignment

        votes = [self.votes(m.text for m in cluster.mentions) for cluster in result.clusters]
        named, names = [n for n, found in enumerate(votes) if found], list(self.cast)
        table = np.array([[votes[n][name] for name in names] for n in named])
        pairs = zip(*linear_sum_assignment(-table.reshape(len(named), len(names))), strict=True)
        return {named[row]: names[column] for row, column in pairs if table[row, column]}

    def aligned(self, spans: Sequence[Span]) -> Iterator[tuple[Spoke, list[int]]]:
        """Each quotation, with the places of the `spans` that hold the middles of its pieces."""
        starts = [start for start, _ in spans]
        for spoke in self.quotations:
            middles = [sum(piece) // 2 for piece in spoke.pieces]
            places = [(bisect_right(starts, middle) - 1, middle) for middle in middles]
            yield spoke, [n for n, middle in places if n >= 0 and middle < spans[n][1]]

    def count(self, result: Result) -> Counter[str]:
        characters, counts = self.characters(result), Counter[str]()
        outer = [quotation for quotation in result.quotations if quotation.within is None]
        for spoke, places in self.aligned([quotation[:2] for quotation in outer]):
            counts["quotations"] += 1
            counts["found"] += bool(places)
            if spoke.speaker is None:
                continue
            counts["spoken"] += 1
            counts["addressed"] += bool(spoke.addressees)
            for found in (outer[n] for n in places[:1]):
                right = characters.get(found.speaker) == spoke.speaker
                tenth = min(int(found.confidence * 10), 9)
                counts.update({"speakers": right, f"made {found.rule}": 1})
                counts.update({f"right {found.rule}": right})
                counts[f"gap {tenth}"] += round(1000 * (found.confidence - right))
                counts["addressees"] += characters.get(found.addressee) in spoke.addressees
        cluster_of = {
            m[:2]: n for n, cluster in enumerate(result.clusters) for m in cluster.mentions
        }
        counts["pronouns"] = len(self.pronouns)
        counts["resolved"] = sum(
            characters.get(cluster_of.get(span)) == name for span, name in self.pronouns.items()
        )
        return counts

    @staticmethod
    def summarize(counts: Counter[str]) -> dict[str, Any]:
        """Shares of the labelled quotations and pronouns."""
        spoken = counts["spoken"] or 1
        found = {
            "found": counts["found"] / (counts["quotations"] or 1),
            "speakers": counts["speakers"] / spoken,
            "calibration_error": sum(abs(counts[f"gap {n}"]) for n in range(10)) / 1000 / spoken,
        }
        if counts["addressed"]:
            found["addressees"] = counts["addressees"] / counts["addressed"]
        if counts["pronouns"]:
            found["pronouns"] = counts["resolved"] / counts["pronouns"]
        return {"quotations": found}
