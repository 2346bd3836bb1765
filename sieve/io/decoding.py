"""Turn bytes into text."""

import logging
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE

from sieve.data.errors import at

ENCODINGS = ["utf-8", "windows-1252"]
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # `decode` says it in its own error.


def decode(data: bytes, place: object) -> str:
    """The text of a file in UTF-8, Windows-1252 or marked UTF-16; `place` names it in an error."""
    if data in (b"", BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE):
        return ""  # The library takes an empty text for a failure.
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=ENCODINGS)
    text, marked = found.unicode_markup or "", found.detector.sniffed_encoding
    # Any other encoding is a guess, from the text's markup or by whichever detector is installed.
    known = found.original_encoding in ([marked] if marked else ENCODINGS)
    if found.contains_replacement_characters or not known or "\0" in text:
        raise at(place, None, "a binary file, or text that is not UTF-8, UTF-16 or Windows-1252")
    return text
