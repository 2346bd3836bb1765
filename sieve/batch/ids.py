"""Notice ids that a run uses more than once, and make distinct ones."""

import logging
from collections import Counter

LISTED = 5
_log = logging.getLogger(__name__)


class Ids:
    """The ids of a run so far."""

    def __init__(self) -> None:
        self._seen, self._repeated = Counter[str](), 0

    def add(self, id: str, place: object) -> str | None:
        """A new id if an earlier document has this one, for which a warning is then logged."""
        seen = self._seen
        self._repeated += seen[id] == 1
        if seen[id] == 1 and self._repeated <= LISTED:
            _log.warning("%s: the id %r is used more than once", place, id)
        seen[id] += 1
        if seen[id] == 1:
            return None
        while f"{id}#{seen[id]}" in seen:
            seen[id] += 1
        seen[new := f"{id}#{seen[id]}"] = 1
        return new

    def close(self) -> None:
        """Count those that no warning has named."""
        if self._repeated > LISTED:
            _log.warning("in all, %s ids are used more than once", f"{self._repeated:,}")
