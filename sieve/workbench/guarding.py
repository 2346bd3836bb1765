"""Cut from a document an example that fails without a fix, and holds with it."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from sieve.data.mentions import Mention
from sieve.data.prose import Change, applied
from sieve.engine.state import State
from sieve.resolver import Resolver
from sieve.ruleset.examples import Example

LONGEST = 20_000
"""Characters, past which an excerpt is not widened."""
_SPECIAL = re.compile(r"[\[\]\\]")
_PARAGRAPH = re.compile(r"\n\s*\n")


class Guard(NamedTuple):
    """A marked example that holds with the fix."""

    marked: str
    fails_without: bool


def holds(marked: str, resolver: Resolver) -> bool:
    example = Example.parse(marked)
    return not example.faults(resolver(example.text))


def guard(
    pair: tuple[Mention, Mention], state: State, needed: Iterable[int], old: Resolver, new: Resolver
) -> Guard | None:
    """The shortest that tells the two resolvers apart, or else the shortest that holds.

    `state` is the old one's run, and `needed` are the sentences by which the fix finds its place.
    """
    first, second = sorted(pair, key=lambda mention: mention.index)
    marks = {first: 1, second: 2 if first.cluster is second.cluster else 1}
    tried, weak = set[str](), None
    for sentences in _excerpts(pair, state, set(needed)):
        for lines in False, True:
            marked = _marked(marks, sentences, lines)
            if tried and len(marked) > LONGEST:
                return weak
            if marked not in tried:
                tried.add(marked)
                if holds(marked, new):
                    if not holds(marked, old):
                        return Guard(marked, True)
                    weak = weak or Guard(marked, False)
    return weak


def _excerpts(pair: Collection[Mention], state: State, needed: set[int]) -> Iterator[set[int]]:
    """Ever more sentences: the pair's, those of the mentions that they link to, and neighbours."""
    document = state.mentions.document
    count = len(document.sentences)

    def sentences(mentions: Iterable[Mention]) -> set[int]:
        return {n for m in mentions for n in range(m.sentence, document.sentence_of[m.end - 1] + 1)}

    core = needed | sentences(pair)
    yield core
    links = (state.links.get(mention.index) for mention in pair)
    core = core | sentences(link.antecedent for link in links if link)
    yield core
    core = core | sentences(mention.cluster.first for mention in pair)
    reach = 0
    while len(core) < count or not reach:
        yield (
            core := {n + step for n in core for step in range(-reach, reach + 1)} & {*range(count)}
        )
        reach = 2 * reach or 1


def _marked(marks: dict[Mention, int], sentences: set[int], lines: bool) -> str:
    """A gap becomes a paragraph break. Without `lines`, all is run together."""
    document = next(iter(marks)).document
    parts = []
    for _, group in groupby(enumerate(sorted(sentences)), lambda item: item[1] - item[0]):
        run = [document.sentences[number] for _, number in group]
        start, end = document.character_span((run[0][0], run[-1][1]))
        inside = [m for m in marks if start <= m.span[0] < end]
        changes = [Change(m.span[1], m.span[1], f"]{marks[m]}") for m in sorted(inside, key=_inner)]
        changes += [Change(m.span[0], m.span[0], "[") for m in inside]
        for found in _SPECIAL.finditer(document.text, start, end):
            changes.append(Change(*found.span(), f"\\{found[0]}"))
        parts.append(applied(document.text[start:end], sorted(changes, key=lambda c: c[:2]), start))
    text = "\n\n".join(parts)
    if not lines:
        return " ".join(text.split())
    paragraphs = (filter(str.strip, each.splitlines()) for each in _PARAGRAPH.split(text))
    return "\n\n".join("\n".join(" ".join(line.split()) for line in each) for each in paragraphs)


def _inner(mention: Mention) -> int:
    return mention.end - mention.start
