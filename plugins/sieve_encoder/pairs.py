"""What the pair scorer is told about two mentions beside their vectors.

The weights are trained on exactly these inputs, so a change here needs new weights.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import Span
from sieve_encoder.atoms import Atoms, Ints
from sieve_english.lexicon import ARTICLES, DEMONSTRATIVES, PREPOSITIONS, RELATIVES

SCHEMES = ("gum", "ontonotes", "litbank")
COLUMNS = "start end sentence paragraph quotation text head initials head_bits word_bits".split()

_ENDS_CORE = PREPOSITIONS | RELATIVES | {",", "(", "[", ":", "--", "—"}
_EMPTY = ARTICLES | DEMONSTRATIVES | PREPOSITIONS | {"and"}
_STEPS = {
    "mention": [2, 3, 4, 5, 7, 10, 15, 24, 40, 70],
    "atom": [1, 2, 3, 5, 8, 13, 21, 34, 60, 120, 300],
    "sentence": [1, 2, 3, 5, 9],
    "paragraph": [1, 2, 3, 4],
}
_BUCKETS = {name: np.searchsorted(steps, range(301), "right") for name, steps in _STEPS.items()}
_QUOTING, _FLAGS = 8, 10
WIDTH = sum(len(steps) + 1 for steps in _STEPS.values()) + _QUOTING + _FLAGS


def core_head(lower: Sequence[str]) -> int:
    """The last word before any preposition, comma or relative pronoun; it needs no tags."""
    head = 0
    for index, word in enumerate(lower):
        if index and word in _ENDS_CORE and lower[index - 1] != "-":
            break
        if word[:1].isalnum():
            head = index
    return head


@lru_cache(maxsize=100_000)
def _bits(word: str) -> int:
    code = crc32(word.encode(errors="replace"))
    return 1 << code % 63 | 1 << code // 63 % 63


def _code(words: Sequence[str]) -> int:
    return crc32(" ".join(words).encode(errors="replace"))


def describe(atoms: Atoms, spans: Sequence[Span]) -> Ints:
    """A row of `COLUMNS` for each span of atoms."""
    rows = []
    for start, end in spans:
        sentence = bisect_right(atoms.likely_sentences, start)
        place = start, end, sentence, bisect_right(atoms.paragraphs, start), atoms.quotations[start]
        rows.append(place + _wording(tuple(atoms.forms[start:end])))
    return np.array(rows, np.int64).reshape(-1, len(COLUMNS))


@lru_cache(maxsize=5000)
def _wording(forms: tuple[str, ...]) -> tuple[int, ...]:
    lower = [form.lower() for form in forms]
    content = [word for word in lower if word[:1].isalnum() and word not in _EMPTY] or lower
    head = lower[core_head(lower)]
    capitals = [form for form in forms if form[:1].isupper() and form.lower() not in _EMPTY]
    initials = capitals[0] if len(capitals) == 1 else "".join(form[0] for form in capitals)
    bits = 0
    for word in content[:10]:
        bits |= _bits(word)
    short = _code([initials]) if len(initials) > 1 else 0
    return _code(content), _code([head]), short, _bits(head), bits


def compare(table: Ints, anaphors: Ints, antecedents: Ints) -> NDArray[np.bool_]:
    """`WIDTH` flags for each pair of rows of `table`; the anaphor is the later of the two."""
    a = dict(zip(COLUMNS, table.take(anaphors, 0).T, strict=True))
    b = dict(zip(COLUMNS, table.take(antecedents, 0).T, strict=True))
    flags = np.zeros((len(anaphors), WIDTH), np.bool_)
    rows, offset = np.arange(len(anaphors)), 0
    distances = {
        "mention": anaphors - antecedents,
        "atom": a["start"] - b["end"],
        "sentence": a["sentence"] - b["sentence"],
        "paragraph": a["paragraph"] - b["paragraph"],
    }
    for name, distance in distances.items():
        flags[rows, offset + _BUCKETS[name].take(distance, mode="clip")] = True
        offset += len(_STEPS[name]) + 1
    quoted = (a["quotation"] > 0) + 2 * (b["quotation"] > 0)
    apart = np.clip(a["quotation"] - b["quotation"], 0, 4)
    flags[rows, offset + np.where(quoted == 3, 3 + apart, quoted)] = True
    shared = a["word_bits"] & b["word_bits"]
    tests = [
        a["text"] == b["text"],
        a["head"] == b["head"],
        a["head_bits"] & b["word_bits"] == a["head_bits"],
        b["head_bits"] & a["word_bits"] == b["head_bits"],
        shared == a["word_bits"],
        shared == b["word_bits"],
        shared & (shared - 1) != 0,
        (a["initials"] == b["initials"]) & (a["initials"] != 0),
        b["end"] >= a["end"],
        b["start"] == a["start"],
    ]
    flags[:, -_FLAGS:] = np.stack(tests, 1)
    return flags
