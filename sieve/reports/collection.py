"""A collection's entities as rows, records, a table or a network, and the story of their merges."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from rich.console import RenderableType
from rich.padding import Padding
from rich.text import Text

from sieve.data.collection import Apart, Merge, Referent, Sighting
from sieve.reports import network
from sieve.reports.cast import and_more, name_cell
from sieve.reports.terminal import PALETTE, heading, line, table

COLUMNS = "name", "type", "aliases", "mentions", "documents", "gender", "confidence"
_NODES = dict.fromkeys(("label", "type", "aliases"), "string")
_NODES |= {"mentions": "int", "documents": "int", "gender": "string", "confidence": "double"}


def row(entity: Referent) -> list[object]:
    """The `COLUMNS`."""
    about = [line(entity.name), entity.type, "; ".join(entity.aliases), entity.size]
    return [*about, entity.documents, entity.gender, entity.confidence]


def _side(sighting: Sighting) -> dict[str, Any]:
    start, end = sighting.offsets[:2]
    return {"name": sighting.name, "document": sighting.document, "start": start, "end": end}


def _merge(merge: Merge) -> dict[str, Any]:
    return merge._asdict() | {"joined": _side(merge.joined), "to": _side(merge.to)}


def record(entity: Referent) -> dict[str, Any]:
    mentions = [{"document": id, "start": start, "end": end} for id, start, end in entity.mentions]
    found = {"aliases": entity.aliases, "mentions": mentions}
    found |= {"merges": list(map(_merge, entity.merges))}
    return dict(zip(COLUMNS, row(entity), strict=True)) | found


def _sure(confidence: float | None) -> str:
    return "" if confidence is None else f"{confidence:.2f}"


def parts(entities: Sequence[Referent], top: int) -> Iterator[RenderableType]:
    """The table of the `top` entities."""
    rows = [
        (
            name_cell(each.name, each.aliases),
            each.type or "",
            f"{each.size:,}",
            f"{each.documents:,}",
            _sure(each.confidence) if each.merges else "",
        )
        for each in entities[:top]
    ]
    yield table(["name, aliases", "type", ">mentions", ">documents", ">least sure merge"], rows)
    yield from and_more(len(entities) - top)


def _where(sighting: Sighting) -> str:
    return f"{sighting.name} ({sighting.document})"


def _known(entity: Referent) -> str:
    more = f" and {entity.documents - 1:,} more" * (entity.documents > 1)
    return f"{entity.name} ({entity.sightings[0].document}{more})"


def explanation(
    entities: Sequence[Referent], aparts: Sequence[Apart], top: int
) -> Iterator[RenderableType]:
    """Each entity's `top` least sure merges, then why the entities are not one."""
    for entity in entities[:top]:
        yield heading(", ".join(filter(None, [_known(entity), entity.type, entity.gender])))
        for merge in sorted(entity.merges, key=lambda merge: merge.confidence or 0)[:top]:
            rule = f"{merge.rule} {_sure(merge.confidence)}".strip()
            joined = line(f"{_where(merge.joined)} joined {_where(merge.to)}")
            yield Text(f"  {joined}")
            why = Text.assemble((line(rule), PALETTE[1]), ": ", line("; ".join(merge.reasons)))
            yield Padding(why, (0, 0, 0, 4), expand=False)
        yield from (
            and_more(len(entity.merges) - top) if entity.merges else ["  merged with nothing"]
        )
        yield ""
    yield from and_more(len(entities) - top)
    for first, second, causes in aparts:
        yield heading(f"{_known(first)} is not {_known(second)}")
        said = [f"{rule}: {cause}" for rule, cause in causes]
        for each in said or ["no pass takes their names for forms of one"]:
            yield Text(f"  {line(each)}")


def graph(entities: Sequence[Referent]) -> Iterator[str]:
    """GraphML in which an edge counts the documents that name both; of each, its foremost."""
    yield network.header(_NODES, {"documents": "int", "weight": "int"}, "undirected")
    present: dict[int, Counter[int]] = {}
    for number, entity in enumerate(entities):
        values = {k: v for k, v in zip(_NODES, row(entity), strict=True) if v is not None}
        yield network.element("node", values, id=f"e{number}")
        for each in entity.sightings:
            present.setdefault(each.number, Counter())[number] += len(each.offsets)
    groups = (sorted(n for n, _ in own.most_common(network.CROWD)) for own in present.values())
    size = len(entities)
    together = Counter(a * size + b for group in groups for a, b in combinations(group, 2))
    for pair in sorted(together):
        counts: dict[str, object] = dict.fromkeys(("documents", "weight"), together[pair])
        yield network.element("edge", counts, source=f"e{pair // size}", target=f"e{pair % size}")
    yield network.FOOTER
