"""Find a book's chapters, and the matter around them that is no part of the story."""

import re
from bisect import bisect_right
from itertools import pairwise
from typing import NamedTuple

from sieve.plugin import Annotated, Chapter, Functions, Mention, Mentions, Span

_ROMAN = r"(?=[IVXLC])C{0,3}(?:XC|XL|L?X{0,3})(?:IX|IV|V?I{0,3})"
_SPELT = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety first
    second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth last""".split()
_NUMBER = rf"(?:\d{{1,3}}|{_ROMAN}|(?:the )?(?:{'|'.join(_SPELT)})(?:-\w+)?)\b"
_CHAPTER = re.compile(rf"(?:chapter|chap\.|stave|letter|canto) {_NUMBER}", re.IGNORECASE)
_PART = re.compile(rf"(?:book|part|volume|vol\.|phase) {_NUMBER}", re.IGNORECASE)
_NUMERAL = re.compile(rf"(?:{_ROMAN}|\d{{1,3}})\.?$|{_ROMAN}\. [^a-z]+$")
_SECTION = re.compile(r"(?:the )?(?:preface|prologue|epilogue|introduction|conclusion)\.?$", re.I)
_BEGINS = re.compile(r"\*\*\* ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,300}\*\*\*", re.I)
_ENDS = re.compile(
    r"^[* ]{0,5}END OF (?:TH(?:E|IS) )?PROJECT GUTENBERG", re.IGNORECASE | re.MULTILINE
)
_SENTENCE = re.compile(r"[.!?,;:][\"”’']?$")
_LONGEST_HEADING = 160
_SHORTEST_CHAPTER = 80
"""Characters. Headings with less between them list the contents, or are a part and its chapter."""
_PROSE = 300
"""Characters from which a paragraph before the first chapter is no line of a title page."""


class Book(NamedTuple):
    """All in characters."""

    chapters: list[Chapter]
    paratext: list[Span]
    """Front matter, headings and back matter, in order."""

    def in_paratext(self, offset: int) -> bool:
        place = bisect_right(self.paratext, offset, key=lambda span: span[0])
        return place > 0 and offset < self.paratext[place - 1][1]


def paragraphs(document: Annotated) -> list[Span]:
    """Character offsets of each paragraph."""
    edges = [*document.paragraph_starts, len(document.words)] if document.words else []
    return list(map(document.character_span, pairwise(edges)))


def book(mentions: Mentions) -> Book:
    """A text without headings has no chapters, and all of it is story."""
    text = mentions.document.text
    begins = _BEGINS.search(text)
    start = begins.end() if begins else 0
    ends = _ENDS.search(text, start)
    end = ends.start() if ends else len(text)
    body = [span for span in paragraphs(mentions.document) if start <= span[0] < end]
    headings = _headings(text, body)
    edges = pairwise([*headings, (end, end)])
    chapters = [
        Chapter(first, following, " ".join(text[first:last].strip("#_* ").split()))
        for (first, last), (following, _) in edges
        if following - last >= _SHORTEST_CHAPTER
    ]
    if not chapters:
        headings = []
    elif len(chapters) > 1 or begins:
        story = (span for span in body if _is_story(text[slice(*span)]))
        start = min(next(story, (end,))[0], chapters[0].start)
    inner = [span for span in headings if span[0] >= start]
    return Book(chapters, [(0, start), *inner, (end, len(text))])


def _is_story(paragraph: str) -> bool:
    spoken = paragraph[0] in "\"“‘'" and bool(_SENTENCE.search(paragraph[-3:]))
    listed = len(_CHAPTER.findall(paragraph)) > 2 or "Gutenberg" in paragraph
    return spoken or (len(paragraph) > _PROSE and not listed)


def _headings(text: str, body: list[Span]) -> list[Span]:
    found: list[Span] = []
    untitled = False
    for start, end in body:
        line = " ".join(text[start : min(end, start + 2 * _LONGEST_HEADING)].split()).strip("#_* ")
        short = 0 < len(line) <= _LONGEST_HEADING
        numbered = short and (_CHAPTER.match(line) or _PART.match(line))
        rest = line[numbered.end() :] if numbered else ""
        if numbered and line[0].isupper() and not rest.lstrip()[:1].islower():
            found.append((start, end))
            untitled = not rest.strip(".: ")
        elif short and (_NUMERAL.match(line) or _SECTION.match(line)):
            found.append((start, end))
            untitled = True
        elif untitled and short and _is_title(line):
            found[-1] = found[-1][0], end
            untitled = line.isupper()
        else:
            untitled = False
    return found


def _is_title(line: str) -> bool:
    capitals = all(word[0].isupper() for word in line.split() if len(word) > 4 and word.isalpha())
    return line.isupper() or (capitals and line[0].isalpha() and not _SENTENCE.search(line))


def paratext(mention: Mention) -> bool:
    """Whether it stands in a chapter's heading, or in a book's front or back matter."""
    return mention.peers.shared(book).in_paratext(mention.span[0])


ATTRIBUTES: Functions = [paratext]
