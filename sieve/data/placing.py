"""Move what was found in the prose to the source."""

from collections.abc import Iterable
from dataclasses import replace

from sieve.data.document import Annotated, Turn
from sieve.data.prose import Change, Piece, Prose
from sieve.data.result import Entity, Excerpt, Named, Phrase, Result, Split
from sieve.data.rewriting import Replacement
from sieve.data.speech import Chapter, Quotation


def in_source(result: Result, prose: Prose) -> Result:
    """The result with the source's offsets and texts."""
    if prose.text == prose.source:
        return result

    def excerpt(found: Excerpt | Phrase | Quotation) -> Excerpt:
        start, end = prose.span((found.start, found.end))
        return Excerpt(start, end, prose.source[start:end])

    def typed(name: str, type: str | None) -> str | None:
        """The type of a word that stands in for code is a guess about a made-up name."""
        return None if name.lower() in prose.code else type

    def phrase(found: Phrase) -> Phrase:
        head, rival = (span and prose.span(span) for span in (found.head, found.rival))
        reasons = tuple(map(prose.spelt, found.reasons))
        type = typed(found.text, found.type)
        moved = found._replace(**excerpt(found)._asdict(), head=head, rival=rival)
        return moved._replace(reasons=reasons, why=found.why and prose.spelt(found.why), type=type)

    def entity(found: Entity) -> Entity:
        name, *aliases = map(prose.spelt, [found.name, *found.aliases])
        mentions = list(map(phrase, found.mentions))
        type = typed(found.name, found.type)
        return replace(found, mentions=mentions, name=name, aliases=aliases, type=type)

    def named(found: Named) -> Named:
        found = found._replace(descriptions=tuple(map(prose.spelt, found.descriptions)))
        if not (found.span and found.name):
            return found
        name, type = prose.spelt(found.name), typed(found.name, found.type)
        return found._replace(span=prose.span(found.span), name=name, type=type)

    splits = [
        Split(excerpt(split.mention), list(map(excerpt, split.members)), split.rule)
        for split in result.split_antecedents
    ]
    quotations = [q._replace(**excerpt(q)._asdict()) for q in result.quotations]
    chapters = [Chapter(*prose.span(c[:2]), prose.spelt(c.title)) for c in result.chapters]
    moved = replace(result, split_antecedents=splits, quotations=quotations, chapters=chapters)
    moved.named = result.named and list(map(named, result.named))
    moved.keywords = [word for word in result.keywords if word not in prose.code]
    return replace(moved, clusters=list(map(entity, result.clusters)))


def placed(replacements: Iterable[Replacement], prose: Prose) -> list[Replacement]:
    """Replacements in the source. A mention keeps all its words if one of them can't change."""
    found = [(r, prose.place(Change(r.start, r.end, r.text))) for r in replacements]
    kept = {replacement.mention for replacement, change in found if not change}
    return [
        replacement._replace(start=change.start, end=change.end, text=change.text)
        for replacement, change in found
        if change and replacement.mention not in kept
    ]


def piecemeal(replacements: Iterable[Replacement], prose: Prose) -> list[Replacement]:
    """The replacements, each cut down to the words that can change, so that none of those stays."""
    return [
        each._replace(start=start, end=end)
        for each in replacements
        for start, end in (
            [(each.start, each.end)]
            if prose.place(Change(each.start, each.end, each.text))
            else prose.changeable(each.start, each.end)
        )
    ]


def on_source(document: Annotated) -> Annotated:
    """The document with its source for a text, and its words where they are in that."""
    prose = document.prose
    if prose.text == prose.source:
        return document
    turns = [Turn(*prose.span(turn[:2]), *turn[2:]) for turn in document.turns]
    tokens = list(map(prose.span, document.tokens))
    return replace(document, text=prose.source, tokens=tokens, turns=turns, origin=None)


def unmarked(prose: Prose) -> Prose:
    """A map to the text that a reader sees: the prose, with its inline code spelt out."""
    pieces, texts, at, start = [], [], 0, 0
    for part, code in prose.split(prose.text):
        texts.append(code[0] if code else part)
        pieces.append(Piece(at, start, start + len(texts[-1]), None))
        at, start = at + len(part), start + len(texts[-1])
    return Prose("".join(texts), prose.text, pieces, prose.code)
