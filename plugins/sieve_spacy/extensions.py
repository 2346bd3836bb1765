"""`span._.confidence`, `doc._.rewritten` and `doc._.replacements`.

Their values are plain data in `doc.user_data`, so they pass between processes and into a `DocBin`.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from spacy.tokens import Doc, Span

import sieve

_REPLACEMENTS = "._.", "replacements", None, None
"""spaCy's key for the value of `doc._.replacements`."""
Rows = Sequence[dict[str, Any]]


def keep_rewriting(doc: Doc, rewritten: sieve.Rewritten) -> None:
    """Store each replacement with the characters of the document that it replaces."""
    doc.user_data[_REPLACEMENTS] = [
        made._asdict() | {"start": edit.old[0], "end": edit.old[1]}
        for edit, made in zip(rewritten.edits, rewritten.replacements, strict=True)
    ]


def _rewritten(doc: Doc) -> str | None:
    if (rows := doc.user_data.get(_REPLACEMENTS)) is None:
        return None
    text, parts, done = doc.text, [], 0
    for row in rows:
        parts += [text[done : row["start"]], row["new"]]
        done = row["end"]
    return "".join(parts) + text[done:]


def _key(span: Span) -> tuple[str, str, int, int]:
    """Unlike spaCy's own key, it is the same for `doc[a:b]` as for a group's labelled span."""
    return "._.", "confidence", span.start_char, span.end_char


def keep_confidence(span: Span, confidence: float) -> None:
    span.doc.user_data[_key(span)] = confidence


@contextmanager
def set_aside(docs: Sequence[Doc]) -> Iterator[list[Rows | None]]:
    """Take the replacements out for a while: `Doc.from_docs` would drop them with a warning."""
    found = [doc.user_data.get(_REPLACEMENTS) for doc in docs]
    for doc in docs:
        doc.user_data.pop(_REPLACEMENTS, None)
    try:
        yield found
    finally:
        for doc, rows in zip(docs, found, strict=True):
            if rows is not None:
                doc.user_data[_REPLACEMENTS] = rows


def join(joined: Doc, docs: Sequence[Doc], rewritings: Sequence[Rows | None]) -> None:
    """Give a joined document the replacements of its parts."""
    rows, token = [], 0
    for doc, own in zip(docs, rewritings, strict=True):
        for row in own or ():
            shift = joined[token].idx
            rows.append(row | {"start": row["start"] + shift, "end": row["end"] + shift})
        token += len(doc)
    if any(own is not None for own in rewritings):
        joined.user_data[_REPLACEMENTS] = rows


if not Span.has_extension("confidence"):
    Span.set_extension(
        "confidence", getter=lambda span: span.doc.user_data.get(_key(span)), setter=keep_confidence
    )
if not Doc.has_extension("rewritten"):
    Doc.set_extension("rewritten", getter=_rewritten)
if not Doc.has_extension("replacements"):
    Doc.set_extension("replacements", default=None)
