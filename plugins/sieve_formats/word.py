"""DOCX: its paragraphs are one text. A change goes into the run where it starts."""

import io
import re
import zipfile
import zlib
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from sieve.plugin import (
    FILE_BYTES,
    Change,
    Changed,
    Document,
    Format,
    Sample,
    Source,
    Verbatim,
    applied,
    at,
)
from sieve_formats import word_asides
from sieve_formats.extras import needed

_W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_CHARACTERS = {f"{_W}tab": "\t", f"{_W}br": "\n", f"{_W}cr": "\n", f"{_W}noBreakHyphen": "-"}
_PARTS = "document.main", "footnotes", "endnotes", "comments", "header", "footer"
_TYPES = [f"application/vnd.openxmlformats-officedocument.wordprocessingml.{p}+xml" for p in _PARTS]
_CODE_STYLE = re.compile("code|verbatim|preformatted|macrotext", re.IGNORECASE)


def _is_code(element: Any, path: str) -> bool:
    style = element.find(path)
    return style is not None and bool(_CODE_STYLE.search(style.get(f"{_W}val", "")))


class _Package:
    """An opened file: its text, and the element behind each stretch of that."""

    def __init__(self, data: bytes) -> None:
        import docx
        from docx.opc.part import PartFactory, XmlPart

        for kind in *_TYPES, *word_asides.TYPES:  # The library would keep notes as bytes.
            PartFactory.part_type_for.setdefault(kind, XmlPart)
        self.document = docx.Document(io.BytesIO(data))
        self.parts: list[Any] = list(self.document.part.package.iter_parts())
        self.starts: list[int] = []
        self.elements: list[Any] = []
        texts, length = [], 0
        for part in (part for kind in _TYPES for part in self.parts if part.content_type == kind):
            for paragraph in _paragraphs(part.element):
                for text, element in [("\n\n" * bool(length), None), *paragraph]:
                    self.starts.append(length)
                    self.elements.append(element)
                    texts.append(text)
                    length += len(text)
        self.text = "".join(texts)

    def change(self, changes: Sequence[Change]) -> None:
        own: dict[int, list[Change]] = defaultdict(list)
        for start, end, text in changes:
            if "`" not in self.text[start:end]:
                text = text.replace("`", "")  # They only mark the code that a name holds.
            index = bisect_right(self.starts, start - (start == end > 0)) - 1
            while index < len(self.starts) and self.starts[index] < max(end, start + bool(text)):
                if (element := self.elements[index]) is not None:
                    first = self.starts[index]
                    last = min(end, first + len(element.text))
                    own[index].append(Change(max(start, first), last, text))
                    text = ""
                index += 1
        for index, made in own.items():
            element = self.elements[index]
            element.text = applied(element.text, made, self.starts[index])
            element.set(_SPACE, "preserve")


def _paragraphs(root: Any) -> Iterator[list[tuple[str, Any]]]:
    """Each paragraph's texts, with their elements if they can be changed. Code is left out."""
    found: dict[Any, list[tuple[str, Any]]] = defaultdict(list)
    for run in root.iter(f"{_W}r"):
        paragraph = next(run.iterancestors(f"{_W}p"), None)
        if paragraph is None or run.getparent().tag in (f"{_W}del", f"{_W}moveFrom"):
            continue
        texts = [
            (child.text, child) if child.tag == f"{_W}t" else (_CHARACTERS[child.tag], None)
            for child in run.iterchildren(f"{_W}t", *_CHARACTERS)
            if child.tag in _CHARACTERS or child.text
        ]
        if texts and _is_code(run, f"{_W}rPr/{_W}rStyle"):
            texts = [("`", None), *((text, None) for text, _ in texts), ("`", None)]
        found[paragraph] += texts
    for paragraph, texts in found.items():
        if texts and not _is_code(paragraph, f"{_W}pPr/{_W}pStyle"):
            yield texts


def read(source: Source) -> Iterator[Sample]:
    needed("docx", "docx", source)
    data = source.data()
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > FILE_BYTES:
                raise at(source, None, f"unpacks to more than the limit of {FILE_BYTES:,} bytes")
        package = _Package(data)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        KeyError,
        ValueError,
        SyntaxError,
        RuntimeError,
    ):
        cause = "not a whole DOCX file, or one with a password; save it again as a Word document"
        raise at(source, None, cause) from None
    document = Document(source.name.stem, package.text, markup="text")
    yield Sample(document, kept=data, asides=word_asides.texts(package.parts))


def restore(items: Iterable[Changed | Verbatim]) -> Iterator[bytes]:
    for item in items:
        assert isinstance(item, Changed)
        if not item.changes and item.asides is None:
            yield item.sample.kept
            continue
        package, saved = _Package(item.sample.kept), io.BytesIO()
        package.change(item.changes)
        if item.asides is not None:
            word_asides.hide(package.document.part.package, item.asides)
        package.document.save(saved)
        yield saved.getvalue()


FORMATS = [Format("docx", "A Word document.", ("*.docx",), read, rewritable=True, restore=restore)]
