"""Read a long text a block at a time, for parsers whose records may span lines."""

from collections.abc import Iterator

from sieve.data.errors import SieveError
from sieve.io import limits
from sieve.io.decoding import UTF8, Encoding


class Buffer:
    """`text[at:]` has been read and not yet used; `line` is the number of its first line."""

    def __init__(self, blocks: Iterator[tuple[str, Encoding]]) -> None:
        self.text, self.at, self.line = "", 0, 1
        self.encoding = UTF8
        self._blocks = blocks

    def more(self) -> bool:
        """Read on, unless the file is at its end. This moves `at`."""
        if len(self.text) - self.at > limits.RECORD_CHARACTERS:
            raise SieveError(
                f"a record is longer than the limit of {limits.RECORD_CHARACTERS:,} characters; "
                "is a quotation mark missing?"
            )
        for text, encoding in self._blocks:
            if encoding.mark or not text.isascii():  # ASCII says nothing about the rest.
                self.encoding = encoding
            if text:
                self.text, self.at = self.text[self.at :] + text, 0
                return True
        return False

    def left(self) -> bool:
        """Whether any text is left."""
        return self.at < len(self.text) or self.more()

    def take(self, end: int) -> str:
        """Use up the text before `end`."""
        taken, self.at = self.text[self.at : end], end
        self.line += taken.count("\n") or taken.count("\r")
        return taken
