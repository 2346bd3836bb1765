"""CSV that a spreadsheet can open without running any of it."""

import csv
import io
import re
from collections.abc import Iterable


def inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    formula = text.lstrip()[:1] in tuple("=+-@") and not re.fullmatch(r"-[\d.e-]+", text)
    return "'" + text if formula else text


def csv_rows(rows: Iterable[Iterable[object]]) -> str:
    """None is an empty cell."""
    stream = io.StringIO()
    csv.writer(stream).writerows(
        [inert(c) if isinstance(c, str) else c for c in row] for row in rows
    )
    return stream.getvalue()
