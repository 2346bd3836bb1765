"""Tagged sentence pairs, with noun phrases in `[[ ]]` and `_###ID###` on the ends of a link."""

import re
from collections.abc import Iterator
from itertools import groupby

from sieve.plugin import MENTION_DEPTH, Format, Sample, Source, Span, at
from sieve_formats.joining import join_words

_ITEM = re.compile(r"(\[\[)|(\]\])(?:_###([^#\s]+)###?)?|((?:(?!\[\[|\]\])\S)+)")


def read(source: Source) -> Iterator[Sample]:
    """A document for each block of lines. Only marked pronouns are judged."""
    blocks = (
        list(run) for full, run in groupby(source.lines(), lambda row: bool(row[1].strip())) if full
    )
    for number, lines in enumerate(blocks, 1):
        yield _sample(source, f"{source.name.stem}:{number}", lines)


def _sample(source: Source, id: str, lines: list[tuple[int, str]]) -> Sample:
    sentences: list[list[str]] = []
    tags: list[str] = []
    entities: dict[str | Span, list[Span]] = {}
    for number, line in lines:
        sentences.append([])
        opened: list[int] = []
        for opens, closes, entity, token in _ITEM.findall(line):
            word, _, tag = token.rpartition("_")
            if opens and len(opened) < MENTION_DEPTH:
                opened.append(len(tags))
            elif opens:
                raise at(source, number, f"more than {MENTION_DEPTH} phrases are open at once")
            elif closes and (not opened or opened[-1] == len(tags)):
                raise at(source, number, "a ]] closes no phrase")
            elif closes:
                span = opened.pop(), len(tags)
                entities.setdefault(entity or span, []).append(span)
            elif not (word and tag):
                raise at(source, number, f"expected word_TAG, found {token!r:.40}")
            else:
                sentences[-1].append(word)
                tags.append(tag)
        if opened:
            raise at(source, number, "a [[ is never closed")
    document = join_words(id, sentences)
    document.tags = tags
    document.spans = sorted({span for spans in entities.values() for span in spans})
    marked = [span for key, spans in entities.items() if isinstance(key, str) for span in spans]
    pronouns = {document.character_span(s) for s in marked if tags[s[1] - 1].startswith("PRP")}
    gold = [sorted(map(document.character_span, spans)) for spans in entities.values()]
    return Sample(document, gold, judged=pronouns)


FORMATS = [
    Format(
        "pairs",
        "Tagged sentence pairs with `[[ ]]`.",
        ("*.pairs",),
        read,
        annotated=True,
        recognize=lambda line: bool(re.search(r"\[\[[^\s\[\]]+_[A-Z]{2,4}\$?[\s\]]", line)),
    )
]
