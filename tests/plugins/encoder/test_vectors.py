"""Vectors kept as bytes."""

import numpy as np

from sieve_encoder.vectors import packed, unpacked


def test_a_value_comes_back_close_to_itself():
    values = np.linspace(-15, 15, 4001).astype(np.float16)
    assert packed(values).nbytes == len(values)
    assert (np.abs(unpacked(packed(values)) - values) < 0.02 + 0.014 * np.abs(values)).all()


def test_zero_is_zero_and_a_huge_value_keeps_its_sign():
    values = np.array([0, 1000, -np.inf], np.float16)
    assert packed(values)[0] == 0 and unpacked(packed(values)).tolist() == [0, 16, -16]
