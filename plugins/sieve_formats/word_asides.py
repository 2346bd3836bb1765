"""Where a DOCX file has names outside its text: properties, authors, deleted text, pictures."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

_OFFICE = "application/vnd.openxmlformats-officedocument"
TYPES = [
    f"{_OFFICE}.{kind}+xml"
    for kind in ("extended-properties", "custom-properties", "wordprocessingml.people")
]
"""The parts that hold only such places."""
_PEOPLE = frozenset("creator lastModifiedBy Manager author".split())
_ELEMENTS = _PEOPLE | frozenset(
    "title subject description keywords category Company lpstr lpwstr delText".split()
)
_ATTRIBUTES = frozenset("author descr title tooltip".split())
_ACCOUNTS = "initials", "userId"
_NOBODY = "Author"


class _Place(NamedTuple):
    element: Any
    attribute: str | None
    name: str
    text: str


def _places(parts: Iterable[Any]) -> Iterator[_Place]:
    for part in parts:
        for element in part.element.iter("{*}*") if hasattr(part, "element") else ():
            name = element.tag.rpartition("}")[2]
            moved = name == "t" and next(element.iterancestors("{*}moveFrom"), None) is not None
            if (name in _ELEMENTS or moved) and (element.text or "").strip():
                yield _Place(element, None, name, element.text)
            for key, value in element.items():
                name = key.rpartition("}")[2]
                if (name in _ATTRIBUTES or name in _ACCOUNTS) and value.strip():
                    yield _Place(element, key, name, value)


def texts(parts: Iterable[Any]) -> list[str]:
    """What these places hold."""
    return [place.text for place in _places(parts) if place.name not in _ACCOUNTS]


def hide(package: Any, new: Mapping[str, str]) -> None:
    """Put the new texts in. No author stays, nor any account, nor the picture of the first page."""
    for element, attribute, name, old in list(_places(package.iter_parts())):
        text = "" if name in _ACCOUNTS else new[old]
        text = _NOBODY if name in _PEOPLE and text == old else text
        if attribute:
            element.set(attribute, text)
        else:
            element.text = text
    for key in [key for key, to in package.rels.items() if to.reltype.endswith("/thumbnail")]:
        del package.rels[key]
