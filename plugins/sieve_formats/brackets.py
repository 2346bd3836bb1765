"""Read and write a column of opening and closing brackets."""

from collections.abc import Iterable

from sieve.plugin import MENTION_DEPTH, Document, Span, at


class Brackets:
    """Pairs the brackets of one document."""

    def __init__(self, path: object) -> None:
        self.path, self._depth = path, 0
        self._open: dict[str, list[tuple[int, int, str | None]]] = {}
        self.entities: dict[str, list[Span]] = {}
        """Token offsets of the mentions, by the file's name for their entity."""
        self._types: dict[Span, str] = {}

    def open(self, entity: str, token: int, line: int, type: str | None = None) -> None:
        self._depth += 1
        if self._depth > MENTION_DEPTH:
            raise at(self.path, line, f"more than {MENTION_DEPTH} mentions are open at once")
        self.entities.setdefault(entity, [])
        self._open.setdefault(entity, []).append((token, line, type))

    def close(self, entity: str, token: int, line: int) -> Span | None:
        """The mention's tokens, if it has any."""
        if not self._open.get(entity):
            raise at(self.path, line, f"a mention of entity {entity} closes but never opened")
        start, _, type = self._open[entity].pop()
        self._depth -= 1
        if start > token:
            return None
        self.entities[entity].append(span := (start, token + 1))
        if type:
            self._types[span] = type
        return span

    def finish(self, document: Document) -> tuple[list[list[Span]], dict[Span, str]]:
        """The entities and the mentions' types, by character offsets."""
        for entity, unclosed in self._open.items():
            if unclosed:
                cause = f"a mention of entity {entity} opens but never closes"
                raise at(self.path, unclosed[0][1], cause)
        offsets = document.character_span
        entities = [sorted(map(offsets, spans)) for spans in self.entities.values() if spans]
        return entities, {offsets(span): type for span, type in self._types.items()}


def column(size: int, mentions: Iterable[tuple[Span, str, str]]) -> list[list[str]]:
    """Each token's brackets, given each mention's tokens, entity, and fields to open it with."""
    opening: list[list[str]] = [[] for _ in range(size)]
    closing: list[list[str]] = [[] for _ in opening]
    single: list[list[str]] = [[] for _ in opening]
    for (start, end), entity, fields in sorted(mentions, key=lambda m: (m[0][0], -m[0][1])):
        if end - start == 1:
            single[start].append(f"({entity}{fields})")
        else:
            opening[start].append(f"({entity}{fields}")
            closing[end - 1].insert(0, f"{entity})")
    return [
        closes + opens + both if opens else both + closes
        for opens, closes, both in zip(opening, closing, single, strict=True)
    ]
