"""Part a corpus into what a network learns from and what is held out from it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise

from sieve.data.document import Document
from sieve.data.errors import SieveError
from sieve.io.formats import Sample

EVERY = 7
_PAUSE = re.compile(r"\n\s*\n|(?<=[.!?。])\s+")


def split(samples: Sequence[Sample]) -> tuple[list[Sample], list[Sample]]:
    """Hold out one document in `EVERY`. Fewer documents than that are cut into parts first."""
    if len(samples) < EVERY:
        parts = -(-EVERY // len(samples))
        samples = [part for sample in samples for part in _cut(sample, parts)]
    linked = [s for s in samples if s.question or any(len(e) > 1 for e in s.gold or ())]
    if len(linked) < 2:
        raise SieveError("too little labelled text: some must be held out, and some learned from")
    held = {id(sample) for sample in linked[min(EVERY, len(linked)) // 2 :: EVERY]}
    return [s for s in samples if id(s) not in held], [s for s in samples if id(s) in held]


def _cut(sample: Sample, parts: int) -> list[Sample]:
    """Parts of like length, as plain text, cut between sentences and never within a mention."""
    text, gold = sample.document.text, sample.gold or []
    spans = sorted(span for entity in gold for span in entity)
    reach = [0, *accumulate((end for _, end in spans), max)]
    pauses = [m.end() for m in _PAUSE.finditer(text)]
    pauses = [at for at in pauses if reach[bisect_left(spans, (at, 0))] <= at] + [len(text)]
    edges = sorted({pauses[bisect_left(pauses, len(text) * n // parts)] for n in range(1, parts)})
    if sample.judged is not None or not edges:
        return [sample]
    found = []
    for start, end in pairwise(sorted({0, *edges, len(text)})):
        moved = {(a, b): (a - start, b - start) for a, b in spans if start <= a < end}
        entities = ([moved[span] for span in entity if span in moved] for entity in gold)
        types = {moved[span]: type for span, type in sample.gold_types.items() if span in moved}
        document = Document(f"{sample.document.id}:{start}", text[start:end])
        found.append(Sample(document, list(filter(None, entities)), types))
    return found
