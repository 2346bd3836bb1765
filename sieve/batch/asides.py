"""Hide names in what comes back beside a document, under the labels that they have in it."""

import re
from bisect import bisect_left
from dataclasses import replace
from typing import Any

from sieve.data.prose import LETTERS
from sieve.data.rewriting import Rewritten
from sieve.io.formats import Sample
from sieve.resolver import Resolver

_GAP = "\n\n"
_STRUCTURE = re.compile(r"""((?:"\w+"\s*:|\\[nrt"\\]|[\r\n"`~<>$])\s*|^\s+)""")
"""JSON's keys and escapes, and whatever a markup might take for the start of code."""


def rewritten(
    sample: Sample, resolver: Resolver, options: dict[str, Any]
) -> tuple[Rewritten, dict[str, str]]:
    """The rewritten document, and the new text of each aside. All are read as one text."""
    document, parts = sample.document, {aside: _STRUCTURE.split(aside) for aside in sample.asides}
    new = {part: part for own in parts.values() for part in own[::2] if LETTERS.search(part)}
    made = resolver.rewrite(replace(document, text=_GAP.join([document.text, *new])), **options)
    end = len(document.text)
    for part in new:
        start, end = end + len(_GAP), end + len(_GAP) + len(part)
        new[part] = made.text[_moved(made, start) : _moved(made, end)]
    hidden = {aside: "".join(new.get(part, part) for part in own) for aside, own in parts.items()}
    own = sum(edit.old[0] < len(document.text) for edit in made.edits)
    text = made.text[: _moved(made, len(document.text))]
    return Rewritten(text, made.edits[:own], made.replacements[:own], made.key), hidden


def _moved(made: Rewritten, edge: int) -> int:
    """Where the edge of a paragraph is in the new text."""
    count = bisect_left(made.edits, edge, key=lambda edit: edit.old[0])
    return edge + (made.edits[count - 1].new[1] - made.edits[count - 1].old[1] if count else 0)
