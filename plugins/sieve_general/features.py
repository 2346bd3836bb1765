"""Features for ranked passes. Each gives an array with a value for each pair."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Functions, Mentions, Pairs, group

Array = NDArray[Any]


def _doublings(distances: Array, limit: int) -> Array:
    return np.minimum(np.frexp(np.maximum(distances, 0).astype(np.float32))[1], limit)


def mention_distance(pairs: Pairs, *, limit: int = 10) -> Array:
    """How many mentions back the antecedent is, up to a limit."""
    return np.minimum(abs(pairs.anaphor.index - pairs.antecedent.index), limit)


def token_distance(pairs: Pairs, *, limit: int = 10) -> Array:
    """The anaphor's start less the antecedent's end, from 0 up to a limit."""
    return np.clip(pairs.anaphor.start - pairs.antecedent.end, 0, limit)


def sentence_distance(pairs: Pairs, *, limit: int = 10) -> Array:
    """How many sentences back the antecedent is, up to a limit."""
    return np.minimum(abs(pairs.anaphor.sentence - pairs.antecedent.sentence), limit)


def paragraph_distance(pairs: Pairs, *, limit: int = 5) -> Array:
    """How many paragraphs back the antecedent is, up to a limit: in dialogue, how many turns."""
    return np.minimum(abs(pairs.anaphor.paragraph - pairs.antecedent.paragraph), limit)


def log_distance(pairs: Pairs) -> Array:
    """The number of binary digits in the mention distance, up to 9."""
    return _doublings(abs(pairs.anaphor.index - pairs.antecedent.index), 9)


@group(mention_distance, token_distance)
def distance() -> None:
    """`mention_distance` and `token_distance`."""


def _ancestors(mentions: Mentions) -> Array:
    """For each mention, its head and the five tokens above; -1 past the root."""
    heads = np.array([*(mentions.document.heads or [-1] * len(mentions.document.words)), -1])
    rows = [np.array([mention.head for mention in mentions])]
    for _ in range(5):
        rows.append(heads[rows[-1]])
    return np.stack(rows, 1)


def tree_distance(pairs: Pairs) -> Array:
    """Within a sentence, the dependency arcs between the two heads, up to 7."""
    near = np.flatnonzero(pairs.anaphor.sentence == pairs.antecedent.sentence)
    ancestors = pairs.mentions.shared(_ancestors)
    ours = ancestors[pairs.anaphor.index[near], :, None]
    theirs = ancestors[pairs.antecedent.index[near], None, :]
    steps = np.add.outer(range(6), range(6))
    found = np.full(len(pairs), -1)
    found[near] = np.where((ours == theirs) & (ours >= 0), steps, 7).min((1, 2), initial=7)
    return found


def cluster_size(pairs: Pairs) -> Array:
    """The binary digits in the size of the antecedent's cluster before this pass, up to 5."""
    return _doublings(np.bincount(pairs.cluster)[pairs.cluster[pairs.antecedent.index]], 5)


def _nesting(mentions: Mentions) -> Array:
    """For each mention: its depth, its top-level phrase's number, and that within the sentence."""
    rows = np.zeros((3, len(mentions)), np.int64)
    open_ends: list[int] = []
    top, first_in_sentence = -1, dict[int, int]()
    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        while open_ends and open_ends[-1] <= mention.start:
            open_ends.pop()
        top += not open_ends
        before = top - first_in_sentence.setdefault(mention.sentence, top)
        rows[:, mention.index] = len(open_ends), top, before
        open_ends.append(mention.end)
    return rows


def embedding_depth(pairs: Pairs) -> Array:
    """How many mentions hold the antecedent."""
    return pairs.mentions.shared(_nesting)[0, pairs.antecedent.index]


def phrases_between(pairs: Pairs) -> Array:
    """The top-level mentions between the two."""
    top = pairs.mentions.shared(_nesting)[1]
    return np.maximum(abs(top[pairs.anaphor.index] - top[pairs.antecedent.index]) - 1, 0)


def phrases_before_antecedent(pairs: Pairs) -> Array:
    """The top-level mentions before the antecedent in its sentence."""
    return pairs.mentions.shared(_nesting)[2, pairs.antecedent.index]


def phrases_before_anaphor(pairs: Pairs) -> Array:
    """The top-level mentions before the anaphor in its sentence."""
    return pairs.mentions.shared(_nesting)[2, pairs.anaphor.index]


def antecedent_first(pairs: Pairs) -> Array:
    """The candidate comes before the anaphor."""
    return pairs.antecedent.index < pairs.anaphor.index


FEATURES: Functions = [
    distance, mention_distance, token_distance, sentence_distance, paragraph_distance,
    log_distance, tree_distance, cluster_size, embedding_depth, phrases_between,
    phrases_before_antecedent, phrases_before_anaphor, antecedent_first,
]  # fmt: skip
