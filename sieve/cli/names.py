"""Tell the user of declared names that matched nothing, since most are misspelt."""

from collections.abc import Iterator
from contextlib import contextmanager

SHOWN = 100


@contextmanager
def reporting_names() -> Iterator[None]:
    """Goes around a whole run, or decorates it. A run that is cut short reports nothing."""
    from sieve.ruleset.tally import Tally, kept

    with kept(Tally()) as tally:
        try:
            yield
        except SystemExit:
            _report(tally.unmatched())
            raise
    _report(tally.unmatched())


def _report(names: list[str]) -> None:
    if names:
        from sieve.reports.terminal import complain

        more = f" and {len(names) - SHOWN:,} more" * (len(names) > SHOWN)
        complain(f"declared names that match nothing: {', '.join(map(repr, names[:SHOWN]))}{more}")
