"""Read and write a column of opening and closing brackets."""

from collections.abc import Callable

from sieve.plugin import MENTION_DEPTH, Document, Phrase, Result, Span, at


class Brackets:
    """Pairs the brackets of one document."""

    def __init__(self, path: object) -> None:
        self.path, self._depth = path, 0
        self._open: dict[str, list[tuple[int, int, str | None]]] = {}
        self._entities: dict[str, list[Span]] = {}
        self._types: dict[Span, str] = {}

    def open(self, entity: str, token: int, line: int, type: str | None = None) -> None:
        self._depth += 1
        if self._depth > MENTION_DEPTH:
            raise at(self.path, line, f"more than {MENTION_DEPTH} mentions are open at once")
        self._entities.setdefault(entity, [])
        self._open.setdefault(entity, []).append((token, line, type))

    def close(self, entity: str, token: int, line: int) -> None:
        if not self._open.get(entity):
            raise at(self.path, line, f"a mention of entity {entity} closes but never opened")
        start, _, type = self._open[entity].pop()
        self._depth -= 1
        if start <= token:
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
        entities = [sorted(map(offsets, spans)) for spans in self._entities.values() if spans]
        return entities, {offsets(span): type for span, type in self._types.items()}


def column(
    document: Document, result: Result, name: Callable[[int], str], fields: Callable[[Phrase], str]
) -> list[list[str]]:
    """Each token's brackets. An entity's number gives its name, which `fields` follow once."""
    opening: list[list[str]] = [[] for _ in document.tokens or ()]
    closing: list[list[str]] = [[] for _ in opening]
    single: list[list[str]] = [[] for _ in opening]
    mentions = [(m, name(n)) for n, cluster in enumerate(result.clusters) for m in cluster.mentions]
    for mention, entity in sorted(mentions, key=lambda item: (item[0].start, -item[0].end)):
        start, end = document.token_span((mention.start, mention.end))
        if end - start == 1:
            single[start].append(f"({entity}{fields(mention)})")
        else:
            opening[start].append(f"({entity}{fields(mention)}")
            closing[end - 1].insert(0, f"{entity})")
    return [
        closes + opens + both if opens else both + closes
        for opens, closes, both in zip(opening, closing, single, strict=True)
    ]
