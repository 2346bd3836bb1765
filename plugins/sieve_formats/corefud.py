"""CorefUD's layer in the MISC column of CoNLL-U: `Entity=`, `Bridge=` and `SplitAnte=`."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256

from sieve.plugin import Annotated, Phrase, Result, Span
from sieve_formats import brackets

HEADER = "# global.Entity = eid-etype-head-other"
COMMENTS = "# global.Entity", "# meta::salientEntities"
"""Comments that describe a file's own entities; the second is GUM's."""
KEYS = "Entity", "Bridge", "SplitAnte", "Split"
_BRACKET = re.compile(r"\(([^()]+)(\))?|([^()]+)\)")
_PART = re.compile(r"(.*?)(?:\[(\d+)/(\d+)\])?")
_BRIDGE = re.compile(r"([^,<]+)<([^,:]+)(:[^,]*)?")


@dataclass
class Layer:
    """What one document's MISC column says, taken in node by node."""

    brackets: brackets.Brackets
    labelled: bool = False
    nodes: list[int] = field(default_factory=list)
    """Each word's place among the nodes, which are the words and the empty nodes."""
    heads: dict[Span, int] = field(default_factory=dict)
    """The declared head of each mention, in tokens."""
    bridges: list[tuple[int, str, str, str]] = field(default_factory=list)
    """The token, the antecedent, the anaphor and the kind of each bridging relation."""

    def __post_init__(self) -> None:
        self._count = 0
        self._open: dict[str, list[tuple[int, list[range], int]]] = defaultdict(list)
        self._parts: dict[str, list[range]] = {}

    def take(self, misc: str, empty: bool, fields: Sequence[str], line: int) -> None:
        """A discontinuous mention counts from its first part to its last; a zero is left out."""
        token, node = len(self.nodes), self._count
        self.nodes += [] if empty else [node]
        self._count += 1
        if "Entity=" not in misc:
            return
        items = {key: value for key, _, value in (i.partition("=") for i in misc.split("|"))}
        self.labelled |= "Entity" in items
        self.bridges += [(token, a, b, c) for a, b, c in _BRIDGE.findall(items.get("Bridge", ""))]
        for opened, closed, closing in _BRACKET.findall(items.get("Entity", "")):
            values = (opened or closing).split("-")
            entity, part, parts = _PART.fullmatch(values[0]).groups()  # type: ignore[union-attr]
            named = dict(zip(fields, values, strict=False))
            if opened and part in (None, "1"):
                self.brackets.open(entity, token, line, named.get("etype"))
            if opened:
                earlier = [] if part in (None, "1") else self._parts.get(entity, [])
                head = named.get("head", "")[:9]
                self._open[values[0]].append((node, earlier, int(head) if head.isdecimal() else 0))
            if closed or closing:
                last = part == parts
                span = self.brackets.close(entity, len(self.nodes) - 1, line) if last else None
                self._close(values[0], entity if part else None, node, span)

    def _close(self, name: str, parted: str | None, node: int, span: Span | None) -> None:
        """A head is counted over a mention's own nodes, without its gaps."""
        if not self._open[name]:
            return
        first, ranges, head = self._open[name].pop()
        ranges.append(range(first, node + 1))
        if parted:
            self._parts[parted] = ranges
        for nodes in ranges if span else ():
            if span and 0 < head <= len(nodes):
                self.heads[span] = min(bisect_left(self.nodes, nodes[head - 1]), span[1] - 1)
            head -= len(nodes)


def items(document: Annotated, result: Result, id: str, old: Layer | None) -> list[list[str]]:
    """Each word's MISC items. `old` is the layer that they replace, if the file had one."""
    clusters = _clusters(document, result)
    prefix = f"d{sha256(id.encode(errors='replace')).hexdigest()[:12]}e"  # Unique within a file.
    names = [f"{prefix}{number + 1}" for number in range(len(clusters))]
    nodes = old.nodes if old else range(len(document.words))
    owner: dict[Span, str] = {}
    mentions = []
    for name, cluster in zip(names, clusters, strict=True):
        types = Counter(re.sub(r"[\W_]", "", m.type) for m in cluster if m.type)
        type = max(types, key=types.__getitem__, default="")
        for mention in cluster:
            span = document.token_span((mention.start, mention.end))
            head = _head(document, mention, span)
            owner[span] = name
            mentions.append((span, name, f"-{type}-{nodes[head] - nodes[span[0]] + 1}"))
    cells = brackets.column(len(nodes), mentions)
    found = [["Entity=" + "".join(cell)] if cell else [] for cell in cells]
    relations = {
        "SplitAnte": _splits(document, result, owner),
        "Bridge": _bridges(old, owner) if old else iter(()),
    }
    for key, links in relations.items():
        by_token: dict[int, dict[str, None]] = defaultdict(dict)
        for token, link in links:
            by_token[token][link] = None
        for token, listed in by_token.items():
            found[token].append(f"{key}={','.join(listed)}")
    return found


def _clusters(document: Annotated, result: Result) -> list[list[Phrase]]:
    """Each entity's mentions, its name first. Both ends of a split antecedent need an entity."""
    clusters = [
        sorted(c.mentions, key=c.mentions[c.representative].__ne__) for c in result.clusters
    ]
    known = {span for spans in result.spans() for span in spans}
    ends = {end for split in result.split_antecedents for end in (split.mention, *split.members)}
    return clusters + [[Phrase(*end)] for end in sorted(ends) if end[:2] not in known]


def _head(document: Annotated, mention: Phrase, span: Span) -> int:
    if mention.head:
        return document.token_span(mention.head)[0]
    heads = document.heads
    tops = (token for token in range(*span) if heads and not span[0] <= heads[token] < span[1])
    return next(tops, span[1] - 1)


def _splits(
    document: Annotated, result: Result, owner: dict[Span, str]
) -> Iterator[tuple[int, str]]:
    """An entity has one set of parts at most, and that holds two other entities or more."""
    done = set()
    for split in result.split_antecedents:
        span = document.token_span(split.mention[:2])
        whole = owner[span]
        parts = {owner[document.token_span(member[:2])]: None for member in split.members}
        if whole not in done and whole not in parts and len(parts) > 1:
            done.add(whole)
            yield from ((span[0], f"{part}<{whole}") for part in parts)


def _bridges(old: Layer, owner: dict[Span, str]) -> Iterator[tuple[int, str]]:
    """The file's bridging relations, where a mention at each end is one of the new entities'."""
    shared = {
        entity: sorted(span for span in spans if span in owner)
        for entity, spans in old.brackets.entities.items()
    }
    kinds: dict[str, str] = {}
    for token, antecedent, anaphor, kind in old.bridges:
        sources, targets = shared.get(antecedent, []), shared.get(anaphor, [])
        place = bisect_left(targets, (token, 0))
        if sources and place < len(targets) and targets[place][0] == token:
            source = owner[sources[max(bisect_left(sources, (token, 0)) - 1, 0)]]
            if source != (target := owner[targets[place]]):
                link = f"{source}<{target}"
                yield token, link + kinds.setdefault(link, kind)
