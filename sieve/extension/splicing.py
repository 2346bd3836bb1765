"""What an annotator offers so that passages that it labelled apart can be read as one text."""

from collections.abc import Callable
from typing import Any

from sieve.data.document import Annotated
from sieve.extension.decorators import Function, marked


def positional(labels: Callable[[Annotated], dict[str, Any]]) -> Callable[[Function], Function]:
    """An annotator with labels that depend on where a mention stands in its document.

    A conversation joins passages that were annotated at different times, and calls `labels` on
    the joined document to get these anew.
    """
    return marked(positional=labels)
