"""Write JSON data and arrays encrypted, a piece at a time, so that no array is held twice."""

import json
import os
from collections.abc import Iterator, Mapping
from itertools import count
from typing import IO, Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]
_PIECE = 1 << 22
_SALT, _COUNTER, _LENGTH, _TAG = 12, 4, 8, 16


class _Cipher:
    """AES-GCM. A nonce holds the file's salt and the piece's number, so no piece can be moved."""

    def __init__(self, key: bytes, salt: bytes) -> None:
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        self._cipher = AESGCM(key)
        self._nonces = (salt + number.to_bytes(_COUNTER) for number in count())

    def write(self, stream: IO[bytes], data: Any) -> None:
        for piece in _pieces(data):
            stream.write(self._cipher.encrypt(next(self._nonces), bytes(piece), None))

    def fill(self, stream: IO[bytes], data: Any) -> None:
        from cryptography.exceptions import InvalidTag

        for piece in _pieces(data):
            sealed = stream.read(len(piece) + _TAG)
            try:
                piece[:] = self._cipher.decrypt(next(self._nonces), sealed, None)
            except InvalidTag:
                raise ValueError("damaged, or written with another key") from None


def _pieces(data: Any) -> Iterator[memoryview]:
    flat = (
        data.reshape(-1).view(np.uint8).data if isinstance(data, np.ndarray) else memoryview(data)
    )
    return (flat[start : start + _PIECE] for start in range(0, len(flat), _PIECE))


def write(stream: IO[bytes], key: bytes, data: Any, arrays: Mapping[str, NDArray[Any]]) -> None:
    """No array may hold objects."""
    shapes = {name: (array.shape, array.dtype.str) for name, array in arrays.items()}
    head, salt = json.dumps([data, shapes]).encode(), os.urandom(_SALT)
    stream.write(salt)
    cipher = _Cipher(key, salt)
    for part in len(head).to_bytes(_LENGTH), head, *map(np.ascontiguousarray, arrays.values()):
        cipher.write(stream, part)


def read(stream: IO[bytes], key: bytes) -> tuple[Any, Arrays]:
    """What `write` was given, or a ValueError. Nothing is used before it is authenticated."""
    cipher, length = _Cipher(key, stream.read(_SALT)), bytearray(_LENGTH)
    cipher.fill(stream, length)
    cipher.fill(stream, head := bytearray(int.from_bytes(length)))
    data, shapes = json.loads(head)
    arrays = {name: np.empty(*shape) for name, shape in shapes.items()}
    for array in arrays.values():
        cipher.fill(stream, array)
    return data, arrays
