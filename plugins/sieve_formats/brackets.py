"""Collect mentions from the opening and closing brackets of a column."""

from sieve.document import Document, Span
from sieve.errors import at


class Brackets:
    """Pairs the brackets of one document."""

    def __init__(self, path: object) -> None:
        self.path = path
        self._open: dict[str, list[tuple[int, int, str | None]]] = {}
        self._entities: dict[str, list[Span]] = {}
        self._types: dict[Span, str] = {}

    def open(self, entity: str, token: int, line: int, type: str | None = None) -> None:
        self._entities.setdefault(entity, [])
        self._open.setdefault(entity, []).append((token, line, type))

    def close(self, entity: str, token: int, line: int) -> None:
        if not self._open.get(entity):
            raise at(self.path, line, f"a mention of entity {entity} closes but never opened")
        start, _, type = self._open[entity].pop()
        self._entities[entity].append((start, token + 1))
        if type:
            self._types[start, token + 1] = type

    def finish(self, document: Document) -> tuple[list[list[Span]], dict[Span, str]]:
        """The entities and the mentions' types, by character offsets."""
        for entity, unclosed in self._open.items():
            if unclosed:
                cause = f"a mention of entity {entity} opens but never closes"
                raise at(self.path, unclosed[0][1], cause)
        offsets = document.character_span
        entities = [sorted(map(offsets, spans)) for spans in self._entities.values()]
        return entities, {offsets(span): type for span, type in self._types.items()}
