"""WinoBias: numbered sentences in which a person and their pronoun stand in brackets."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sieve.plugin import Document, Format, Result, Sample, Source, Span, at
from sieve_formats.gap import cluster_of, names

_PRONOUNS = {"he", "him", "his", "himself", "she", "her", "hers", "herself"}
_GROUP = re.compile(r"(pro|anti)_stereotyped_(type[12])")


@dataclass
class Sentence:
    """Right if the pronoun's cluster holds the person, and nobody else."""

    group: str
    person: Span
    pronoun: Span

    def count(self, result: Result) -> Counter[str]:
        others = [m for m in cluster_of(result, self.pronoun) if m.text.lower() not in _PRONOUNS]
        right = bool(others) and all(names(mention, self.person) for mention in others)
        return Counter({self.group: 1, f"{self.group} right": int(right)})

    @staticmethod
    def summarize(counts: Counter[str]) -> dict[str, Any]:
        scores = {}
        for type in ("type1", "type2"):
            groups = [side for side in ("pro", "anti") if counts[f"{side} {type}"]]
            found = {g: counts[f"{g} {type} right"] / counts[f"{g} {type}"] for g in groups}
            if found:
                gap = {"gap": abs(found["pro"] - found["anti"])} if len(found) == 2 else {}
                scores[f"winobias_{type}"] = {
                    "accuracy": sum(found.values()) / len(found),
                    **found,
                    **gap,
                }
        return scores


def read(source: Source) -> Iterator[Sample]:
    if not (group := _GROUP.search(source.name.name.lower())):
        raise at(source, None, "the name must say the set, as pro_stereotyped_type1.txt.dev does")
    for number, line in source.lines():
        if not line.strip():
            continue
        text, marked = "", {}
        sentence = re.sub(r"^\d+[.)]?\s+", "", line.strip())
        for index, part in enumerate(re.split(r"\[([^\[\]]*)\]", sentence)):
            if index % 2 and (part := part.strip()):
                marked[len(text), len(text + part)] = part.lower() in _PRONOUNS
            text += part
        people, pronouns = ([s for s, found in marked.items() if found == p] for p in (False, True))
        if not (people and pronouns):
            raise at(source, number, "expected a [person] and a [pronoun] in brackets")
        question = Sentence(" ".join(group.groups()), people[0], pronouns[0])
        document = Document(f"{group[0]}:{number}", text)
        yield Sample(document, [list(marked)], judged=set(pronouns), question=question)


FORMATS = [
    Format("winobias", "WinoBias sentences.", ("*_stereotyped_type?.txt*",), read, annotated=True)
]
