"""Files that are one text: plain, Markdown, HTML and subtitles."""

from collections.abc import Callable, Iterator
from functools import partial

from sieve.plugin import Document, Format, ProseBuilder, Sample, Source
from sieve_formats import markdown, plain, subtitles, webpage


def read(source: Source, markup: str) -> Iterator[Sample]:
    text, encoding = source.decoded()
    if markup in ("srt", "vtt"):
        with source.blamed():
            list(subtitles.cues(text, vtt=markup == "vtt"))
    document = Document(source.name.stem, text, markup=None if markup == "text" else markup)
    yield Sample(document, encoding=encoding)


def _format(
    name: str,
    description: str,
    endings: str,
    prose: Callable[[str, ProseBuilder], None],
    starts: tuple[str, ...] = (),
) -> Format:
    return Format(
        name,
        description,
        tuple(f"*.{ending}" for ending in endings.split()),
        partial(read, markup=name),
        recognize=lambda line: line.lower().startswith(starts),
        prose=prose,
        rewritable=True,
    )


FORMATS = [
    _format("text", "One document.", "txt text", plain.prose),
    _format(
        "markdown", "One document; only its prose is read.", "md markdown mdown mkd", markdown.prose
    ),
    _format(
        "html",
        "A web page; only its prose is read.",
        "html htm xhtml",
        webpage.prose,
        ("<!doctype html", "<html"),
    ),
    _format("srt", "Subtitles, as one text.", "srt", partial(subtitles.prose, vtt=False)),
    _format(
        "vtt",
        "WebVTT subtitles, as one text.",
        "vtt",
        partial(subtitles.prose, vtt=True),
        ("webvtt",),
    ),
]
