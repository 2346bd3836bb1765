"""Facts about the mentions of a corpus."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from sieve.data.document import Span


@dataclass
class Statistics:
    """Counts over documents. Strings keep their case, but are looked up without it."""

    documents: int = 0
    entities: int = 0
    mentions: Counter[str] = field(default_factory=Counter)
    _clusters: list[list[tuple[str, int]]] = field(default_factory=list)
    """Each mention's text, and its number in the whole corpus."""

    def add(self, text: str, clusters: list[list[Span]]) -> None:
        """Take in one document."""
        ordered = sorted(span for cluster in clusters for span in cluster)
        place = {span: number for number, span in enumerate(ordered, self.mentions.total())}
        self.documents += 1
        self.entities += len(clusters)
        self.mentions.update(" ".join(text[start:end].split()) for start, end in ordered)
        for cluster in sorted(map(sorted, clusters)):
            self._clusters.append([(" ".join(text[a:b].split()), place[a, b]) for a, b in cluster])

    def entity(self, string: str) -> Iterator[Counter[str]]:
        """The mentions of each entity that has one with this string."""
        for cluster in self._clusters:
            if any(text.lower() == string.lower() for text, _ in cluster):
                yield Counter(text for text, _ in cluster)

    def distances(self, string: str) -> list[int]:
        """For each mention with this string, the mentions back to its nearest antecedent, or 0."""
        found = []
        for cluster in self._clusters:
            for number, (text, place) in enumerate(cluster):
                if text.lower() == string.lower():
                    found.append((place, place - cluster[number - 1][1] if number else 0))
        return [distance for _, distance in sorted(found)]
