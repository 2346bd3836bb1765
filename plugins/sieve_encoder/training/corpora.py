"""Read the training corpora as examples. Nothing marked non-commercial is trained on."""

import json
import lzma
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from sieve.plugin import Document, Sample, Span, read_samples
from sieve_encoder.training import links
from sieve_encoder.training.examples import STRETCH, Builder, Example
from sieve_encoder.training.links import OPENING, held_out

NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
NON_COMMERCIAL = re.compile(r"non-?commercial|by-nc", re.IGNORECASE)
RAW_TEXT = "wikipedia wikinews onestop-news masc speeches fiction biomedical".split()
_PATTERNS = {
    "gum": "*.conllu",
    "ontogum": "*.conllu",
    "litbank": "tsv/*.ann",
    "wikicoref": "*/*.mmax",
}


def files(root: Path, corpus: str, part: str) -> list[Path]:
    """The `dev` files, the `train` files, or the training files `held-out` from the encoder."""
    found = sorted((root / corpus / ("dev" if part == "dev" else "train")).glob(_PATTERNS[corpus]))
    if part == "dev":
        return found
    if corpus.endswith("gum"):
        found = [path for path in found if path.name.split("_")[1] not in NON_COMMERCIAL_GENRES]
    return [path for n, path in enumerate(found) if held_out(n) == (part == "held-out")]


def _gum(root: Path, part: str) -> Iterator[Example]:
    for path in files(root, "ontogum", part):
        (onto,) = read_samples([path], "conllu")
        (gum,) = read_samples([root / "gum" / path.parent.name / path.name], "conllu")
        builder = Builder(gum.document)
        # GUM's own chains mix identity with predication, so its links are not learned.
        builder.add("gum", "all", gum.gold or [], gum.gold_types, judged=set())
        yield builder.add("ontonotes", "all", _with_singletons(onto, gum), gum.gold_types).example


def _with_singletons(onto: Sample, gum: Sample) -> list[list[Span]]:
    """OntoGUM's chains, and GUM's other noun phrases as singletons."""
    document = gum.document
    heads, deps = document.heads or [], document.deps or []

    def head(span: Span) -> tuple[int, bool]:
        start, end = document.token_span(span)
        top = next(n for n in range(start, end) if not start <= heads[n] < end)
        return top, any(heads[n] == top and deps[n] == "conj" for n in range(start, end))

    chains = onto.gold or []
    taken = {head(span) for chain in chains for span in chain}
    others = [(span, head(span)) for entity in gum.gold or [] for span in entity]
    return chains + [
        [span]
        for span, found in others
        if found not in taken
        and deps[found[0]] not in ("compound", "appos")
        and (document.tags or [])[found[0]][0] != "V"
    ]


def _litbank(root: Path, part: str) -> Iterator[Example]:
    for path in files(root, "litbank", part):
        (sample,) = read_samples([path], "litbank")
        builder = Builder(sample.document)
        yield builder.add("litbank", "all", sample.gold or [], sample.gold_types).example


def _wikicoref(root: Path, part: str) -> Iterator[Example]:
    for path in files(root, "wikicoref", part):
        (sample,) = read_samples([path], "mmax")
        yield Builder(sample.document).add("ontonotes", "linked", sample.gold or []).example


def _ewt(root: Path, part: str) -> Iterator[Example]:
    for path in sorted((root / "ud-ewt" / part).glob("*.conllu")):
        for sample in read_samples([path], "conllu"):
            yield Builder(sample.document).add("ontonotes", "none", []).example


def _craft(root: Path, part: str) -> Iterator[Example]:
    for path in sorted((root / "craft" / part).glob("*.xml")):
        if NON_COMMERCIAL.search(path.with_suffix(".copyright").read_text("utf-8")):
            continue
        for sample in read_samples([path], "knowtator"):
            builder = Builder(sample.document).add("ontonotes", "linked", sample.gold or [])
            yield from builder.example.stretches(STRETCH)


def _raw(name: str, root: Path, part: str) -> Iterator[Example]:
    with lzma.open(root / "raw-text" / f"{name}.jsonl.xz", "rt", encoding="utf-8") as lines:
        for record in map(json.loads, lines):
            if NON_COMMERCIAL.search(record.get("copyright", "")):
                continue
            text = record["text"][OPENING if name == "fiction" else 0 :]
            builder = Builder(Document(str(record["id"]), text)).add("ontonotes", "none", [])
            if name == "fiction":
                builder.add("litbank", "none", [])
            yield from builder.example.stretches(STRETCH)


READERS: dict[str, Callable[[Path, str], Iterator[Example]]] = {
    "gum": _gum,
    "litbank": _litbank,
    "wikicoref": _wikicoref,
    "ewt": _ewt,
    "craft": _craft,
    **links.READERS,
    **{name: partial(_raw, name) for name in RAW_TEXT},
}
