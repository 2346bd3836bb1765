"""A ruleset's inline examples: `[Ada]1 thanked [Tom]2 because [he]2 had fixed [her]1 bike.`"""

import re
from dataclasses import dataclass
from itertools import combinations

from sieve.data.document import Span
from sieve.data.errors import SieveError
from sieve.data.result import Result
from sieve.ruleset.source import Yaml

_MARK = re.compile(r"\\([\[\]\\])|(\[)|\](\d*)")


@dataclass
class Example:
    """A text, and the entity of each mention that is marked in it."""

    text: str
    entities: dict[Span, str]
    line: int | None = None

    @classmethod
    def parse(cls, marked: str) -> "Example":
        """Read the brackets; a backslash makes the next one plain text."""
        text, done, opened, entities = "", 0, [], {}
        for match in _MARK.finditer(marked):
            text, done = text + marked[done : match.start()] + (match[1] or ""), match.end()
            if match[2]:
                opened.append(len(text))
            elif not match[1]:
                if not opened or not match[3]:
                    raise SieveError("each ] needs a [ before it and an entity number after it")
                entities[opened.pop(), len(text)] = match[3]
        if opened:
            raise SieveError("a [ is never closed")
        if not entities:
            raise SieveError("no mention is marked; mark them as in [Ada]1 lost [her]1 key")
        return cls(text + marked[done:], entities)

    def faults(self, result: Result) -> list[str]:
        """The `missing` and `spurious` links between marked mentions. Others aren't judged."""
        found = {span: self._cluster(span, result) for span in self.entities}
        rules = {(mention.start, mention.end): mention.rule for mention, _ in result.links()}
        faults, blamed = [], set()
        for first, second in sorted(combinations(sorted(found), 2), key=lambda p: (p[1], -p[0][0])):
            wanted, linked = (
                self.entities[first] == self.entities[second],
                found[first] == found[second],
            )
            kind = "missing" if wanted else "spurious"
            key = kind, found[first], found[second], self.entities[first], self.entities[second]
            if wanted != linked and key not in blamed:
                blamed.add(key)
                ends = (f"“{self.text[a:b]}” @{a}" for a, b in (second, first))
                rule = rules.get(second) if linked else None
                faults.append(f"{kind} link: {' and '.join(ends)}" + f", by {rule}" * bool(rule))
        return faults

    def _cluster(self, span: Span, result: Result) -> object:
        """That of the same span, else of the closest unmarked mention with its head in it."""
        options = [
            (abs(m.start - span[0]) + abs(m.end - span[1]), number)
            for number, cluster in enumerate(result.clusters)
            for m in cluster.mentions
            if (m.start, m.end) == span
            or (m.head and span[0] <= m.head[0] < span[1] and (m.start, m.end) not in self.entities)
            and m.start <= span[0]
            and span[1] <= m.end
        ]
        return min(options)[1] if options else span


def examples(source: Yaml) -> list[Example]:
    """The examples of one file. None is inherited, since a change may be meant to alter it."""
    found = []
    for index, marked in enumerate(source.data.get("examples", ())):
        try:
            found.append(Example.parse(marked))
        except SieveError as error:
            raise source.error(("examples", index), str(error)) from None
        found[-1].line = source.lines.get(("examples", index))
    return found
