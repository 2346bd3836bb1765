"""A result's named entities, with how much each is mentioned and says."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import yaml
from rich.console import RenderableType
from rich.text import Text

from sieve.data.result import Entity, Result
from sieve.reports.terminal import PALETTE, line, table
from sieve.ruleset.phrases import pattern

COLUMNS = "name", "type", "aliases", "mentions", "documents", "pronouns", "quotations", "words"
_WORD = re.compile(r"\w+(?:['’-]\w+)*")
_BARS = " ▁▂▃▄▅▆▇█"
_WIDTH = 22
"""Bars in a sparkline, at most."""
_TALKATIVE = 3
"""Utterances from which someone without a name is in the cast."""


@dataclass
class Member:
    """`number` is its place among the result's clusters."""

    number: int
    entity: Entity
    named: bool
    pronouns: str
    quotations: int
    words: int
    presence: list[int]
    """Its mentions in each chapter; without chapters, in each tenth of the text."""

    def row(self) -> list[object]:
        """The `COLUMNS`."""
        entity = self.entity
        about = [line(entity.name), entity.type, "; ".join(entity.aliases), len(entity.mentions)]
        return [*about, 1, self.pronouns, self.quotations, self.words]

    def record(self, document: Any) -> dict[str, Any]:
        mentions = [
            {"document": document, "start": m.start, "end": m.end} for m in self.entity.mentions
        ]
        found = dict(zip(COLUMNS, self.row(), strict=True))
        return found | {
            "aliases": self.entity.aliases,
            "mentions": mentions,
            "presence": self.presence,
        }


def words_in(text: str) -> int:
    return len(_WORD.findall(text))


def members(result: Result, length: int, pronouns: dict[int, str], least: int = 1) -> list[Member]:
    """The most mentioned first. `pronouns` has the citation form of each third-person pronoun,
    by its start, and `length` is the text's."""
    said, words = Counter[int | None](), Counter[int | None]()
    for quotation in result.quotations:
        said[quotation.speaker] += not quotation.continues
        words[quotation.speaker] += words_in(quotation.text)
    starts = [chapter.start for chapter in result.chapters] or [length * n // 10 for n in range(10)]
    cased = not all(entity.name.islower() for entity in result.clusters)
    found = []
    for number, entity in enumerate(result.clusters):
        named = entity.is_named and not (cased and entity.name.islower())
        if len(entity.mentions) < least or not (named or said[number] >= _TALKATIVE):
            continue
        forms = Counter(
            pronouns[m.start]
            for m in entity.mentions
            if m.kind == "pronoun" and m.start in pronouns
        )
        usual = "/".join(form for form, count in forms.most_common() if 4 * count >= forms.total())
        parts = Counter(max(bisect_right(starts, m.start) - 1, 0) for m in entity.mentions)
        presence = [parts[part] for part in range(len(starts))]
        found.append(Member(number, entity, named, usual, said[number], words[number], presence))
    return sorted(found, key=lambda member: -len(member.entity.mentions))


def sparkline(counts: Sequence[int]) -> str:
    """Neighbours share a bar where there are too many."""
    step = -(-len(counts) // _WIDTH)
    sums = [sum(counts[n : n + step]) for n in range(0, len(counts), step)]
    return "".join(_BARS[-(-count * 8 // max(sums))] for count in sums)


def name_cell(name: str, aliases: Sequence[str]) -> Text:
    """A name, and under it the first aliases."""
    listed = line(", ".join(aliases), 44)
    return Text.assemble((line(name, 44), "bold"), (listed and f"\n{listed}", "italic"))


def and_more(count: int) -> Iterator[Text]:
    """A note on the rows that a table leaves out, if there are any."""
    if count > 0:
        yield Text(f"and {count:,} more; --top shows them", style="italic")


def _names(entity: Entity) -> Text:
    counts = Counter(line(mention.text) for mention in entity.mentions)
    return name_cell(entity.name, sorted(entity.aliases, key=lambda alias: -counts[alias]))


def parts(result: Result, cast: list[Member], top: int) -> Iterator[RenderableType]:
    """The table of the `top` members."""
    rows = [
        (
            _names(member.entity),
            member.entity.type or "",
            member.pronouns,
            f"{len(member.entity.mentions):,}",
            f"{member.words:,}" if member.words else "",
            Text(sparkline(member.presence), PALETTE[1]),
        )
        for member in cast[:top]
    ]
    across = f"in {len(result.chapters)} chapters" if len(result.chapters) > 1 else "presence"
    headers = ["name, aliases", "type", "pronouns", ">mentions", ">words", across]
    made = table(headers, rows, str(result.id))
    made.collapse_padding = True
    for column in made.columns[1:]:
        column.no_wrap = True
    yield made
    yield from and_more(len(cast) - top)


def declarations(cast: list[Member], extends: str, declared: frozenset[str]) -> str:
    """A ruleset that declares the cast. A name goes to the first that has it."""
    taken, lines = set[object](), []
    for member in (member for member in cast if member.named):
        entity = member.entity
        names = {pattern(name): name for name in (entity.name, *entity.aliases)[::-1]}
        kept = [name for key, name in names.items() if key not in taken and "[" not in name][::-1]
        taken.update(names)
        entry: dict[str, object] = {"names": kept}
        if declared.isdisjoint(kept):
            entry |= {"type": entity.type} if entity.type else {}
            entry |= {"pronouns": member.pronouns} if member.pronouns in ("he", "she") else {}
        elif not (kept := [name for name in kept if name not in declared]):
            continue
        if kept:
            lines.append(f"  - {_flow(entry)}  # {len(entity.mentions):,} mentions\n")
    return f"extends: {_flow([extends])[1:-1]}\nentities:{'' if lines else ' []'}\n" + "".join(
        lines
    )


def _flow(value: object) -> str:
    options: dict[str, Any] = {
        "default_flow_style": True,
        "allow_unicode": True,
        "sort_keys": False,
    }
    return str(yaml.safe_dump(value, width=1 << 30, **options)).strip()
