"""Read the training corpora as examples. Nothing marked non-commercial is trained on."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import parse

from sieve.plugin import Document, Sample, SieveError, Source, Span
from sieve_encoder.training import everyday
from sieve_encoder.training.examples import Builder, Example
from sieve_english.lexicon import PRONOUNS
from sieve_formats import conll, conllu, gap, litbank, mmax
from sieve_formats.joining import join_words

NON_COMMERCIAL_GENRES = ("essay", "fiction", "letter", "podcast", "whow")
NON_COMMERCIAL = re.compile(r"non-?commercial|by-nc", re.IGNORECASE)
_PATTERNS = {
    "gum": "*.conllu",
    "ontogum": "*.conllu",
    "litbank": "tsv/*.ann",
    "wikicoref": "*/*.mmax",
}


def files(root: Path, corpus: str, part: str) -> list[Path]:
    """The `dev` files, the `train` files, or the training files `held-out` from the encoder.

    Every seventh is held out for the perceptron, which would over-trust the encoder if it
    learned from text that the encoder has seen.
    """
    found = sorted((root / corpus / ("dev" if part == "dev" else "train")).glob(_PATTERNS[corpus]))
    if part == "dev":
        return found
    if corpus.endswith("gum"):
        found = [path for path in found if path.name.split("_")[1] not in NON_COMMERCIAL_GENRES]
    return [path for n, path in enumerate(found) if (n % 7 == 3) == (part == "held-out")]


def _samples(
    read: Callable[[Source], Iterable[Sample | SieveError]], path: Path
) -> Iterator[Sample]:
    for sample in read(Source(path)):
        if isinstance(sample, SieveError):
            raise sample
        yield sample


def _gum(root: Path, part: str) -> Iterator[Example]:
    for path in files(root, "ontogum", part):
        (onto,) = _samples(conllu.read, path)
        (gum,) = _samples(conllu.read, root / "gum" / path.parent.name / path.name)
        builder = Builder(gum.document).add("gum", "all", gum.gold or [], gum.gold_types)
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
        (sample,) = _samples(litbank.read, path)
        builder = Builder(sample.document)
        yield builder.add("litbank", "all", sample.gold or [], sample.gold_types).example


def _wikicoref(root: Path, part: str) -> Iterator[Example]:
    for path in files(root, "wikicoref", part):
        (sample,) = _samples(mmax.read, path)
        yield Builder(sample.document).add("ontonotes", "linked", sample.gold or []).example


def _ewt(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "ud-ewt" / part).glob("*.conllu"):
        yield from (Builder(sample.document).example for sample in _samples(conllu.read, path))


def _gap(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "gap" / part).glob("*.tsv"):
        for n, sample in enumerate(_samples(gap.read, path)):
            if part != "train" or n % 7 != 3:
                builder = Builder(sample.document)
                yield builder.add(
                    "ontonotes", "question", sample.gold or [], judged=sample.judged
                ).example


def _gicoref(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "gicoref" / part).glob("*.conll"):
        for sample in _samples(conll.read, path):
            text, chains = sample.document.text, sample.gold or []
            pronouns = {
                (a, b) for chain in chains for a, b in chain if text[a:b].lower() in PRONOUNS
            }
            yield Builder(sample.document).add("ontonotes", "some", chains, judged=pronouns).example


def _redocred(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "redocred" / part).glob("*.json"):
        for article in json.loads(path.read_text("utf-8")):
            sentences = [[word.strip() or "-" for word in words] for words in article["sents"]]
            document = join_words(article["title"], sentences)
            starts = document.sentence_starts or []
            entities, types = [], {}
            for entity in article["vertexSet"]:
                spans = []
                for mention in entity:
                    start, end = (starts[mention["sent_id"]] + n for n in mention["pos"])
                    spans.append(document.character_span((start, end)))
                    types[spans[-1]] = mention["type"]
                if entity[0]["type"] in ("PER", "ORG"):
                    entities.append(spans)
            yield Builder(document).add("ontonotes", "some", entities, types).example


def _craft(root: Path, part: str) -> Iterator[Example]:
    for path in sorted((root / "craft" / part).glob("*.xml")):
        if NON_COMMERCIAL.search(path.with_suffix(".copyright").read_text("utf-8")):
            continue
        tree = parse(path)
        spans: dict[str | None, Span] = {}
        chains: dict[str | None, list[str | None]] = {}
        for annotation in tree.iter("annotation"):
            parts = [
                (int(s.attrib["start"]), int(s.attrib["end"])) for s in annotation.iter("span")
            ]
            if len(parts) == 1:
                spans[annotation.get("id")] = parts[0]
        nodes = {vertex.get("id"): vertex.get("annotation") for vertex in tree.iter("vertex")}
        for edge in tree.iter("triple"):
            if edge.get("property") == "Coreferring strings":
                first = nodes[edge.get("subject")]
                chains.setdefault(first, [first]).append(nodes[edge.get("object")])
        entities = [[spans[id] for id in chain if id in spans] for chain in chains.values()]
        document = Document(path.stem, path.with_suffix(".txt").read_text("utf-8"))
        yield Builder(document).add("ontonotes", "linked", entities).example


READERS: dict[str, Callable[[Path, str], Iterator[Example]]] = {
    "gum": _gum,
    "litbank": _litbank,
    "wikicoref": _wikicoref,
    "ewt": _ewt,
    "gap": _gap,
    "gicoref": _gicoref,
    "redocred": _redocred,
    "craft": _craft,
    "everyday": everyday.read,
}
