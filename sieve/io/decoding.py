"""Turn bytes into text."""

import logging
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from typing import NamedTuple

from sieve.data.errors import at

ENCODINGS = ["utf-8", "windows-1252"]
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # `decode` says it in its own error.
_MARKS = {BOM_UTF8: "utf-8", BOM_UTF16_LE: "utf-16le", BOM_UTF16_BE: "utf-16be"}


class Encoding(NamedTuple):
    """How a text was saved: the codec, and the byte order mark before it, if any."""

    codec: str
    mark: bytes = b""


UTF8 = Encoding("utf-8")


def decode(data: bytes, place: object) -> str:
    """The text of a file in UTF-8, Windows-1252 or marked UTF-16; `place` names it in an error."""
    return decoded(data, place)[0]


def decoded(data: bytes, place: object) -> tuple[str, Encoding]:
    """The text, and the encoding in which to write it back."""
    mark = next(filter(data.startswith, _MARKS), b"")
    if data == mark:  # The library takes an empty text for a failure.
        return "", Encoding(_MARKS.get(mark, "utf-8"), mark)
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=ENCODINGS)
    text, codec = found.unicode_markup or "", found.original_encoding or ""
    # Any other encoding is a guess, from the text's markup or by whichever detector is installed.
    known = codec in ([_MARKS[mark]] if mark else ENCODINGS)
    if found.contains_replacement_characters or not known or "\0" in text:
        raise at(place, None, "a binary file, or text that is not UTF-8, UTF-16 or Windows-1252")
    return text, Encoding(codec, mark)
