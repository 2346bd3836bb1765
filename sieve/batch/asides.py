"""Hide names in what comes back beside a document, under the labels that they have in it."""

from bisect import bisect_left
from dataclasses import replace
from typing import Any

from sieve.data.rewriting import Rewritten
from sieve.io.formats import Sample
from sieve.resolver import Resolver

_GAP = "\n\n"


def rewritten(
    sample: Sample, resolver: Resolver, options: dict[str, Any]
) -> tuple[Rewritten, dict[str, str]]:
    """The rewritten document, and the new text of each aside. All are read as one text."""
    document, asides = sample.document, list(dict.fromkeys(sample.asides))
    made = resolver.rewrite(replace(document, text=_GAP.join([document.text, *asides])), **options)
    hidden, start = {}, len(document.text)
    for aside in asides:
        start += len(_GAP)
        hidden[aside] = made.text[_moved(made, start) : _moved(made, start + len(aside))]
        start += len(aside)
    own = sum(edit.old[0] < len(document.text) for edit in made.edits)
    text = made.text[: _moved(made, len(document.text))]
    return Rewritten(text, made.edits[:own], made.replacements[:own], made.key), hidden


def _moved(made: Rewritten, edge: int) -> int:
    """Where the edge of a paragraph is in the new text."""
    count = bisect_left(made.edits, edge, key=lambda edit: edit.old[0])
    return edge + (made.edits[count - 1].new[1] - made.edits[count - 1].old[1] if count else 0)
