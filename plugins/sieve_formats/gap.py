"""GAP: a pronoun and two names in each snippet. The resolver is shown neither."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sieve.plugin import Document, Format, Phrase, Result, Sample, Source, Span, at

_MASCULINE = ("he", "him", "his")


def cluster_of(result: Result, pronoun: Span) -> list[Phrase]:
    """The other mentions in a pronoun's cluster."""
    for cluster, spans in zip(result.clusters, result.spans(), strict=True):
        if pronoun in spans:
            return [m for m in cluster.mentions if (m.start, m.end) != pronoun]
    return []


def names(mention: Phrase, name: Span) -> bool:
    """Whether a mention has its head in a name, or ends with it in apposition: "singer Ada Ray"."""
    head = mention.head or (mention.start, mention.end)
    if name[0] <= head[0] and head[1] <= name[1]:
        return True
    between = mention.text[head[1] - mention.start : name[0] - mention.start].split()
    apposed = all(word == "," or word[0].isupper() for word in between)
    return apposed and head[1] <= name[0] and 0 <= mention.end - name[1] <= 2


@dataclass
class Snippet:
    pronoun: Span
    gender: str
    candidates: list[tuple[Span, bool]]

    def count(self, result: Result) -> Counter[str]:
        cluster, counts = cluster_of(result, self.pronoun), Counter[str]()
        for name, right in self.candidates:
            found = any(names(mention, name) for mention in cluster)
            for group in ("all", self.gender):
                counts[f"{group} both"] += found and right
                counts[f"{group} found"] += found
                counts[f"{group} right"] += right
        return counts

    @staticmethod
    def summarize(counts: Counter[str]) -> dict[str, Any]:
        def f1(group: str) -> float:
            return (
                2
                * counts[f"{group} both"]
                / (counts[f"{group} found"] + counts[f"{group} right"] or 1)
            )

        scores = {
            "precision": counts["all both"] / (counts["all found"] or 1),
            "recall": counts["all both"] / (counts["all right"] or 1),
            "f1": f1("all"),
            "masculine": f1("masculine"),
            "feminine": f1("feminine"),
            "bias": f1("feminine") / (f1("masculine") or 1),
        }
        return {"gap": scores}


def read(source: Source) -> Iterator[Sample]:
    lines = ((number, line.split("\t")) for number, line in source.lines() if line.strip())
    _, header = next(lines, (0, []))
    for number, cells in lines:
        row = dict(zip(header, cells, strict=False))
        try:
            starts = {name: int(row[f"{name}-offset"]) for name in ("Pronoun", "A", "B")}
            spans = {name: (start, start + len(row[name])) for name, start in starts.items()}
            candidates = [(spans[name], row[f"{name}-coref"].upper() == "TRUE") for name in "AB"]
            document = Document(row["ID"], row["Text"])
        except (KeyError, ValueError) as error:
            raise at(source, number, f"a column of GAP is missing or wrong: {error}") from None
        if any(document.text[a:b] != row[name] for name, (a, b) in spans.items()):
            raise at(source, number, "an offset doesn't point at its word")
        pronoun = spans["Pronoun"]
        gender = "masculine" if row["Pronoun"].lower() in _MASCULINE else "feminine"
        gold = [[pronoun, *(span for span, right in candidates if right)]]
        gold += [[span] for span, right in candidates if not right]
        yield Sample(
            document, gold, judged={pronoun}, question=Snippet(pronoun, gender, candidates)
        )


FORMATS = [
    Format(
        "gap",
        "GAP's table.",
        ("gap-*.tsv",),
        read,
        annotated=True,
        recognize=lambda line: line.startswith("ID\tText\tPronoun\t"),
    )
]
