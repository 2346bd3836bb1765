"""Mentions' vectors, kept as a byte a value. Even so they are a novel's largest array."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

_LARGEST, _KNEE, _STEPS = 16.0, 1.2, 127
"""Levels lie evenly up to about the knee, and from there in proportion to their size."""
_STEP = np.arcsinh(_LARGEST / _KNEE) / _STEPS
_LEVELS = (_KNEE * np.sinh(_STEP * np.arange(256).astype(np.int8))).astype(np.float16)


@cache
def _codes() -> NDArray[np.uint8]:
    """The nearest level for each half-precision number."""
    values = np.nan_to_num(np.arange(1 << 16, dtype=np.uint16).view(np.float16))
    steps = np.rint(np.arcsinh(values.astype(np.float32) / _KNEE) / _STEP)
    return steps.clip(-_STEPS, _STEPS).astype(np.int8).view(np.uint8)


def packed(vectors: NDArray[np.float16]) -> NDArray[np.uint8]:
    """Zero stays zero, which is what a mention without labels gets."""
    return _codes().take(vectors.view(np.uint16), mode="wrap")


def unpacked(codes: NDArray[np.uint8]) -> NDArray[np.float16]:
    return _LEVELS.take(codes, mode="wrap")
