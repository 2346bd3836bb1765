"""Say how to get the data that NLTK lacks."""

from collections.abc import Iterator
from contextlib import contextmanager

from sieve.plugin import SieveError


@contextmanager
def needing(*packages: str) -> Iterator[None]:
    """Turn NLTK's complaint into one line with the command that installs `packages`."""
    try:
        yield
    except LookupError:
        command = f"python -m nltk.downloader {' '.join(packages)}"
        raise SieveError(f"NLTK's data is missing; install it with: {command}") from None
