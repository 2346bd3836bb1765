"""Read the corpora that label some links, and say nothing of the other mentions."""

import csv
import json
import lzma
import re
from ast import literal_eval
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path

from sieve.plugin import Document, Span, read_samples
from sieve_encoder.training.examples import STRETCH, Builder, Example
from sieve_encoder.training.winogrande import problems
from sieve_english.lexicon import PRONOUNS, words
from sieve_formats.joining import join_words

OPENING = 15_000
"""Characters left off each novel: LitBank holds the openings, and some of those are held out."""
_DEFINITE = words("the this that these those") | PRONOUNS.keys()
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]e|[Mm]y|myself)\b")
_TAG = re.compile(r"\W{1,6}(?:[a-z]+ed\s|said\s)?(he|she|I)\b")


def held_out(number: int) -> bool:
    """Every seventh document is kept from the encoder.

    The rankers learn from those: on text that the encoder has seen, they would over-trust it.
    """
    return number % 7 == 3


def _gap(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "gap" / part).glob("*.tsv"):
        for n, sample in enumerate(read_samples([path], "gap")):
            if part != "train" or not held_out(n):
                builder = Builder(sample.document)
                yield builder.add(
                    "ontonotes", "question", sample.gold or [], judged=sample.judged
                ).example


def _gicoref(root: Path, part: str) -> Iterator[Example]:
    for path in (root / "gicoref" / part).glob("*.conll"):
        for sample in read_samples([path], "conll"):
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


def _tne(root: Path, part: str) -> Iterator[Example]:
    with lzma.open(root / "tne" / part / f"{part}.jsonl.xz", "rt", encoding="utf-8") as lines:
        for number, article in enumerate(map(json.loads, lines)):
            if part == "train" and held_out(number):
                continue
            characters = list(article["text"])
            for block in article["subtitles"] + article["paragraphs"]:
                if characters[block["start_index"] - 1] == " ":
                    characters[block["start_index"] - 1] = "\n"
            text = "".join(characters)
            spans = {p["id"]: (p["start_index"], p["end_index"]) for p in article["nps"]}
            chains = [sorted(spans[id] for id in chain["members"]) for chain in article["coref"]]
            # TNE also links appositions, predicates and generic nouns, which OntoNotes doesn't.
            apposed = {b for chain in chains for a, b in pairwise(chain) if b[0] - a[1] < 6}
            chains = [[span for span in chain if span not in apposed] for chain in chains]
            judged = {
                (a, b)
                for a, b in spans.values()
                if text[a].isupper() or text[a:b].partition(" ")[0] in _DEFINITE
            }
            builder = Builder(Document(article["id"], text))
            yield builder.add("ontonotes", "some", chains, judged=judged).example


def _pdnc(root: Path, part: str) -> Iterator[Example]:
    for number, novel in enumerate(sorted((root / "pdnc" / part).iterdir())):
        if part == "train" and held_out(number):
            continue
        text = (novel / "novel_text.txt").read_text("utf-8")
        chains = defaultdict(list)
        for (start, end), character in _characters(novel, text).items():
            if start >= OPENING:
                chains[character].append((start - OPENING, end - OPENING))
        builder = Builder(Document(novel.name, text[OPENING:]))
        for scheme in "ontonotes", "litbank":
            builder.add(scheme, "some", list(chains.values()))
        yield from builder.example.stretches(STRETCH)


def _characters(novel: Path, text: str) -> dict[Span, str]:
    """Who is meant by each name, by the pronouns in speech, and by those of the speech tags."""
    owners = defaultdict(set)
    for row in _rows(novel / "character_info.csv"):
        for alias in {row["Main Name"], *literal_eval(row["Aliases"])}:
            owners[alias].add(row["Main Name"])
    main = {alias: names.pop() for alias, names in owners.items() if len(names) == 1}
    aliases = (r"\s+".join(map(re.escape, a.split())) for a in sorted(owners, key=len)[::-1])
    found: dict[Span, str | None] = {
        match.span(): main.get(" ".join(match[0].split()))
        for match in re.finditer(rf"(?<!\w)(?<!Miss )(?<!s\. )(?:{'|'.join(aliases)})(?!\w)", text)
    }
    for row in _rows(novel / "quotation_info.csv"):
        speaker = main.get(row["speaker"])
        columns = "quoteByteSpans", "mentionSpansList", "mentionEntitiesList"
        parts, mentions, meant = (literal_eval(row[column]) for column in columns)
        for start, end in parts:
            if not re.search(r"\s['‘]\w", text[start:end]):  # It may quote someone else.
                found |= {m.span(): speaker for m in _FIRST_PERSON.finditer(text, start, end)}
            tag = _TAG.match(text, end)
            if tag and tag[1] in row["referringExpression"].split():
                found[tag.span(1)] = speaker
        for spans, entities in zip(mentions, meant, strict=False):
            for (start, end), names in zip(spans, entities, strict=False):
                if len(names) == 1 and text[start:end].lower() in PRONOUNS:
                    found.setdefault((start, end), main.get(names[0]))
    return {span: name for span, name in found.items() if name and not name.startswith("_")}


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream))


def _winogrande(root: Path, part: str) -> Iterator[Example]:
    for problem in problems(root, part):
        chains = [[problem.pronoun, *problem.right], problem.wrong]
        builder = Builder(Document(problem.id, problem.text))
        yield builder.add("ontonotes", "question", chains, judged={problem.pronoun}).example


def _winogrande_text(root: Path, part: str) -> Iterator[Example]:
    """Its sentences alone. A short run can't learn the answers, and trying undoes what it knew."""
    for problem in problems(root, part):
        yield Builder(Document(problem.id, problem.text)).add("ontonotes", "none", []).example


READERS: dict[str, Callable[[Path, str], Iterator[Example]]] = {
    "gap": _gap,
    "gicoref": _gicoref,
    "redocred": _redocred,
    "tne": _tne,
    "pdnc": _pdnc,
    "winogrande": _winogrande,
    "winogrande-text": _winogrande_text,
}
