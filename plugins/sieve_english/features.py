"""A feature for ranked passes that rests on English pronouns."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Functions, Mentions, Pairs
from sieve_english import lexicon

Array = NDArray[Any]


def _nearer(pairs: Pairs, flags: Array) -> Array:
    """For each flagged pair, how many flagged candidates stand nearer to its anaphor, up to 4."""
    flags = flags & (pairs.antecedent.index < pairs.anaphor.index)
    counts = flags.cumsum()
    totals = np.repeat(counts[pairs.edges[1:] - 1], np.diff(pairs.edges))
    return np.where(flags, np.minimum(totals - counts, 4), -1)


def _pronoun_bits(mentions: Mentions) -> Array:
    bits = {paradigm.subject: 1 << n for n, paradigm in enumerate(lexicon.PARADIGMS)}
    known: dict[frozenset[str], int] = {}
    sets = (mention.pronouns for mention in mentions)
    return np.array(
        [known.get(s) or known.setdefault(s, sum(map(bits.__getitem__, s))) for s in sets]
    )


def agreeing_rank(pairs: Pairs) -> Array:
    """For a candidate with `pronoun_agreement`, how many such stand nearer, up to 4."""
    bits = pairs.mentions.shared(_pronoun_bits)
    return _nearer(pairs, bits[pairs.anaphor.index] & bits[pairs.antecedent.index] != 0)


FEATURES: Functions = [agreeing_rank]
