"""Label a corpus if need be, and deal it into the three parts that have a job each."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from random import Random

from sieve.data.errors import SieveError
from sieve.io.formats import Sample
from sieve.resolver import Resolver
from sieve.scoring.evaluation import Bench

FEWEST = 3
CHECKED = 0.3
"""Of the documents that aren't held out."""
MOST_CHARACTERS = 2_000_000
"""More would cost time and memory, and teach little more."""


@dataclass(frozen=True)
class Corpus:
    searched: Bench
    """Proposals come from these."""
    checked: Bench
    """A proposal is kept only if it gains on these too."""
    held_out: Bench
    """These decide nothing; the figures are theirs."""
    unused: int


def deal(whole: Bench, share: float, seed: int, teacher: Resolver | None, until: float) -> Corpus:
    """Hold out a `share`. A `teacher` labels documents `until` a time by `time.monotonic`."""
    samples = [sample for sample in whole.samples if sample.document.text.strip()]
    if len(samples) < FEWEST:
        raise SieveError(
            f"suggesting needs {FEWEST} documents or more, to search, to check and to hold out, "
            f"but there {'is' if len(samples) == 1 else 'are'} {len(samples)}; "
            "a long text can be given as a file for each chapter"
        )
    Random(seed).shuffle(samples)
    taken, size = list[Sample](), 0
    for sample in whole.track(samples, "Asking the teacher") if teacher else samples:
        size += len(sample.document.text)
        if len(taken) >= FEWEST and (
            size > MOST_CHARACTERS or (teacher and time.monotonic() > until)
        ):
            break
        if teacher:
            result = teacher(whole.setting.document(sample), singletons=whole.setting.singletons)
            sample = Sample(sample.document, result.spans())
        taken.append(sample)
    if teacher and not any(sample.gold for sample in taken):
        raise SieveError(f"the teacher {teacher.ruleset.name} links nothing in these documents")
    held, rest = _cut(taken, share, 2)
    checked, searched = _cut(rest, CHECKED, 1)
    bench = partial(Bench, setting=whole.setting, track=whole.track)
    return Corpus(bench(searched), bench(checked), bench(held), len(samples) - len(taken))


def _cut(samples: Sequence[Sample], share: float, left: int) -> tuple[list[Sample], list[Sample]]:
    """A share, of one document at least, and the rest, of `left` at least."""
    size = min(max(round(share * len(samples)), 1), len(samples) - left)
    return list(samples[:size]), list(samples[size:])
